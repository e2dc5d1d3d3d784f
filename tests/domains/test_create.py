import pytest

from apps.domains.models import Domain
from tests.responses import is_refused


def test_a_new_domain_is_members_only_and_leads_to_its_uploads(admin):
    assert "Drop files here" in admin.post("/new/", {"name": "侨务 问答"}, follow=True).text
    domain = Domain.objects.get()
    assert (domain.slug, domain.is_public) == ("侨务-问答", False)


def test_a_public_domain(admin, anonymous):
    admin.post("/new/", {"name": "Tax office", "slug": "tax", "is_public": "on"})
    assert "Tax office" in anonymous.get("/d/tax/").text


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"name": ""}, "required"),
        ({"name": "？！"}, "needs letters or digits"),
        ({"name": "Library"}, "Another domain has this short name"),
        ({"name": "x" * 81}, "at most 80"),
    ],
)
def test_a_bad_name_is_explained(admin, domain, form, reason):
    assert reason in admin.post("/new/", form).text
    assert Domain.objects.count() == 1


def test_an_editor_edits_what_they_create_and_learns_no_hidden_name(outsider, private_domain):
    page = outsider.post("/new/", {"name": "Mine", "slug": private_domain.slug}, follow=True)
    assert "Drop files here" in page.text
    assert Domain.objects.get(name="Mine").slug.startswith(f"{private_domain.slug}-")


def test_readers_and_visitors_create_nothing(reader, anonymous):
    assert is_refused("post", "/new/", reader, anonymous, data={"name": "Mine"})
    assert not Domain.objects.filter(name="Mine").exists()


def test_the_language_is_chosen_once(admin):
    assert ">English</option>" in admin.get("/new/").text
    admin.post("/new/", {"name": "Port", "language": "en"})
    admin.post("/api/v1/domains", {"name": "Dock", "language": "en"}, "application/json")
    admin.post("/new/", {"name": "Tax"})
    admin.patch("/api/v1/domains/port", {"language": "zh"}, "application/json")
    assert "valid choice" in admin.post("/new/", {"name": "Zoll", "language": "../zh"}).text
    assert dict(Domain.objects.values_list("slug", "language")) == {
        "port": "en",
        "dock": "en",
        "tax": "zh",
    }


def test_the_settings_say_which_language_was_chosen(admin):
    admin.post("/new/", {"name": "Tax", "language": "zh"})
    assert "Language of its documents <b>中文</b>" in admin.get("/d/tax/settings/").text
