"""A reply for channels that can show nothing but text."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from apps.chat.templatetags.replies import place
from wenqu.answering.reply import Citation, Outcome, Record, Reply


def as_text(reply: Reply, hand_over: str) -> str:
    return "\n\n".join(filter(None, [substance(reply), afterwords(reply, hand_over)]))


def substance(reply: Reply) -> str:
    """The answer, then the notes to the table rows that it cites, which may qualify it."""
    cited = (each.source.passage for each in reply.citations if isinstance(each, Citation))
    lines = dict.fromkeys(line for passage in cited for line in passage.notes.splitlines())
    notes = "\n".join(line for line in lines if line not in reply.answer)
    return "\n\n".join(filter(None, [reply.answer, notes]))


def afterwords(reply: Reply, hand_over: str) -> str:
    return "\n\n".join(filter(None, _afterwords(reply, hand_over)))


def _afterwords(reply: Reply, hand_over: str) -> Iterator[str]:
    if reply.understood:
        yield _("Understood as: %(question)s") % {"question": reply.understood}
    yield _sources(reply.citations)
    for other in reply.alternatives:
        differs = _("Another document says: %(answer)s") % {"answer": other.answer}
        yield f"{differs}\n{_sources(other.citations)}"
    if reply.suggestions and reply.outcome is not Outcome.CLARIFY:
        yield _("You could ask:")
    yield "\n".join(f"{number}. {text}" for number, text in enumerate(reply.suggestions, 1))
    if hand_over and reply.outcome in (Outcome.DECLINED, Outcome.UNAVAILABLE):
        yield _("To reach a person: %(contact)s") % {"contact": hand_over}


def _sources(citations: Sequence[Citation | Record]) -> str:
    names = dict.fromkeys(map(_name, citations))
    return "\n".join(_("Source: %(name)s") % {"name": name} for name in names)


def _name(citation: Citation | Record) -> str:
    if isinstance(citation, Record):
        kind = _("Published answer") if citation.kind == "entry" else _("Recorded fact")
        return citation.origin or kind
    document = citation.source.document
    name = f"{document.title or document.name} {place(citation.source)}".strip()
    return _("%(name)s (superseded)") % {"name": name} if document.superseded else name
