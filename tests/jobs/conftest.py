import pytest
from django.core.files.base import ContentFile

from apps.documents.actions.upload import upload
from apps.jobs.models import Job
from tests.samples import LENDING_RULES
from worker.app import app


@pytest.fixture
def job(domain):
    upload(domain, ContentFile(LENDING_RULES.encode(), "借阅规则.md"), background=False)
    return Job.objects.get()


@pytest.fixture
def messages(settings, django_capture_on_commit_callbacks):
    """Does something, and gives the queue of each message that it put on the broker."""

    def take_all():
        with app.connection_for_write() as connection:
            channel = connection.default_channel
            return [queue for queue in settings.QUEUES for _ in range(channel.queue_purge(queue))]

    def sent_by(action):
        take_all()
        with django_capture_on_commit_callbacks(execute=True):
            action()
        return take_all()

    return sent_by
