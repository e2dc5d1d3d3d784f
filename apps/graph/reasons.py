"""Why a triple was refused, by the reader's code, in words that can be translated."""

from django.utils.translation import gettext_noop

REASONS = {
    "incomplete": gettext_noop("The subject, the relation or the object is missing."),
    "too_long": gettext_noop(
        "A subject can have at most 200 characters, a relation 80 and an object 2,000."
    ),
    "ragged": gettext_noop("There are more cells than headers. Put text with commas in quotes."),
    "formula": gettext_noop("A formula has no value. Replace it with its text."),
    "no_headers": gettext_noop("This worksheet has neither triples nor a column of names."),
    "unnamed": gettext_noop("A blank node has no label to call it by."),
}
