"""Showing a reply. Only the tags added here are markup; all of its text is escaped."""

from django import template
from django.utils.html import format_html

from wenqu.answering.library import Source
from wenqu.answering.reply import Citation, Reply

register = template.Library()

# Bold helps the eye to a value or a name; over a longer stretch it only shouts.
LONGEST_BOLD = 30


@register.filter
def highlighted(citation: Citation) -> str:
    text = citation.source.passage.text
    if not citation.highlight:
        return text
    start, end = citation.highlight
    return format_html("{}<mark>{}</mark>{}", text[:start], text[start:end], text[end:])


@register.filter
def emphasised(reply: Reply) -> str:
    """The answer with its point in bold, unless that could be any of several places."""
    point = reply.parts[0].text if reply.polarity else reply.short_answer
    if not 0 < len(point) <= LONGEST_BOLD or reply.answer.count(point) != 1:
        return reply.answer
    return format_html("{}<strong>{}</strong>{}", *reply.answer.partition(point))


@register.filter
def place(source: Source) -> str:
    """The clause's number or, where there is none, the nearest heading."""
    heading = source.passage.heading.rpartition(" > ")[2]
    return source.passage.clause or ("" if heading == source.document.title else heading)
