import json
import stat
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection

from apps.documents.actions.delete import delete
from apps.documents.models import Document, Version
from apps.domains.models import Domain
from apps.jobs import hosts
from qgsite.backups import saving
from tests.samples import LENDING_RULES, PARKING_RULES

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(domain, add_document, tmp_path):
    add_document(domain)
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def meanwhile(monkeypatch):
    """Has another connection commit something once a backup has begun."""

    def arrange(change):
        copy, changes = saving._copy, [change]

        def copy_after_the_change(*arguments):
            with ThreadPoolExecutor(1) as pool:
                while changes:
                    pool.submit(changes.pop()).result()
                pool.submit(lambda: connection.close()).result()
            return copy(*arguments)

        monkeypatch.setattr(saving, "_copy", copy_after_the_change)

    return arrange


def rewrite(path, member, change):
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with ZipFile(path, "w") as new:
        for name, content in members.items():
            new.writestr(name, change(content.decode()) if name == member else content)


def test_it_holds_one_moment_and_keeps_no_writer_waiting(domain, add_document, meanwhile):
    add_document(domain)
    meanwhile(lambda: add_document(domain, "停车.md", PARKING_RULES))
    contents = saving.save(BytesIO())
    assert (contents.rows["documents.document"], len(contents.files)) == (1, 1)
    assert Document.objects.count() == 2


def test_a_file_deleted_meanwhile_is_not_named_by_any_row(domain, add_document, meanwhile):
    document = add_document(domain)
    meanwhile(lambda: delete(document))
    contents = saving.save(BytesIO())
    assert (contents.rows["documents.version"], contents.files, contents.missing) == (0, [], [])


def test_a_lost_file_is_reported_and_the_rest_is_saved(domain, add_document):
    name = add_document(domain).versions.get().file.name
    default_storage.delete(name)
    contents = saving.save(BytesIO())
    assert (contents.rows["documents.version"], contents.missing) == (1, [name])


def test_an_older_versions_backup_replaces_the_site_and_is_migrated(backup, domain, add_document):
    def before_sessions(text):
        contents = json.loads(text)
        contents["migrations"].remove(["sessions", "0001_initial"])
        del contents["rows"]["sessions.session"]
        return json.dumps(contents)

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    rewrite(backup, "contents.json", before_sessions)
    default_storage.delete(Version.objects.get().file.name)
    later = add_document(domain, "停车.md", PARKING_RULES).versions.get().file.name
    call_command("restore", backup, replace=True)
    with Version.objects.get().file.open() as file:
        assert file.read().decode() == LENDING_RULES
    assert not default_storage.exists(later)
    assert not Session.objects.exists()


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-300]),
    "absent": lambda path: path.unlink(),
    "without a file": lambda path: rewrite(
        path, "contents.json", lambda text: text.replace('"files": [', '"files": ["1/gone", ')
    ),
    "from a later version": lambda path: rewrite(
        path, "contents.json", lambda text: text.replace("0001_initial", "9999_future", 1)
    ),
    "without a row that others need": lambda path: rewrite(
        path, "rows/domains.domain.jsonl", lambda text: text.splitlines()[0]
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_backup_changes_nothing(backup, other_domain, damage):
    DAMAGE[damage](backup)
    with pytest.raises(CommandError, match="Nothing was restored"):
        call_command("restore", backup, replace=True)
    assert (Domain.objects.count(), Document.objects.count()) == (2, 1)


def test_a_running_site_is_not_replaced(backup):
    hosts.announce([hosts.WEB])
    with pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", backup, replace=True)


def test_a_backup_that_fails_leaves_the_last_one(backup, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    monkeypatch.setattr(saving, "_save_rows", fail)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], before)
