import re

import pytest
from django.http import Http404
from django.test import Client
from django.utils import timezone

from apps.accounts.models import User
from apps.domains.invitations import accept
from apps.domains.models import Invitation
from tests.responses import secret_in
from tests.samples import PASSWORD

URL = "/invitations/"
ACCOUNT = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def invite(admin, private_domain):
    def make(**changes):
        form = {"name": "Front desk", "role": "reviewer", "domain": private_domain.pk}
        return admin.post(URL, form | changes)

    return make


def test_a_link_makes_one_account_and_is_not_kept(invite, admin, anonymous, private_domain):
    link = secret_in(invite())
    assert link.split("/")[-2] not in admin.get(URL).text + str(Invitation.objects.values().get())
    assert "Staff handbook" in anonymous.get(link).text
    assert anonymous.post(link, ACCOUNT).url == "/d/staff/"
    assert anonymous.get("/d/staff/bank/").status_code == 200
    assert not private_domain.is_editable_by(User.objects.get(username="newcomer"))
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404


def test_a_bad_form_does_not_use_the_link_up(invite, anonymous):
    link = secret_in(invite())
    assert "already exists" in anonymous.post(link, ACCOUNT | {"username": "ADMIN"}).text
    assert anonymous.post(link, ACCOUNT).status_code == 302


def test_accepting_raises_a_role_and_never_lowers_one(invite, editor, reader, private_domain):
    for client in (editor, reader):
        client.post(secret_in(invite()))
    assert [private_domain.role_of(c.user) for c in (editor, reader)] == ["editor", "reviewer"]


def test_inviting_an_admin(invite, anonymous):
    anonymous.post(secret_in(invite(role="admin")), ACCOUNT)
    assert anonymous.get("/audit/").status_code == 200


def test_any_other_role_needs_a_domain(invite):
    assert "Choose the domain" in invite(domain="").text
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("end", ["expired", "withdrawn", "its maker stepped down"])
def test_a_link_ends(invite, admin, anonymous, end):
    link = secret_in(invite())
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "withdrawn":
        admin.post(f"{URL}{Invitation.objects.get().pk}/withdraw/")
    else:
        User.objects.update(is_superuser=False)
    assert anonymous.post(link, ACCOUNT).status_code == 404
    assert not User.objects.filter(username="newcomer").exists()


def test_of_two_who_accept_at_once_one_gets_in(invite):
    invite()
    first, second = Invitation.objects.get(), Invitation.objects.get()
    accept(first, User(username="first"))
    with pytest.raises(Http404):
        accept(second, User(username="second"))


def test_it_is_mailed_where_there_is_a_server(invite, mails):
    page = invite(email="desk@example.org")
    assert re.search(r"http\S+", mails[0].get_content())[0] == secret_in(page)
    assert "“Staff handbook”" in mails[0].get_content()


def test_the_link_is_shown_even_if_the_mail_fails(invite, mail_port, anonymous):
    page = invite(email="desk@example.org")
    assert "could not be sent" in page.text
    assert anonymous.get(secret_in(page)).status_code == 200
