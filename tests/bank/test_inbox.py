import pytest

from apps.bank.inbox import open_topics
from tests.responses import HTMX

WIFI, WIFI_AGAIN, LOCKERS = "无线网络的密码是什么？", "请问无线网络的密码是什么", "有没有寄存柜？"


@pytest.fixture
def topics(domain, editor):
    def listed():
        while "to go" in editor.get("/d/library/inbox/").text:
            pass
        return list(open_topics(domain))

    return listed


@pytest.fixture
def resolve(editor):
    return lambda topic, **data: (
        editor.post(f"/d/library/inbox/{topic.pk}/", data, headers=HTMX).text
    )


def test_questions_are_grouped_by_meaning_and_sorted_by_count(reply_to, topics):
    for question in (LOCKERS, WIFI, WIFI, WIFI_AGAIN, "2号门几点关？", "3号门几点关？"):
        reply_to(question)
    assert [topic.count for topic in topics()] == [3, 1, 1, 1]
    assert topics()[0].question == WIFI


def test_one_step_answers_the_next_asker(domain, reply_to, topics, resolve):
    reply_to(WIFI)
    (topic,) = topics()
    assert "answer is missing" in resolve(topic, question=WIFI, answer="", similar=[WIFI])
    resolve(topic, question="怎样连接无线网络？", answer="不需要密码。", similar=[WIFI])
    assert (reply_to(WIFI).answer, topics()) == ("不需要密码。", [])
    assert "already dealt" in resolve(topic, question=WIFI_AGAIN, answer="八个八。")
    assert domain.entries.get().origin == "inbox"


def test_a_group_is_attached_to_an_entry(add_entry, reply_to, topics, resolve, editor):
    reply_to(LOCKERS)
    (topic,), entry = topics(), add_entry("行李放在哪里？", "放在一楼服务台。")
    offered = editor.get(f"/d/library/inbox/{topic.pk}/candidates/", {"q": "行李"}).text
    assert f'value="{entry.pk}:1"' in offered
    assert "in the meantime" in resolve(topic, attach=f"{entry.pk}:0", similar=[LOCKERS])
    resolve(topic, attach=f"{entry.pk}:1", similar=[LOCKERS], answer="")
    assert reply_to(LOCKERS).answer == "放在一楼服务台。"


def test_a_disliked_entry_gives_up_the_wording(domain, add_entry, reply_to, topics, resolve):
    wrong = add_entry(similar=[LOCKERS])
    assert reply_to(LOCKERS).entry == wrong.pk
    assert topics() == []
    domain.exchanges.update(rating="down")
    resolve(topics()[0], question=LOCKERS, answer="有，在一楼。", similar=[LOCKERS])
    assert reply_to(LOCKERS).answer == "有，在一楼。"
    assert domain.entries.get(pk=wrong.pk).similar == ""


def test_a_disliked_answer_is_corrected_in_place(
    domain, add_entry, reply_to, topics, resolve, editor
):
    entry = add_entry()
    reply_to(entry.question)
    domain.exchanges.update(rating="down")
    assert f'name="correct" value="{entry.pk}:1"' in editor.get("/d/library/inbox/").text
    resolve(topics()[0], correct=f"{entry.pk}:1", answer="十点开门。", similar=[entry.question])
    assert domain.entries.get().answer == "十点开门。"


def test_a_dismissed_question_returns_only_if_it_is_asked_again(reply_to, topics, resolve):
    reply_to(WIFI)
    resolve(topics()[0], dismiss="1")
    assert topics() == []
    reply_to(WIFI)
    assert [topic.count for topic in topics()] == [1]
