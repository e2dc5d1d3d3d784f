"""Every page in Chromium, filled with hostile text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.http import HttpResponse
from playwright.sync_api import expect

from apps.riddles.models import Player
from apps.riddles.players import COOKIE, remembering
from tests.access.routes import routes
from tests.access.world import HOSTILE, HOSTILE_WORD, add_game, furnish

pytestmark = pytest.mark.django_db(transaction=True)

PHONE, DESK = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
FILE_NAME = f"{HOSTILE.replace('/', '')}.md"
# Where each text must be seen, as text. On any other page it must only stay text.
SHOWN = {
    "documents": FILE_NAME,
    "jobs": FILE_NAME,
    "riddles-board": HOSTILE_WORD,
    "facts": HOSTILE_WORD,
    **dict.fromkeys(
        [
            "home",
            "chat",
            "document",
            "passage-check",
            "faq",
            "bank",
            "entry",
            "inbox",
            "graph",
            "entity",
            "graph-candidates",
            "log",
            "exchange",
            "checks",
            "conflicts",
            "riddles-manage",
            "riddles-round",
            "api-keys",
            "invitations",
        ],
        HOSTILE,
    ),
}
# Swagger UI's markup is not ours to mend.
NOT_OURS = {"api-docs"}
SERIOUS = ("serious", "critical")


@pytest.fixture
def addresses(admin, editor, domain):
    """Those that give an admin a whole page, by name."""
    domain.name = domain.description = domain.examples = HOSTILE
    domain.save()
    player = Player.objects.create(nickname=HOSTILE_WORD)
    admin.cookies[COOKIE] = remembering(player, HttpResponse()).cookies[COOKIE].value
    ids = furnish(domain, admin.user, HOSTILE) | add_game(domain, player, HOSTILE)
    found = {}
    for route in routes():
        is_twin = route.name.startswith("riddle") and not route.is_in_domain
        if not (route.is_api or is_twin or route.name in NOT_OURS):
            response = admin.get(url := route.address(domain.slug, ids, HOSTILE))
            if response.status_code == 200 and response.getvalue().lstrip().startswith(b"<!doc"):
                found[route.name] = url
    return found


def sign_in(context, client, site):
    cookies = [{"name": name, "value": c.value, "url": site} for name, c in client.cookies.items()]
    context.add_cookies(cookies)


@pytest.fixture
def unguarded(browser, admin, live_server):
    """With the security policy off, only escaping stands between the text and the page."""
    context = browser.new_context(locale="en", bypass_csp=True, base_url=live_server.url)
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()


def test_hostile_text_stays_text_on_every_page(addresses, unguarded, admin, live_server):
    assert set(SHOWN) <= set(addresses)
    sign_in(unguarded.context, admin, live_server.url)
    planted, missing = [], []
    for name, url in addresses.items():
        unguarded.goto(url)
        planted += [name] * unguarded.locator("#planted").count()
        missing += [name] * (SHOWN.get(name, "") not in unguarded.inner_text("main"))
    assert (planted, missing) == ([], [])
    unguarded.set_content(f"<textarea>{HOSTILE}")
    assert unguarded.locator("#planted").count() == 1


def test_hostile_text_stays_text_as_scripts_handle_it(unguarded, editor, domain, work, live_server):
    sign_in(unguarded.context, editor, live_server.url)

    def shows(place, text):
        expect(unguarded.locator(place).last).to_contain_text(text)
        assert unguarded.locator("#planted").count() == 0

    unguarded.goto("/d/library/documents/")
    file = {"name": f"{HOSTILE_WORD}.txt", "mimeType": "text/plain", "buffer": HOSTILE.encode()}
    unguarded.set_input_files("input[type=file] >> nth=0", file)
    shows("#jobs", "<i id=planted>.txt")
    unguarded.goto("/d/library/bank/new/")
    unguarded.fill("[name=question]", f"几点开门{HOSTILE}")
    unguarded.fill("[name=answer]", HOSTILE)
    unguarded.get_by_role("button", name="Save and publish").click()
    shows("main > .notice", HOSTILE)
    work()
    unguarded.goto("/d/library/")
    unguarded.locator("#question").press_sequentially("几点开门")
    shows("[role=option]", HOSTILE)
    unguarded.fill("#question", f"几点开门{HOSTILE}")
    unguarded.press("#question", "Enter")
    shows(".answer", HOSTILE)
    shows(".asked", HOSTILE)


def faults_on(page, name):
    options = {"resultTypes": ["violations"]}
    for fault in Axe().run(page, options=options).response["violations"]:
        if fault["impact"] in SERIOUS:
            yield f"{name}: {fault['id']}: {[node['target'] for node in fault['nodes']][:3]}"
    page.set_viewport_size(PHONE)
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        yield f"{name}: wider than a phone"
    page.set_viewport_size(DESK)


def test_no_page_has_a_serious_accessibility_fault(addresses, page, admin, live_server):
    page.emulate_media(reduced_motion="reduce")
    faults = []
    for name in ("home", "chat", "riddles"):
        page.goto(live_server.url + addresses[name])
        faults += faults_on(page, f"{name}, signed out")
    sign_in(page.context, admin, live_server.url)
    for name, url in addresses.items():
        page.goto(live_server.url + url)
        faults += faults_on(page, name)
    assert not faults, "\n".join(faults)


def test_on_a_phone_the_menu_unfolds_by_keyboard(page, reviewer, live_server):
    sign_in(page.context, reviewer, live_server.url)
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/d/staff/bank/")
    expect(page.get_by_role("link", name="Inbox")).to_be_hidden()
    page.get_by_role("button", name="Menu Question bank").press("Enter")
    expect(page.get_by_role("link", name="Synonyms")).to_have_count(0)
    page.get_by_role("link", name="Inbox").press("Enter")
    expect(page.locator("h1")).to_have_text("Inbox")
