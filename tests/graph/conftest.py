import pytest
from django.core.files.base import ContentFile

from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
from apps.graph.actions.triples import save_triples
from apps.jobs.models import Job
from apps.jobs.running import run_job
from tests.graph.facts import FACTS


@pytest.fixture
def graph(domain):
    """The public domain, holding the sample facts."""
    save_triples(domain, FACTS)
    return domain


@pytest.fixture
def add_file(db):
    """Ingests a file here and now, and gives its job."""

    def add(domain, name, content, **how):
        data = content.encode() if isinstance(content, str) else content
        job_id = upload(domain, ContentFile(data, name), background=False, **how).job_id
        run_job(job_id, ingest)
        return Job.objects.get(pk=job_id)

    return add
