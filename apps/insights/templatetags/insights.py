from collections.abc import Sequence

from django import template
from django.utils.html import format_html_join

from apps.insights import labels

register = template.Library()


@register.filter
def label(code: str, table: str) -> str:
    """A code from a later version than these labels is shown as it is."""
    return str(getattr(labels, table).get(code, code))


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"


@register.filter
def seconds(milliseconds: float | None) -> str:
    return f"{milliseconds / 1000:.2f} s" if isinstance(milliseconds, int | float) else "–"


@register.filter
def marked(text: str, spans: Sequence[Sequence[int]]) -> str:
    cuts = [0, *(cut for span in spans for cut in span), len(text)]
    pieces = (
        ("mark" if n % 2 else "span", text[cuts[n] : cuts[n + 1]]) for n in range(len(cuts) - 1)
    )
    return format_html_join("", "<{0}>{1}</{0}>", pieces)
