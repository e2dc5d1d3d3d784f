import pytest

from wenqu.reading.focus import ROOM, focus
from wenqu.reading.reader import Reader


def test_finds_an_answer_beyond_the_first_window(pack):
    text = "渡口应当保持整洁，标志应当醒目。" * 60 + "船员证书的有效期为五年。"
    reading = Reader(pack).read("船员证书的有效期是多久？", "", text)
    assert text[slice(*reading.span)] == "五年"


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_a_passage_without_words_answers_nothing(pack, text):
    assert Reader(pack).read("多久？", "", text).span == (0, 0)


def test_a_part_is_read_alone_and_its_span_is_placed_in_the_whole(pack):
    text = "船员证书的有效期为三年。" + "引航员证书的有效期为五年。"
    reading = Reader(pack).read("证书的有效期是多久？", "", text, (12, len(text)))
    assert text[slice(*reading.span)] == "五年"


def test_the_focus_of_a_long_passage_is_on_the_sentence_that_is_asked_about(pack):
    filler = "港口经营人应当依照有关法律的规定，加强安全生产管理，完善安全生产条件。" * 6
    text = f"{filler}引航员证书的有效期为五年。{filler}"
    start, end = focus("引航员证书有效期多久", text, pack)
    assert "引航员证书的有效期为五年。" in text[start:end]
    assert end - start <= ROOM
    assert focus("引航员", text[:ROOM], pack) == (0, ROOM)
