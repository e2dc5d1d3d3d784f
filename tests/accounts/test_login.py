from base64 import b64encode

import pytest

from tests.samples import PASSWORD

URL = "/accounts/login/"


def sign_in(client, password, **extra):
    return client.post(URL, {"username": "editor", "password": password}, **extra)


def test_signing_in_returns_to_the_page(editor, anonymous):
    form = {"username": "editor", "password": PASSWORD, "next": "/d/staff/"}
    assert "Staff handbook" in anonymous.post(URL, form, follow=True).text


def test_signing_in_never_leaves_the_site(editor, anonymous):
    form = {"username": "editor", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert anonymous.post(URL, form).url == "/"


def test_a_wrong_password_is_explained(editor, anonymous):
    assert "correct username and password" in sign_in(anonymous, "wrong").text


def test_wrong_passwords_lock_out_that_address_only(editor, anonymous):
    for _ in range(5):
        sign_in(anonymous, "wrong")
    locked = sign_in(anonymous, PASSWORD)
    assert locked.status_code == 429
    assert "Too many wrong passwords" in locked.text
    assert sign_in(anonymous, PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_signing_out(editor):
    editor.post("/accounts/logout/")
    assert editor.get("/d/staff/").status_code == 404


@pytest.mark.parametrize("username", ["a" * 400, "a\0b"], ids=["long", "nul"])
def test_a_name_that_no_account_could_have_is_only_wrong(domain, anonymous, username):
    form = anonymous.post("/accounts/login/", {"username": username, "password": "wrong"})
    assert form.context["form"].errors
    header = {"Authorization": "Basic " + b64encode(f"{username}:wrong".encode()).decode()}
    asked = anonymous.post("/api/v1/domains/library/ask", {}, "application/json", headers=header)
    assert asked.status_code == 401


def test_an_address_that_tries_name_after_name_is_locked_out(editor, anonymous):
    for number in range(20):
        anonymous.post(URL, {"username": f"name{number}", "password": PASSWORD})
    assert sign_in(anonymous, PASSWORD).status_code == 429
    assert sign_in(anonymous, PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_the_api_counts_towards_the_same_lockout(editor, anonymous):
    def call(password):
        header = {"Authorization": "Basic " + b64encode(f"editor:{password}".encode()).decode()}
        return anonymous.get("/api/v1/domains/staff/entries", headers=header).status_code

    assert call(PASSWORD) == 200
    for _ in range(5):
        call("wrong")
    assert call(PASSWORD) in (401, 429)
    assert sign_in(anonymous, PASSWORD).status_code == 429
