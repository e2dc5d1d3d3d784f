import pytest
from django.core.files.base import ContentFile

from apps.bank.actions import edit
from apps.bank.actions.add_drafts import Proposal, add_drafts
from apps.bank.models import Origin
from apps.chat.actions.ask import ask
from apps.chat.models import Exchange
from apps.documents.actions.upload import upload
from apps.documents.models import Passage
from apps.jobs.models import Job
from tests.samples import LOAN_QUESTION


@pytest.fixture
def add_entry(domain, editor):
    def add(
        question="图书馆几点开门？", answer="九点开门。", similar=(), status="published", to=domain
    ):
        return edit.add(to, edit.Change(question, answer, similar, status), editor.user)

    return add


@pytest.fixture
def change(editor):
    """Changes an entry as it now stands."""

    def apply(entry, **fields):
        entry.refresh_from_db()
        edit.edit(entry.domain, entry.pk, entry.revision, edit.Change(**fields), editor.user)
        entry.refresh_from_db()
        return entry

    return apply


@pytest.fixture
def add_draft(domain):
    """A draft that rests on the passage which holds its evidence, if one does."""

    def add(question=LOAN_QUESTION, evidence="图书的借阅期限为三十日。", short="三十日", **more):
        passage = Passage.objects.citable(domain).filter(text__contains=evidence).first()
        at = evidence.index(short)
        details = {"passage": passage, "document": passage.version.name if passage else ""} | more
        proposal = Proposal(
            question, evidence, Origin.PASSAGE, evidence, (at, at + len(short)), **details
        )
        return add_drafts(domain, [proposal])[0].entry

    return add


@pytest.fixture
def reply_to(domain):
    return lambda question: ask(domain, question, Exchange.Channel.API).reply


@pytest.fixture
def import_file(domain, editor, work):
    """Uploads it and gives its ended job."""

    def run(name, data, to=domain):
        file = ContentFile(data.encode() if isinstance(data, str) else data, name)
        job_id = upload(to, file, by=editor.user).job_id
        work()
        return Job.objects.get(pk=job_id)

    return run
