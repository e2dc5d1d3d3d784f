from django.db import transaction

from apps.bank.actions.follow import forget_document
from apps.documents.indexing import SYNC_TASK
from apps.documents.models import Document
from apps.jobs.broker import send_on_commit
from apps.jobs.models import Job


@transaction.atomic
def delete(document: Document) -> None:
    """It stops being cited at once; its text leaves the index soon after."""
    document.domain.lock()
    forget_document(document)
    Job.objects.filter(version__document=document).delete()
    document.supersedes.update(superseded_by=document.superseded_by)
    document.delete()
    send_on_commit(SYNC_TASK, document.domain_id)
