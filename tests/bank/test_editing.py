import pytest
from django.core.exceptions import ValidationError

from apps.bank.actions import edit
from apps.bank.actions.edit import Change, Conflict


def test_every_change_is_kept_with_its_author(domain, add_entry, editor, admin):
    entry = add_entry(status="draft")
    edit.edit(domain, entry.pk, 1, Change(answer="十点开门。"), admin.user)
    edit.edit(domain, entry.pk, 2, Change(status="published"), editor.user)
    admin.user.delete()
    assert list(entry.revisions.values_list("action", "author_name", "answer")) == [
        ("created", "editor", "九点开门。"),
        ("edited", "admin", "十点开门。"),
        ("published", "editor", "十点开门。"),
    ]


def test_the_second_of_two_editors_is_refused(domain, add_entry, editor, admin):
    entry = add_entry()
    edit.edit(domain, entry.pk, 1, Change(answer="十点开门。"), admin.user)
    with pytest.raises(Conflict, match="admin changed"):
        edit.edit(domain, entry.pk, 1, Change(answer="八点开门。"), editor.user)
    assert domain.entries.get().answer == "十点开门。"


def test_saving_the_same_text_is_no_change(add_entry, change):
    entry = add_entry(answer="一。\n二。")
    assert change(entry, answer="一。\r\n二。 ", similar=[entry.question]).revision == 1


def test_undo_steps_back_through_the_changes(domain, add_entry, change, editor):
    entry = change(change(add_entry(status="draft"), answer="十点开门。"), status="published")
    entry = edit.undo(domain, entry.pk, entry.revision, editor.user)
    assert (entry.status, entry.answer) == ("draft", "十点开门。")
    entry = edit.undo(domain, entry.pk, entry.revision, editor.user)
    assert entry.answer == "九点开门。"
    with pytest.raises(ValidationError, match="nothing to undo"):
        edit.undo(domain, entry.pk, entry.revision, editor.user)


@pytest.mark.parametrize("spelled", ["图书馆几点开门", "圖書館幾點開門?", " 图书馆 几点开门？"])
def test_one_question_has_one_published_answer(add_entry, spelled):
    add_entry()
    assert add_entry(spelled, "十点。", status="draft").pk
    with pytest.raises(ValidationError, match="already asks"):
        add_entry(spelled, "十点。")


def test_a_decimal_point_makes_another_question(add_entry):
    assert add_entry("1.5米的儿童要买票吗？").key != add_entry("15米的儿童要买票吗？").key


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"question": " "}, "question is missing"),
        ({"question": "？？"}, "no words"),
        ({"question": "问" * 301}, "300 characters"),
        ({"answer": "\0"}, "answer is missing"),
        ({"answer": "答" * 10_001}, "10,000 characters"),
        ({"similar": [f"问{n}" for n in range(201)]}, "200 similar"),
    ],
)
def test_bad_text_is_refused_with_its_cause(domain, add_entry, fields, cause):
    with pytest.raises(ValidationError, match=cause):
        add_entry(**fields)
    assert not domain.entries.exists()


def test_in_bulk_each_entry_succeeds_or_fails_alone(
    domain, private_domain, add_entry, change, editor
):
    good, stale = (add_entry(f"{name}在哪里？", status="draft") for name in ("书库", "食堂"))
    foreign = add_entry(status="draft", to=private_domain)
    change(stale, answer="二楼。")
    seen = {good.pk: 1, stale.pk: 1, foreign.pk: 1}
    outcome = edit.move_all(domain, seen, "published", editor.user)
    assert outcome.changed == [good] == list(domain.entries.published())
    assert outcome.refused.keys() == {stale.pk, foreign.pk}
    assert not private_domain.entries.published().exists()
