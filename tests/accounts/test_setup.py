import pytest

from apps.accounts.models import User
from apps.accounts.setup import setup_path
from tests.samples import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {"username": "chief", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_makes_an_admin_and_signs_them_in(anonymous):
    assert anonymous.get(setup_path()).status_code == 200
    response = anonymous.post(setup_path(), FORM, follow=True)
    assert User.objects.get().is_superuser
    assert "New domain" in response.text


def test_the_link_works_once(anonymous):
    link = setup_path()
    anonymous.post(link, FORM)
    assert setup_path() is None
    assert anonymous.post(link, FORM | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1


@pytest.mark.parametrize("who", ["editor", "outsider", "anonymous"])
def test_another_token_opens_nothing(request, who):
    client = request.getfixturevalue(who)
    assert client.post(f"/accounts/setup/{'0' * 32}/", FORM).status_code == 404
    assert not User.objects.filter(is_superuser=True).exists()


def test_the_link_differs_between_sites(settings):
    link = setup_path()
    settings.SECRET_KEY = "that of another site"
    assert setup_path() != link


def test_a_weak_password_is_refused(anonymous):
    response = anonymous.post(setup_path(), FORM | {"password1": "12345", "password2": "12345"})
    assert "too short" in response.text
    assert not User.objects.exists()


def test_signing_in_points_to_the_link_until_it_is_used(anonymous):
    link, page = setup_path(), anonymous.get("/accounts/login/").text
    assert "no admin yet" in page
    assert link not in page
    anonymous.post(link, FORM)
    assert "no admin yet" not in anonymous.get("/accounts/login/").text
