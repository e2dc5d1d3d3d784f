from apps.bank.models import Miss
from apps.insights.actions import count
from apps.insights.actions.forget import erase_conversation, expire
from apps.insights.models import Day, Policy


def questions(domain):
    return sorted(domain.exchanges.values_list("question", flat=True))


def talk(client, conversation):
    session = client.session
    session["conversation"] = conversation
    session.save()


def test_a_visitor_erases_their_own_conversations_only(domain, anonymous, log, private_domain):
    log("先前？", by="first"), log("现在？", by="second"), log("旁人？", by="other")
    log("别处？", by="second", to=private_domain)
    talk(anonymous, "first")
    anonymous.post("/d/library/conversation/new/")
    assert "conversation" not in anonymous.session
    talk(anonymous, "second")
    assert "removed: 2" in anonymous.post("/d/library/conversation/erase/", follow=True).text
    assert (questions(domain), questions(private_domain)) == (["旁人？"], ["别处？"])
    assert anonymous.post("/d/staff/conversation/erase/").status_code == 404


def test_an_erased_question_leaves_the_dashboard_and_the_inbox(domain, api, anonymous, log):
    shared, own = (domain.topics.create(question=name) for name in ("秘密一？", "秘密二？"))
    for question, by, topic in [
        ("秘密一？", "me", shared),
        ("旁人？", "you", shared),
        ("秘密二？", "me", own),
    ]:
        Miss.objects.create(
            exchange=log(question, days_ago=3, by=by, outcome="declined"), topic=topic
        )
    assert "秘密" in api("get", "dashboard").text
    erased = api("post", "conversations/erase", {"conversation": "me"}, anonymous)
    assert erased.json() == {"erased": 2}
    assert "秘密" not in str(list(Day.objects.values()))
    assert api("get", "dashboard").json()["unanswered"] == [{"text": "旁人？", "count": 1}]
    assert [topic.question for topic in domain.topics.all()] == ["旁人？"]


def test_a_count_under_way_cannot_bring_an_erased_question_back(domain, log, monkeypatch):
    log("秘密？", days_ago=3)
    counts = count._counts

    def overtaken(*args):
        counted = counts(*args)
        if counted["questions"]:
            erase_conversation(domain, "one")
        return counted

    monkeypatch.setattr(count, "_counts", overtaken)
    count.count_all(domain)
    assert "秘密" not in str(list(Day.objects.values()))


def test_logs_expire_and_their_numbers_stay(domain, admin, api, log, private_domain):
    (
        log("旧的？", days_ago=8),
        log("新的？", days_ago=7),
        log("别处？", days_ago=8, to=private_domain),
    )
    admin.post("/d/library/logs/retention/", {"keep_days": 7})
    expire(domain), expire(private_domain), expire(domain)
    assert (questions(domain), questions(private_domain)) == (["新的？"], ["别处？"])
    board = api("get", "dashboard")
    assert board.json()["total"]["asked"] == 2
    assert "旧的" not in board.text


def test_only_an_admin_sets_the_period(domain, admin, editor, api, log):
    assert editor.post("/d/library/logs/retention/", {"keep_days": 1}).status_code == 403
    assert api("put", "retention", {"keep_days": 1}).status_code == 403
    assert "errorlist" in admin.post("/d/library/logs/retention/", {"keep_days": 0}).text
    assert Policy.of(domain).keep_days == 365
    assert api("put", "retention", {"keep_days": None}, admin).json() == {"keep_days": None}
    log(days_ago=400)
    expire(domain)
    assert domain.exchanges.exists()
