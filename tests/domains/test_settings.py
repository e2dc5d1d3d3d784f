from tests.responses import is_refused

URL = "/d/library/settings/"


def test_an_admin_changes_the_chat_page(admin, domain, anonymous):
    admin.post(URL, {"name": "Town library", "examples": "One?\n\n Two? ", "is_public": "on"})
    text = anonymous.get("/d/library/").text
    assert "Town library" in text
    assert 'value="One?"' in text
    assert 'value="Two?"' in text


def test_closing_a_domain_hides_it_at_once(admin, domain, anonymous):
    admin.post(URL, {"name": domain.name})
    assert anonymous.get("/d/library/").status_code == 404


def test_others_change_nothing(domain, editor, outsider, anonymous):
    assert is_refused("post", URL, editor, outsider, anonymous, data={"name": "Mine"})
    domain.refresh_from_db()
    assert domain.name == "City library"
