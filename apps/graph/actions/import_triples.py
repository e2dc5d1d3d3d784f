"""A file of triples as an upload: its job and its report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from django.utils.translation import gettext_noop

from apps.bank.actions.record import changing
from apps.documents.models import Version
from apps.graph.actions.follow import follow_triples
from apps.graph.actions.triples import CHUNK, save_triples, swap_triples
from apps.graph.reasons import REASONS
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from wenqu import parsing
from wenqu.graph.files import BadRdf, Batch, read_entity_tables, read_rdf, read_triple_tables
from wenqu.graph.triple import Triple
from wenqu.sheets import Table

MOST_REFUSALS = 200

IMPORTED = gettext_noop("Triples: %(triples)s (new: %(new)s, removed: %(removed)s).")
NOTHING = gettext_noop("The file has no row with a subject, a relation and an object.")
BAD_RDF = gettext_noop("Line %(line)s is neither Turtle nor N-Triples.")


def import_tables(run: Run, version: Version, tables: Sequence[Table]) -> bool:
    """A table that could be a document is taken for entities only if an editor says so."""
    language = version.domain.language
    is_meant = bool(Job.objects.get(pk=run.job_id).options.get("for_graph"))
    batch = read_triple_tables(tables, language)
    may_be_document = PurePosixPath(version.name).suffix.lower() in parsing.SUFFIXES
    if batch is None and (is_meant or not may_be_document):
        batch = read_entity_tables(tables, language, guess=is_meant)
    if batch is None and is_meant:
        raise Failure(NOTHING)
    if batch is not None:
        _import(run, version, batch)
    return batch is not None


def import_rdf(run: Run, version: Version, data: bytes) -> None:
    try:
        _import(run, version, read_rdf(data, version.domain.language))
    except BadRdf as error:
        raise Failure(BAD_RDF, line=error.line) from error


def _import(run: Run, version: Version, batch: Batch) -> None:
    domain, job = version.domain, Job.objects.select_related("created_by").get(pk=run.job_id)
    run.update(refusals=[[place, REASONS[code]] for place, code in batch.refused[:MOST_REFUSALS]])
    if not batch.triples:
        raise Failure(NOTHING)
    triples = [replace(triple, origin=version.name) for triple in batch.triples]
    gone = _outdated(version, batch) if job.options.get("overwrite") else []
    before, total = domain.triples.count(), len(triples) + len(gone)
    # What has gone leaves first: were the job to stop, no value would stand beside its correction.
    for at in range(0, len(gone), CHUNK):
        with changing(domain):
            run.report(at, total)
            swap_triples(domain, gone[at : at + CHUNK], [], None)
    for at in range(0, len(triples), CHUNK):
        with changing(domain):
            run.report(len(gone) + at, total)
            save_triples(domain, triples[at : at + CHUNK], job.created_by)
            follow_triples(domain, triples[at : at + CHUNK])
    new = domain.triples.count() - before + len(gone)
    run.update(result={"type": "triples", "triples": len(triples)})
    run.finish(IMPORTED, triples=len(triples), new=new, removed=len(gone))


def _outdated(version: Version, batch: Batch) -> list[Triple]:
    """What an earlier file of this name said. Nothing, if a row of this one could not be read."""
    earlier = [] if batch.refused else version.domain.triples.filter(source=version.name).facts()
    return [triple for triple in earlier if replace(triple, id=0, origin="") not in batch.triples]
