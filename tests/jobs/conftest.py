import pytest
from django.core.files.base import ContentFile

from apps.documents.actions.upload import upload
from apps.jobs.models import Job
from tests.samples import LENDING_RULES


@pytest.fixture
def job(domain):
    upload(domain, ContentFile(LENDING_RULES.encode(), "借阅规则.md"), background=False)
    return Job.objects.get()


@pytest.fixture
def messages(settings, django_capture_on_commit_callbacks):
    """Does something, and gives the messages that it put on the broker."""

    def sent_by(action):
        before = set(settings.BROKER_DIR.glob("*.msg"))
        with django_capture_on_commit_callbacks(execute=True):
            action()
        return sorted(set(settings.BROKER_DIR.glob("*.msg")) - before)

    return sent_by
