import pytest

from apps.accounts.models import User
from tests.responses import is_refused
from tests.samples import PASSWORD

URL = "/d/library/members/"
NEWCOMER = {"username": "newcomer", "role": "editor", "password": PASSWORD}


def test_adding_someone_makes_their_account(admin, domain):
    assert "newcomer" in admin.post(URL, NEWCOMER, follow=True).text
    user = User.objects.get(username="newcomer")
    assert user.check_password(PASSWORD)
    assert domain.is_editable_by(user)


def test_changing_a_role(admin, domain, editor):
    admin.post(URL, {"username": "Editor", "role": "reader"})
    assert domain.memberships.get().role == "reader"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"password": ""}, "no such account"),
        ({"password": "123"}, "too short"),
        ({"username": "admin"}, "This account exists"),
        ({"role": "owner"}, "valid choice"),
    ],
)
def test_a_bad_form_is_explained(admin, domain, change, reason):
    assert reason in admin.post(URL, NEWCOMER | change).text
    assert not domain.memberships.exists()


def test_a_removed_member_loses_access(admin, editor, private_domain):
    admin.post(f"/d/staff/members/{private_domain.memberships.get().pk}/remove/")
    assert editor.get("/d/staff/").status_code == 404


def test_a_membership_is_removed_only_through_its_own_domain(admin, domain, outsider):
    assert admin.post(f"{URL}{outsider.user.memberships.get().pk}/remove/").status_code == 404


def test_only_admins_manage_members(domain, editor, outsider, anonymous):
    others = (editor, outsider, anonymous)
    assert is_refused("get", URL, *others)
    assert is_refused("post", URL, *others, data=NEWCOMER)
    assert is_refused("post", f"{URL}{domain.memberships.get().pk}/remove/", *others)
    assert domain.memberships.count() == 1
