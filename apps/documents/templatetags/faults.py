from collections.abc import Sequence
from itertools import groupby

from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def unread_notice(pages: Sequence[int]) -> str:
    message = _(
        "Pages left out because no text could be recognised on them: %(pages)s. "
        "If they have any, scan them again and replace the file."
    )
    return message % {"pages": _ranges(pages)}


def _ranges(pages: Sequence[int]) -> str:
    """2, 4, 5 and 6 become "2, 4-6"."""
    groups = groupby(enumerate(pages), key=lambda item: item[1] - item[0])
    runs = ([page for _place, page in run] for _offset, run in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
