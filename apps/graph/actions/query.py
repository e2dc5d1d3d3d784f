"""An editor's SPARQL or S-expression: its answer, and a draft that asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.bank.actions.add_drafts import Placed
from apps.domains.models import Domain
from apps.graph.actions.drafts import Worded, place_drafts
from wenqu.graph.asking.form import QueryError, Subgraph
from wenqu.graph.files.batch import UNPRINTABLE
from wenqu.packs import Pack


def run_query(domain: Domain, text: str) -> Subgraph:
    """Raises `ValidationError`."""
    from wenqu.graph.asking.query import read_query
    from wenqu.graph.asking.running import MAX_TRIPLES, run_bounded

    pack = Pack(domain.language)
    with _explained():
        form = read_query(UNPRINTABLE.sub("", text), pack)
        triples = domain.triples.filter(relation__in=form.relations).facts(MAX_TRIPLES + 1)
        return run_bounded(form, triples, pack)


def draft_from_query(domain: Domain, text: str) -> Placed:
    from wenqu.graph.asking.subgraphs import draft_query

    subgraph = run_query(domain, text)
    if not subgraph.answers:
        raise ValidationError(_("Nothing in the graph matches the query."))
    with _explained():
        draft = draft_query(subgraph, Pack(domain.language))
    if placed := place_drafts(domain, [Worded(subgraph.form, draft)]):
        return placed[0]
    raise ValidationError(_("The question or its answer is too long for an entry."))


@contextmanager
def _explained() -> Iterator[None]:
    from wenqu.runtime.cache import ModelUnavailable

    try:
        yield
    except (QueryError, ModelUnavailable) as error:
        raise ValidationError(_("The query cannot be used. %(why)s") % {"why": error}) from error
