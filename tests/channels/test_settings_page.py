import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.channels.colours import WHITE, contrast, palette
from apps.channels.models import Presence
from tests.responses import is_refused

URL = "/d/library/channels/"
WIDGET = {"form": "widget", "colour": "#aa0000"}


def test_only_editors_see_it(editor, reader, outsider, anonymous):
    assert "http://testserver/d/library/widget.js" in editor.get(URL).text
    assert "members only" in editor.get("/d/staff/channels/").text
    assert is_refused("get", URL, reader, outsider, anonymous)
    assert is_refused("post", URL, reader, outsider, anonymous, data=WIDGET)


def test_listed_sites_may_frame_the_widget(editor, anonymous):
    typed = "https://WWW.Example.org:443/news/ \r\n http://*.例子.cn:8080\nhttps://www.example.org"
    editor.post(URL, WIDGET | {"origins": typed})
    response = anonymous.get("/d/library/widget/")
    allowed = "frame-ancestors 'self' https://www.example.org http://*.xn--fsqu00a.cn:8080"
    assert response["Content-Security-Policy"].endswith(allowed)
    assert ("X-Frame-Options" in response, dict(response.cookies)) == (False, {})


@pytest.mark.parametrize(
    "origin",
    ["*", "https://*", "https://*.cn", "example.org", "data:", "https://a.cn;x", "http://a.cn:x"],
)
def test_what_is_no_site_is_refused(editor, origin):
    assert "is not a site’s address" in editor.post(URL, WIDGET | {"origins": origin}).text
    assert not Presence.objects.exists()


def test_each_form_keeps_the_others_values(editor, domain):
    wechat = {"form": "wechat", "wechat_token": "t" * 20, "wechat_key": "k" * 43}
    assert "needs the AppID" in editor.post(URL, wechat).text
    editor.post(URL, wechat | {"wechat_app_id": "wx1"})
    assert editor.post(URL, WIDGET | {"contact_url": "javascript:x()"}).status_code == 200
    editor.post(URL, WIDGET)
    assert (Presence.of(domain).wechat_token, Presence.of(domain).colour) == ("t" * 20, "#aa0000")


@pytest.mark.parametrize("path", ["widget.js", "widget.css", "widget/", "widget/erase/"])
def test_a_members_only_domain_has_no_widget(editor, outsider, anonymous, path):
    for client in (editor, outsider, anonymous):
        assert client.post(f"/d/staff/{path}", {"question": "你好"}).status_code == 404


def test_the_widget_draws_on_the_allowance(domain, anonymous, one_a_minute):
    asked = [anonymous.post("/d/library/widget/", {"question": "？"}) for _ in range(2)]
    assert [response.status_code for response in asked] == [400, 429]


@given(st.binary(min_size=3, max_size=3))
def test_any_colour_stays_readable(colour):
    colours = palette(f"#{colour.hex()}")
    assert min(contrast(colours.brand, colours.ink), contrast(colours.accent, WHITE)) >= 4.5
    assert round(contrast("#777777", WHITE), 2) == 4.48
