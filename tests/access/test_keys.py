import hashlib

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone

from apps.accounts.models import User
from apps.domains.rights import Right
from apps.keys.models import ApiKey
from tests.responses import secret_in

URL = "/d/staff/keys/"


def make(client, right=Right.EDIT, **fields):
    return client.post(URL, {"name": "nightly import", "right": right.value, **fields})


def call(secret, path="staff/entries"):
    return Client().get(f"/api/v1/domains/{path}", headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def secret(editor):
    return secret_in(make(editor, days=30))


def test_it_is_shown_once_and_only_its_digest_is_kept(secret, editor):
    assert "Not used yet" in editor.get(URL).text
    assert call(secret).status_code == 200
    page = editor.get(URL).text
    assert "Last used on" in page
    assert secret[3:-4] not in page + str(ApiKey.objects.values().get())


def test_it_opens_no_other_domain_of_its_owners(secret):
    other, missing = call(secret, "library/entries"), call(secret, "nothing/entries")
    assert (other.status_code, other.json()) == (401, missing.json())


def test_it_lists_no_other_private_domain(admin, private_domain, other_domain):
    headers = {"Authorization": f"Bearer {secret_in(make(admin))}"}
    listed = Client().get("/api/v1/domains", headers=headers).json()["results"]
    assert [each["slug"] for each in listed] == ["staff"]


def test_it_can_do_no_more_than_its_owner_now_can(secret, private_domain):
    private_domain.memberships.update(role="reader")
    assert call(secret).status_code == 403


def test_nobody_makes_a_key_above_their_role(reader, admin):
    assert "valid choice" in make(reader, Right.REVIEW).text
    assert "valid choice" in make(admin, Right.ADMIN).text
    assert not ApiKey.objects.exists()


@pytest.mark.parametrize("end", ["revoked", "expired", "account closed", "member removed"])
def test_it_ends(secret, admin, private_domain, end):
    if end == "revoked":
        admin.post(f"{URL}{ApiKey.objects.get().pk}/revoke/")
    elif end == "expired":
        ApiKey.objects.filter(expires_at__isnull=False).update(expires_at=timezone.now())
    elif end == "account closed":
        User.objects.filter(username="editor").update(is_active=False)
    else:
        admin.post(f"/d/staff/members/{private_domain.memberships.get().pk}/remove/")
    assert call(secret).status_code == 401


def test_a_colleague_neither_sees_nor_revokes_it(secret, reviewer):
    assert "nightly import" not in reviewer.get(URL).text
    assert reviewer.post(f"{URL}{ApiKey.objects.get().pk}/revoke/").status_code == 404


def test_a_token_from_before_keys_goes_on_working(transactional_db, editor, private_domain):
    before = [("bank", "0002_left_out_rows"), ("keys", "0001_initial")]
    MigrationExecutor(connection).migrate(before)
    executor = MigrationExecutor(connection)
    executor.loader.project_state(before).apps.get_model("bank", "ApiToken").objects.create(
        domain_id=private_domain.pk,
        user_id=editor.user.pk,
        name="old",
        digest=hashlib.sha256(b"wq_old").hexdigest(),
    )
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert call("wq_old", "staff/jobs").status_code == 200
