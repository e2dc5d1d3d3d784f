import pytest

from wenqu.packs import Pack
from wenqu.riddles.puzzle import Puzzle

ZH = Pack("zh")


@pytest.mark.parametrize(
    ("hint", "topic", "length", "kind"),
    [
        ("打一字", "字", 1, "character"),
        ("（打字一）", "字", 1, "character"),
        ("猜一個字", "字", 1, "character"),
        ("打成语一", "成语", None, "idiom"),
        ("打一四字成語", "成语", 4, "idiom"),
        ("打一水果", "水果", None, "fruit"),
        ("打俗语三字", "俗语", 3, None),
        ("5字电影", "电影", 5, None),
        ("", "", None, None),
    ],
)
def test_a_hint_gives_its_topic_length_and_kind(hint, topic, length, kind):
    read = Puzzle.read("谜面", hint, ZH).hint
    assert (read.topic, read.length, next(iter(read.kinds), None)) == (topic, length, kind)


def test_a_hint_typed_after_its_riddle_is_found():
    puzzle = Puzzle.read("日月同辉（打一字）", "", ZH)
    assert (puzzle.text, puzzle.route) == ("日月同辉", "character")


def test_a_line_of_verse_is_not_taken_for_a_hint():
    assert Puzzle.read("圆圆一个球，打它就跳高", "", ZH).text == "圆圆一个球,打它就跳高"


@pytest.mark.parametrize(
    ("riddle", "hint", "route"),
    [
        ("皇", "打一成语", "glyph"),
        ("日月同辉", "打一字", "character"),
        ("快递", "打一成语", "idiom"),
        ("耳朵长长尾巴短，红红眼睛爱吃菜", "打一动物", "thing"),
        ("游子还乡", "打一中药", "name"),
    ],
)
def test_each_type_of_riddle_takes_its_route(riddle, hint, route):
    assert Puzzle.read(riddle, hint, ZH).route == route
