"""Showing a reply. Only the tags added here are markup; all of its text is escaped."""

from itertools import groupby

from django import template
from django.utils.html import format_html_join

from wenqu.answering.library import Source
from wenqu.answering.reply import Reply

register = template.Library()

# Bold helps the eye to a value or a name; over a longer stretch it only shouts.
LONGEST_BOLD = 30


@register.filter
def emphasised(reply: Reply) -> str:
    """The answer's parts, with its point in bold unless that could be any of several places."""
    point = reply.parts[0].text if reply.polarity else reply.short_answer
    is_bold = 0 < len(point) <= LONGEST_BOLD and reply.answer.count(point) == 1
    start = reply.answer.find(point)
    bold = range(start, start + len(point) * is_bold)
    letters = [(letter, part.source) for part in reply.parts for letter in part.text]
    styles = groupby(enumerate(letters), key=lambda own: (own[0] in bold, own[1][1]))
    return format_html_join(
        "",
        '<{0} class="from-{1}">{2}</{0}>',
        (
            ("strong" if strong else "span", source, "".join(letter for _, (letter, _) in own))
            for (strong, source), own in styles
        ),
    )


@register.filter
def place(source: Source) -> str:
    """The clause's number or, where there is none, the nearest heading."""
    heading = source.passage.heading.rpartition(" > ")[2]
    return source.passage.clause or ("" if heading == source.document.title else heading)
