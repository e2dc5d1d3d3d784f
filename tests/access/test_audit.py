"""What is rolled back must leave no trace, so these run on real transactions."""

import json
from contextlib import suppress
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Subquery
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path
from django.utils import timezone

from apps.audit.models import Event
from apps.audit.recording import expire_events
from apps.audit.scope import DERIVED_MODELS
from apps.audit.wording import MODELS, worded
from apps.domains.models import Domain
from apps.domains.rights import Right
from apps.keys.actions import issue_key
from tests.responses import secret_in
from tests.samples import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)

deeds = []


def new_page(request):
    deeds.pop()()
    return HttpResponse()


urlpatterns = [path("new-page/", new_page), path("", include("qgsite.urls"))]


@pytest.fixture
def do(settings, editor):
    """Does something from a page that knows nothing of the audit trail."""
    settings.ROOT_URLCONF = __name__

    def post(deed):
        deeds.append(deed)
        editor.post("/new-page/")
        return lines()

    return post


def lines():
    event = Event.objects.filter(kind="change").first()
    return [(x.verb, x.what, x.name, x.values, x.more) for x in worded(event)] if event else []


def test_a_new_page_is_covered_however_it_writes(do):
    first = Subquery(Domain.objects.filter(slug="library").values("name"))
    assert do(lambda: Domain.objects.filter(slug="staff").update(description=first)) == [
        ("changed", "Domain", "Staff handbook", (("Description", "", "City library"),), 0)
    ]
    event = Event.objects.first()
    assert (event.actor, event.request, event.domain_slug) == ("editor", "POST /new-page/", "staff")
    many = [Domain(name=f"100%s {n}", slug=f"d{n}") for n in range(25)]
    assert do(lambda: Domain.objects.bulk_create(many)) == [("added", "Domain", "", (), 0)]
    for each in many:
        each.is_public = True
    published = do(lambda: Domain.objects.bulk_update(many, ["is_public"]))
    assert (published[0][3], published[-1][4]) == ((("Open to the public", "No", "Yes"),), 5)
    assert do(Domain.objects.filter(name="100%s 7").delete)[0][:3] == (
        "deleted",
        "Domain",
        "100%s 7",
    )


def test_what_changed_nothing_is_not_recorded(do, domain):
    def undone():
        with suppress(IntegrityError), transaction.atomic():
            Domain.objects.filter(pk=domain.pk).update(name="Gone")
            Domain.objects.create(slug="library")

    assert do(undone) == do(domain.save) == do(Domain.objects.filter(pk=0).delete) == []


def test_a_change_before_a_crash_is_recorded(do):
    with pytest.raises(ZeroDivisionError):
        do(lambda: Domain.objects.update(name="Renamed") / 0)
    assert [line[2] for line in lines()] == ["Renamed", "Renamed"]


def test_a_change_by_key_names_the_key_and_its_owner(editor, domain):
    headers = {"Authorization": f"Bearer {issue_key(domain, editor.user, 'sync', Right.EDIT)}"}
    entry = {"question": "几点开门？", "answer": "九点。"}
    Client().post("/api/v1/domains/library/entries", entry, "application/json", headers=headers)
    event = Event.objects.get(kind="change")
    assert (event.actor, event.key_name, event.subject) == ("editor", "sync", "几点开门？")


def test_it_outlives_a_domain_and_does_not_quote_its_visitors(admin, domain):
    domain.exchanges.create(question="a private worry", reply={}, confidence=0, milliseconds=1)
    admin.post("/d/library/delete/")
    page = admin.get("/audit/", {"domain": "library"}).text
    assert "/d/library/delete/" in page
    assert ("deleted", "Logged question", "", (), 1) in lines()
    assert "worry" not in str(list(Event.objects.values()))


def test_no_secret_is_recorded(admin, editor, domain, anonymous):
    key = secret_in(editor.post("/d/library/keys/", {"name": "sync", "right": 1}))
    link = secret_in(admin.post("/invitations/", {"name": "Desk", "role": "admin"}))
    anonymous.post(link, {"username": "desk", "password1": PASSWORD, "password2": PASSWORD})
    reset = secret_in(admin.post(f"/people/{editor.user.pk}/reset-link/"))
    visitor = Client()
    visitor.post(visitor.get(reset).url, dict.fromkeys(["new_password1", "new_password2"], key))
    kept = admin.get("/audit/events.jsonl").getvalue().decode()
    assert all(word in kept for word in ("sync", "desk", "reset_link", "password"))
    for secret in (key, link.split("/")[-2], PASSWORD, "md5$", domain.api_keys.get().digest):
        assert secret not in kept


def test_signing_in_and_downloading_are_recorded(editor, anonymous):
    Event.objects.all().delete()
    for name, password in [("editor", "a"), ("editor", "b"), (PASSWORD, "c"), ("editor", PASSWORD)]:
        anonymous.post("/accounts/login/", {"username": name, "password": password})
    anonymous.get("/d/library/bank/entries.csv")
    assert list(Event.objects.order_by("pk").values_list("actor", "kind", "subject")) == [
        ("editor", "failed_sign_in", ""),
        ("editor", "sign_in", ""),
        ("editor", "download", "library-bank.csv"),
    ]


def test_the_page_filters_and_exports(admin, editor, django_assert_max_num_queries):
    for role in ("reviewer", "reader") * 5:
        admin.post("/d/staff/members/", {"username": "editor", "role": role})
    with django_assert_max_num_queries(6):
        assert "<del>Editor</del> → <ins>Reviewer</ins>" in admin.get("/audit/").text
    today = timezone.localdate()
    found = {"who": "ADMIN", "q": "edit", "domain": "staff", "since": today, "until": "9999-12-31"}
    rows = admin.get("/audit/events.jsonl", found).getvalue().splitlines()
    assert [json.loads(row)["subject"] for row in rows] == ["editor"] * 10
    for miss in ({"who": "editor"}, {"until": "0001-01-01"}, {"since": "x"}, {"q": "\0"}):
        assert "Nothing matches" in admin.get("/audit/", found | miss).text


def test_it_is_kept_for_ever_unless_a_limit_is_set(settings):
    for days in (10, 400):
        Event.objects.create(kind="change", at=timezone.now() - timedelta(days))
    expire_events()
    assert Event.objects.count() == 2
    settings.AUDIT_DAYS = 365
    expire_events()
    assert Event.objects.count() == 1


def test_every_kind_of_row_has_a_name():
    own = {m._meta.label_lower for m in apps.get_models() if m.__module__.startswith("apps.")}
    assert own - DERIVED_MODELS - set(MODELS) == set()
