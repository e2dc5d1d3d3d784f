import pytest
from playwright.sync_api import expect

from apps.riddles.models import Turn

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_whole_round_on_a_phone(page, live_server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server.url}/riddles/?language=zh")
    page.get_by_role("button", name="Light the lanterns").click()
    for number in range(1, 11):
        expect(page.locator("h1")).to_have_text(f"Riddle {number} of 10")
        turn = Turn.objects.get(number=number)
        if number == 1:
            page.get_by_role("button", name="Its first sound").click()
            expect(page.locator(".worth")).to_contain_text("Worth 60 points")
        wrong = next(choice for choice in turn.choices if choice != turn.riddle.answer)
        pick = wrong if number == 2 else turn.riddle.answer
        page.get_by_role("button", name=pick, exact=True).click()
        expect(page.locator(".solution")).to_have_text(turn.riddle.answer)
        expect(page.locator("#machine")).to_contain_text("The machine guessed")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.click("#next")
    expect(page.locator(".motto")).to_have_text("You solved 9 of 10.")
    expect(page.locator("#score")).to_have_text("860")
    page.fill("#nickname", "提灯人")
    page.press("#nickname", "Enter")
    expect(page.locator(".standings .me").first).to_contain_text("提灯人 860")


def test_a_typed_answer_by_keyboard_and_a_riddle_for_the_machine(
    page, live_server, only, add_riddle
):
    add_riddle(None)
    page.goto(f"{live_server.url}/riddles/?language=zh")
    page.get_by_label("Type the answer").check()
    page.get_by_role("button", name="Light the lanterns").click()
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type("shu ben")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("You got it! +150")

    page.goto(f"{live_server.url}/riddles/stump/")
    page.fill("[name=text]", "日月并肩走（打一字）")
    page.fill("[name=answer]", "明")
    page.get_by_role("button", name="Let it guess").click()
    expect(page.locator(".guesses > li")).to_have_count(5)
    page.get_by_role("button", name="Send it to the editors").click()
    expect(page.locator(".notice.success")).to_contain_text("gone to the editors")
