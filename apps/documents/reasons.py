"""Why a file was refused, by the parser's code, in words that can be translated."""

from django.utils.translation import gettext_noop

REASONS = {
    "unsupported": gettext_noop("This type of file cannot be read."),
    "empty": gettext_noop("The file has no text. Check that it is the right file."),
    "scanned": gettext_noop("This PDF is a scan with no text layer. Run text recognition first."),
    "encrypted": gettext_noop("The file is protected by a password. Save a copy without it."),
    "damaged": gettext_noop("The file is damaged or cut short. Download or save it again."),
    "misnamed": gettext_noop(
        "The file is not what its extension says. Save it again in a supported format; "
        "renaming does not convert it."
    ),
    "binary": gettext_noop("The file is not text in a known encoding. Save it again as UTF-8."),
    "too_large": gettext_noop("The file is too large. Split it into parts."),
    "too_many_pages": gettext_noop("The file has too many pages. Split it into parts."),
    "too_complex": gettext_noop("The file or a table in it is too complex. Split it into parts."),
}
