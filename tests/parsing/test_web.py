import gzip
from ipaddress import ip_address

import pytest

from tests.parsing.files import passages, picture
from tests.web_server import page, serving
from wenqu.parsing import UnreadableFile
from wenqu.parsing.web import checked_url, fetch, is_allowed

NOT_PUBLIC = """127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
224.0.0.1 255.255.255.255 ::1 :: fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1
64:ff9b::10.0.0.1 2002:a00:1::"""


@pytest.fixture
def server():
    with serving() as started:
        yield started


def refusal(address, listed=("127.0.0.1",)):
    with pytest.raises(UnreadableFile) as raised:
        fetch(address, listed, 1000)
    return raised.value


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_the_check_refuses_what_is_not_public(address):
    assert not is_allowed("example.org", ip_address(address), [])


def test_the_check_allows_what_is_public_or_listed():
    listed = ["10.2.0.0/16", " Wiki.Example "]
    assert is_allowed("example.org", ip_address("93.184.216.34"), [])
    assert is_allowed("example.org", ip_address("10.2.3.4"), listed)
    assert is_allowed("wiki.example", ip_address("192.168.0.9"), listed)
    assert not is_allowed("evil.wiki.example", ip_address("10.3.0.1"), listed)


@pytest.mark.parametrize("address", ["file:///a", "ftp://a/b", "a.org", "http://", "http://u:p@a/"])
def test_only_plain_web_addresses_pass(address):
    with pytest.raises(UnreadableFile, match="must begin"):
        checked_url(address)


def test_an_unlisted_server_is_never_asked(server):
    assert refusal(server.url, []).code == "private_address"
    assert server.asked == []


def test_a_redirect_is_checked_too(server):
    server.pages["/"] = (302, {"Location": f"{server.url}/inner"}, b"")
    listed_name = f"http://localhost:{server.server_port}/"
    assert refusal(listed_name, ["localhost"]).code == "private_address"
    assert server.asked == ["/"]


def test_a_page_comes_with_its_pictures(server):
    server.pages = {
        "/old": (301, {"Location": "/new/%E9%A1%BB%E7%9F%A5"}, b""),
        "/new/%E9%A1%BB%E7%9F%A5": page('<p>入口如下。<img src="a.png"><img src="gone.png"></p>'),
        "/new/a.png": (200, {}, picture()),
    }
    found = fetch(f"{server.url}/old", ["127.0.0.0/8"], 1000)
    assert found.name == "须知.html"
    assert [(p.text, len(p.figures)) for p in passages(found.data, found.name)] == [
        ("入口如下。", 1)
    ]


@pytest.mark.parametrize(
    ("response", "code"),
    [
        ((404, {}, b""), "unreachable"),
        ((302, {"Location": "/"}, b""), "unreachable"),
        ((200, {"Content-Length": 500}, b"cut short"), "unreachable"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(10**6))), "too_large"),
    ],
    ids=["missing", "loop", "cut", "swelling"],
)
def test_a_bad_response_is_refused(server, response, code):
    server.pages["/"] = response
    assert refusal(server.url).code == code
