"""Why a file was refused, by the parser's code, in words that can be translated."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_noop

from wenqu.parsing import UnreadableFile

REASONS = {
    "unsupported": gettext_noop("This type of file cannot be read."),
    "empty": gettext_noop("The file has no text. Check that it is the right file."),
    "scanned": gettext_noop(
        "No text could be recognised in the pictures. Scan the pages again, sharper."
    ),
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
    "too_many_pixels": gettext_noop("The picture is too large. Save it at a lower resolution."),
    "too_many_files": gettext_noop(
        "The archive holds too many files, or archives within archives. "
        "Unpack it and add its files."
    ),
    "too_slow": gettext_noop("Reading the file took too long. Split it into parts."),
    "no_converter": gettext_noop(
        "This type of file needs LibreOffice, which is not installed. Save it as .docx or .pptx, "
        "or install LibreOffice (apt install libreoffice-writer libreoffice-impress)."
    ),
    "bad_address": gettext_noop(
        "The address must begin with http:// or https://, and hold no password."
    ),
    "private_address": gettext_noop(
        "The address leads to a private network. An admin can list it in WENQU_FETCH_ALLOW."
    ),
    "unreachable": gettext_noop("The page could not be fetched (%(detail)s). Check the address."),
}


def refusal(error: UnreadableFile) -> ValidationError:
    return ValidationError(gettext(REASONS[error.code]) % {"detail": error.detail})
