import pytest

from wenqu.reading.reader import Reader


def test_finds_an_answer_beyond_the_first_window(pack):
    text = "渡口应当保持整洁，标志应当醒目。" * 60 + "船员证书的有效期为五年。"
    reading = Reader(pack).read("船员证书的有效期是多久？", "", text)
    assert text[slice(*reading.span)] == "五年"


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_a_passage_without_words_answers_nothing(pack, text):
    assert Reader(pack).read("多久？", "", text).span == (0, 0)
