"""Fixtures for every test folder. The models, database, broker and browser are all real."""

import os
import shutil

import pytest
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from apps.accounts.models import User
from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
from apps.documents.models import Version
from apps.domains.models import Domain, Membership
from apps.jobs.models import Job
from apps.jobs.running import run_job
from tests import samples
from tests.installation import installed

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folders(settings, tmp_path_factory):
    """Ids repeat from test to test, so each has its own indexes and uploads."""
    folder = tmp_path_factory.mktemp("data")
    settings.INDEX_DIR, settings.MEDIA_ROOT = folder / "indexes", folder / "uploads"
    cache.clear()
    translation.activate("en")


@pytest.fixture
def domain(db):
    return Domain.objects.create(name="City library", slug="library", is_public=True)


@pytest.fixture
def private_domain(db):
    return Domain.objects.create(name="Staff handbook", slug="staff")


@pytest.fixture
def other_domain(db):
    return Domain.objects.create(name="Harbour office", slug="harbour")


def signed_in(username, *domains, role=Membership.Role.EDITOR, **fields):
    client = Client()
    client.user = User.objects.create_user(username, password=samples.PASSWORD, **fields)
    for domain in domains:
        domain.memberships.create(user=client.user, role=role)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def editor(domain, private_domain):
    """A client signed in as an editor of `domain` and `private_domain`; the account is `.user`."""
    return signed_in("editor", domain, private_domain)


@pytest.fixture
def reviewer(domain, private_domain):
    return signed_in("reviewer", domain, private_domain, role=Membership.Role.REVIEWER)


@pytest.fixture
def reader(domain, private_domain):
    return signed_in("reader", domain, private_domain, role=Membership.Role.READER)


@pytest.fixture
def outsider(other_domain):
    """An editor, but of another domain."""
    return signed_in("outsider", other_domain)


@pytest.fixture
def admin(db):
    return signed_in("admin", is_superuser=True)


@pytest.fixture
def anonymous(db):
    return Client()


@pytest.fixture
def add_document(db):
    """Reads and indexes a file here and now, and gives its `Document`."""

    def add(domain, name="借阅规则.md", text=samples.LENDING_RULES, **how):
        version = upload(domain, ContentFile(text.encode(), name), background=False, **how)
        job_id = version.job_id
        run_job(job_id, ingest)
        job = Job.objects.get(pk=job_id)
        assert job.state == Job.State.DONE, job.message
        job.delete()
        return Version.objects.get(pk=version.pk).document

    return add


@pytest.fixture
def work(db):
    """Runs the worker's own task for each waiting job, in this process."""
    from worker.app import app

    app.loader.import_default_modules()

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
            app.tasks[job.kind].run(job.pk)

    return run


@pytest.fixture
def installation(tmp_path):
    """Runs `manage.py` as a user does, on an empty data folder and database."""
    with installed(tmp_path) as fresh:
        yield fresh


@pytest.fixture(scope="session")
def program():
    """The path of a program, or a skip that names it."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        return found or pytest.skip(f"needs the program {names[0]} on PATH")

    return find


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import expect, sync_playwright

    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=120_000)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django mistakes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # Chromium's sandbox does not start as root.
        chromium = playwright.chromium.launch(
            executable_path=path, args=quiet, chromium_sandbox=os.geteuid() != 0
        )
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """An English-speaking tab. A script error or a breach of the security policy fails the test."""
    context = browser.new_context(locale="en")
    context.set_default_timeout(120_000)
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield tab
    context.close()
    assert not faults


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
        if fixtures or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if a test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
