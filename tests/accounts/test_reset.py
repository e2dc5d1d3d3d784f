import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client

from apps.accounts.models import User
from tests.responses import secret_in, without_tokens
from tests.samples import PASSWORD

NEW = dict.fromkeys(["new_password1", "new_password2"], "a quite new passphrase")
FORGOT = "/accounts/forgot/"


@pytest.fixture
def link(admin, editor):
    return secret_in(admin.post(f"/people/{editor.user.pk}/reset-link/"))


@pytest.fixture
def mailbox(editor):
    User.objects.filter(pk=editor.user.pk).update(email="editor@example.org")
    return {"email": "Editor@example.org"}


def use(client, link):
    return client.post(client.get(link).url, NEW, follow=True)


def test_a_link_signs_in_once_and_ends_other_sessions(link, editor, anonymous):
    assert "Staff handbook" in use(anonymous, link).text
    assert editor.get("/d/staff/").status_code == 404
    again = Client().get(link)
    assert (again.status_code, "no longer works" in again.text) == (404, True)


def test_a_link_lasts_a_day(link, anonymous, monkeypatch):
    later = datetime.now() + timedelta(hours=25)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert anonymous.get(link).status_code == 404


def test_a_link_does_not_reopen_a_closed_account(link, editor, anonymous):
    User.objects.filter(pk=editor.user.pk).update(is_active=False)
    assert anonymous.get(link).status_code == 404


def test_a_reset_ends_a_lockout(link, anonymous):
    for _ in range(5):
        anonymous.post("/accounts/login/", {"username": "editor", "password": "wrong"})
    use(anonymous, link)
    form = {"username": "editor", "password": NEW["new_password1"]}
    assert Client().post("/accounts/login/", form).status_code == 302


def test_without_a_mail_server_people_are_sent_to_an_admin(anonymous):
    assert "Ask an admin" in anonymous.get("/accounts/login/").text
    assert anonymous.get(FORGOT).status_code == 404


def test_a_link_by_mail(mails, mailbox, anonymous):
    assert FORGOT in anonymous.get("/accounts/login/").text
    anonymous.post(FORGOT, mailbox, headers={"Accept-Language": "zh-CN"})
    (mail,) = mails
    assert (mail["To"], mail["Subject"][-4:]) == ("editor@example.org", "重置密码")
    assert "Staff handbook" in use(anonymous, re.search(r"http\S+", mail.get_content())[0]).text


def test_the_reply_gives_nothing_away_and_a_mailbox_is_not_flooded(mails, mailbox, anonymous):
    forms = [*[mailbox] * 5, {"email": "nobody@example.org"}]
    assert len({without_tokens(anonymous.post(FORGOT, f, follow=True)) for f in forms}) == 1
    assert len(mails) == 3


def test_a_mail_server_that_is_down_is_logged(mail_port, mailbox, anonymous, caplog):
    assert anonymous.post(FORGOT, mailbox).status_code == 302
    assert "Failed to send" in caplog.text


def test_changing_ones_address_takes_the_password(editor):
    form = {"email": "new@example.org"}
    assert "not your password" in editor.post("/accounts/", form | {"current": "wrong"}).text
    assert User.objects.get(username="editor").email == ""
    editor.post("/accounts/", form | {"current": PASSWORD})
    assert User.objects.get(username="editor").email == "new@example.org"
