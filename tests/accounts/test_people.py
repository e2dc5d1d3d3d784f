from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.conftest import signed_in


def test_people_are_found_with_their_roles(admin, editor, outsider):
    page = admin.get("/people/", {"q": "OUTS\0"}).text
    assert "Harbour office" in page
    assert "City library" not in page


def test_more_people_take_no_more_queries(admin, editor, domain, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        admin.get("/people/")
    count = len(few)
    for name in "abc":
        signed_in(name, domain)
    with django_assert_num_queries(count):
        admin.get("/people/")


def test_closing_an_account_ends_its_session(admin, editor):
    admin.post(f"/people/{editor.user.pk}/", {})
    assert editor.get("/d/staff/").status_code == 404


def test_making_an_admin(admin, editor):
    admin.post(f"/people/{editor.user.pk}/", {"is_active": "on", "is_superuser": "on"})
    assert editor.get("/people/").status_code == 200


def test_an_admin_cannot_step_down_alone(admin):
    admin.post(f"/people/{admin.user.pk}/", {"email": "admin@example.org"})
    assert "admin@example.org" in admin.get("/people/").text
