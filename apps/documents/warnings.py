"""What an editor should know of a document that was added all the same."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.domains.models import Domain
from wenqu.packs import Pack
from wenqu.text.language import UNKNOWN


def warnings_of(faults: Mapping[str, Any], domain: Domain) -> list[str]:
    """`faults` are a version's, or the result of the job that read it."""
    return list(_warnings(faults, domain))


def _warnings(faults: Mapping[str, Any], domain: Domain) -> Iterator[str]:
    if found := faults.get("foreign_language"):
        yield _foreign(found, domain.language)
    if pages := faults.get("unread_pages"):
        message = _(
            "Pages left out because no text could be recognised on them: %(pages)s. "
            "If they have any, scan them again and replace the file."
        )
        yield message % {"pages": _ranges(pages)}


def _foreign(found: str, own: str) -> str:
    if found == UNKNOWN:
        return _(
            "This file does not seem to be in %(own)s, the language of this domain, so questions "
            "about it may go unanswered. It has been kept. Add it to a domain in its own language, "
            "or replace it with a translation. If its text looks garbled, save it as UTF-8."
        ) % {"own": _name(own)}
    return _(
        "This file seems to be in %(found)s, but the language of this domain is %(own)s, so "
        "questions about it may go unanswered. It has been kept. Add it to a domain whose "
        "language is %(found)s, or replace it with a translation."
    ) % {"found": _name(found), "own": _name(own)}


def _name(code: str) -> str:
    names = {"zh": pgettext("language", "Chinese"), "en": pgettext("language", "English")}
    return names.get(code) or str(Pack(code).rules("text")["name"])


def _ranges(pages: Sequence[int]) -> str:
    """2, 4, 5 and 6 become "2, 4-6"."""
    groups = groupby(enumerate(pages), key=lambda item: item[1] - item[0])
    runs = ([page for _place, page in run] for _offset, run in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
