"""A language's models are fetched and prepared only once something needs them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_noop

from apps.bank.models import Entry
from apps.documents.models import Document
from apps.domains.models import Domain
from apps.graph.models import Triple
from apps.jobs.running import Failure, Run
from wenqu.runtime.cache import ModelUnavailable, domain_specs, is_prepared, prepared

PREPARING = gettext_noop(
    "Downloading and preparing this language's models, once: %(number)s of %(count)s."
)
NO_MODEL = gettext_noop("The models could not be prepared: %(reason)s")


def languages_in_use() -> list[str]:
    """Of the domains that hold something: an empty one needs no model yet."""
    documents, entries, triples = (
        Exists(model.objects.filter(domain=OuterRef("pk"))) for model in (Document, Entry, Triple)
    )
    filled = Domain.objects.filter(documents | entries | triples)
    return sorted(set(filled.values_list("language", flat=True)))


def prepare_in_job(run: Run, language: str) -> None:
    """All that the domain will need, so that no asker has to wait for a download."""
    missing = [spec for spec in domain_specs(language) if not is_prepared(spec)]
    for done, spec in enumerate(missing):
        run.update(note=PREPARING, note_values={"number": done + 1, "count": len(missing)})
        run.report(done, len(missing))
        prepared(spec)
    if missing:
        run.update(note="", note_values={}, done=0, total=0)


@contextmanager
def needing_models() -> Iterator[None]:
    """Ends a job with the reason if they cannot be had."""
    try:
        yield
    except ModelUnavailable as error:
        raise Failure(NO_MODEL, reason=str(error)) from error
