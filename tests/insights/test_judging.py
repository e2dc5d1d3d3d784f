import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.reply import Outcome, Part, Reply
from wenqu.checking.judging import expected_of, is_right, requirements
from wenqu.packs import Pack

PACK = Pack("zh")


def said(answer, short="", polarity=None):
    return Reply(Outcome.ANSWERED, (Part(answer, "passage"),), short, polarity)


@pytest.mark.parametrize(
    ("reply", "expected", "right"),
    [
        (said("期限为十五日。"), "15天", True),
        (said("期限为十五日。"), "五日", False),
        (said("期限为15日。"), "5", False),
        (said("期限为1.5日。"), "5日", False),
        (said("期限为十五个工作日。"), "15天", False),
        (said("栏杆不应低于1.10m。"), "1100毫米", True),
        (said("缝宽为5mm。"), "5m", False),
        (said("罚款三万元。"), "30,000元", True),
        (said("比例为百分之三十。"), "30%", True),
        (said("由縣級公安機關辦理。"), "县级 公安机关", True),
        (said("不得转借。"), "得转借", False),
        (said("提交身份证和照片。"), "身份证\n相片|照片", True),
        (said("提交身份证。"), "身份证\n照片", False),
        (said("借期三十日，续借十日。", "十日"), "三十日", False),
        (said("不可以。不得转借。", polarity="no"), "可以", False),
        (said("不可以。不得转借。", polarity="no"), "否", True),
        (said("不可以转借。"), "不行", True),
        (said("对外开放时间另定。"), "是", False),
        (said("图书的借阅期限为三十日。"), "图书借阅期限是30天", True),
        (said("图书的借阅期限为三十日。"), "图书借阅期限是20天", False),
        (said("读者不得转借图书证件。"), "读者可以转借图书证件", False),
        (said("随便什么。"), "", False),
    ],
)
def test_judging(reply, expected, right):
    assert is_right(reply, expected, PACK) == right


@given(st.text("借期为三十五万日天年1205.,，。 \n|%m不第百分之①㎡", min_size=1, max_size=30))
def test_a_reply_meets_the_check_that_was_made_from_it(text):
    reply = said(text, text)
    expected = expected_of(reply.as_json(), PACK)
    if len(requirements(expected, PACK)) == 1 and text.strip("不，。,. \n|%"):
        assert is_right(reply, expected, PACK)
