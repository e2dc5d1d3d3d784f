from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.riddles import language
from apps.riddles.models import Riddle
from apps.riddles.shipped import shipped_riddles
from wenqu.packs import Pack
from wenqu.riddles import load_solver

ZH = Pack("zh")


@pytest.mark.parametrize(
    ("answer", "typed", "counts"),
    [
        ("绿卡", "lv ka", True),
        ("绿卡", "lǜkǎ", True),
        ("长", "chang", True),
        ("长城", "changcheng", True),
        ("3D打印", "3d打印", True),
        ("明", "名", False),
        ("明", "min", False),
        ("明", "明天", False),
        ("1949", "949", False),
        ("B2", "b3", False),
    ],
)
def test_what_counts_as_the_answer(answer, typed, counts):
    assert language.accepts([answer], typed, ZH) is counts


@given(st.text(max_size=20))
def test_any_answer_accepts_itself_and_none_accepts_nothing(text):
    assert language.accepts([text], text, ZH) == bool(language.bare(text, ZH))
    assert not language.accepts([text], "？", ZH)


@pytest.mark.parametrize("hint", ["打一动物", "（打一动物）", "猜一种动物", "动物"])
def test_a_category_is_read_however_it_is_written(hint):
    assert language.category_of(hint, ZH) == "动物"


@pytest.mark.parametrize("category", ["打击乐器", "射击用语", "四字常言"])
def test_a_category_survives_being_shown_and_read_again(category):
    assert language.category_of(category, ZH) == category
    assert language.category_of(language.asking_for(category, ZH), ZH) == category


def test_the_shipped_riddles_are_many_whole_and_new_to_the_machine():
    riddles = list(shipped_riddles(ZH))
    solver = load_solver("zh")
    assert len({r.key for r in riddles if not solver.has_seen(r.text)}) == len(riddles) >= 300
    assert min(Counter(r.theme or r.kind for r in riddles).values()) >= 30
    assert [r.text for r in riddles if r.answer in r.text or not r.explanation] == []


def test_a_shipped_riddle_that_is_deleted_stays_deleted(anonymous):
    anonymous.get("/riddles/")
    Riddle.objects.filter(kind="idiom").delete()
    anonymous.get("/riddles/")
    assert set(Riddle.objects.values_list("kind", flat=True)) == {"character", "thing"}
