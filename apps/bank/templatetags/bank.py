import re
from difflib import SequenceMatcher

from django import template
from django.utils.html import format_html, format_html_join

from apps.bank.models import Entry
from apps.domains.models import Domain
from wenqu.packs import Pack

register = template.Library()

# The passage's text that is shown on each side of the evidence.
AROUND = 120
# A number or a Latin word changes as a whole.
TOKEN = re.compile(r"[0-9A-Za-z.]+|.", re.DOTALL)
# Beyond this, comparing every token with every other takes too long.
EXACT_TOKENS = 1500


@register.filter
def highlighted(entry: Entry) -> str:
    """The evidence in its surroundings, with the short answer marked."""
    text = entry.passage.text if entry.passage else entry.evidence
    (start, end), (first, last) = entry.place_in(text)
    before, after = text[:start], text[end:]
    return format_html(
        '<span class="muted">{}</span>{}{}{}<span class="muted">{}</span>',
        before if len(before) <= AROUND else f"…{before[-AROUND:]}",
        text[start:first],
        format_html("<mark>{}</mark>", text[first:last]) if last > first else "",
        text[last:end],
        after if len(after) <= AROUND else f"{after[:AROUND]}…",
    )


@register.filter
def difference(old: str, new: str) -> str:
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > EXACT_TOKENS)
    pieces = []
    for change, a, b, c, d in matcher.get_opcodes():
        if change == "equal":
            pieces.append(("span", "".join(before[a:b])))
        else:
            pieces += [("del", "".join(before[a:b])), ("ins", "".join(after[c:d]))]
    return format_html_join("", "<{0}>{1}</{0}>", (piece for piece in pieces if piece[1]))


@register.filter
def is_asked_in(domain: Domain, language: str) -> bool:
    """It takes questions in that language, besides its own."""
    return language in Pack(domain.language).rules("across")


@register.filter
def has_faq(domain: Domain) -> bool:
    return domain.entries.published().exists()
