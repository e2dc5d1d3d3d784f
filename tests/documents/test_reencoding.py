from django.core.files.base import ContentFile

from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
from apps.jobs.running import run_job
from tests.samples import LENDING_RULES


def test_a_replacement_encodes_only_the_clauses_that_changed(domain, add_document):
    document, heard = add_document(domain), []
    changed = ContentFile(LENDING_RULES.replace("三十日", "六十日").encode(), document.name)
    version = upload(domain, changed, replaces=document, background=False)
    run_job(version.job_id, ingest, lambda *progress: heard.append(progress))
    assert heard[-1] == (1, 1)
