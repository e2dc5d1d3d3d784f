"""Where only text can be shown, an answer from a table row still comes with the row's notes."""

from io import StringIO

from django.core.management import call_command

from apps.channels.plain_text import as_text
from apps.channels.wechat.protocol import MOST_BYTES
from apps.channels.wechat.replies import _fitted
from apps.chat.actions.ask import reply_to

PRICES = "# 泳池须知\n\n表1 票价\n|票种|价格|\n|-|-|\n|成人票|30元*|\n|儿童票|15元|\n\n"
QUESTION = "成人票的价格是多少？"


def test_the_notes_follow_the_answer(domain, add_document):
    add_document(domain, text=f"{PRICES}*仅限会员。")
    answer, notes, source = as_text(reply_to(domain, QUESTION, "", None), "").split("\n\n")
    assert "30元" in answer
    assert (notes, source) == ("*仅限会员。", "Source: 泳池须知")
    call_command("ask", "library", QUESTION, stdout=(out := StringIO()))
    assert "价格: 30元* *仅限会员。" in out.getvalue()


def test_wechat_cuts_long_notes_before_the_answer_or_its_source(domain, add_document):
    add_document(domain, text=f"{PRICES}注：{'雨天另行通知。' * 110}")
    text = _fitted(reply_to(domain, QUESTION, "", None), "")
    assert len(text.encode()) <= MOST_BYTES
    assert text.index("30元") < text.index("注：雨天")
    assert text.endswith("…\n(Shortened. Please read the source.)\n\nSource: 泳池须知")
