import pytest


@pytest.mark.parametrize(
    ("who", "seen"),
    [
        ("admin", {"library", "staff", "harbour"}),
        ("editor", {"library", "staff"}),
        ("reader", {"library", "staff"}),
        ("outsider", {"library", "harbour"}),
        ("anonymous", {"library"}),
    ],
)
def test_each_sees_their_own_domains(request, domain, private_domain, other_domain, who, seen):
    text = request.getfixturevalue(who).get("/").text
    assert {d.slug for d in (domain, private_domain, other_domain) if d.name in text} == seen


def test_an_empty_site_says_what_to_do(admin, anonymous):
    assert "Create a domain" in admin.get("/").text
    assert "Members can sign in" in anonymous.get("/").text


def test_a_name_stays_text(domain, anonymous):
    domain.name = "<b>Library</b>"
    domain.save()
    for url in ("/", domain.get_absolute_url()):
        text = anonymous.get(url).text
        assert "&lt;b&gt;Library" in text
        assert "<b>" not in text
