from datetime import timedelta

from django.db.models import F

from apps.chat.models import Exchange
from tests import samples

FIRST, SECOND = "办理借书证要花钱吗？", "要交什么材料？"


def test_a_follow_up_goes_on_from_its_own_conversation_only(anonymous, document, post):
    conversation = post(anonymous, FIRST).json()["conversation"]
    post(anonymous, "谢谢", conversation=conversation)
    reply = post(anonymous, SECOND, conversation=conversation).json()
    assert reply["understood"].startswith("办理借书证")
    assert "本人身份证" in reply["answer"]
    assert post(anonymous, SECOND).json()["understood"] == ""


def test_an_old_question_is_forgotten(anonymous, document, post):
    conversation = post(anonymous, FIRST).json()["conversation"]
    Exchange.objects.update(created_at=F("created_at") - timedelta(hours=1))
    assert post(anonymous, SECOND, conversation=conversation).json()["understood"] == ""


def test_the_page_shows_how_it_understood(anonymous, document):
    anonymous.post("/d/library/", {"question": FIRST})
    page = anonymous.post("/d/library/", {"question": SECOND}).text
    assert "Understood as: 办理借书证" in page


def test_the_log_has_the_reasons_and_the_asker_does_not(anonymous, document, post):
    reply = post(anonymous, samples.LOAN_QUESTION).json()
    trace = Exchange.objects.get().trace
    assert samples.LOAN_ANSWER in trace["candidates"][0]["short_answer"]
    assert (trace["origin"], "documents" in trace["steps"]) == ("documents", True)
    assert "trace" not in reply
