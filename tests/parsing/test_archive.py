from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parsing.files import archive, passages, picture
from wenqu.parsing import UnreadableFile, limits
from wenqu.parsing.archive import unpack


def names(data):
    return [member.name for member in unpack(data, "zh")]


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8"])
def test_names_are_read_in_the_encoding_of_the_system_that_wrote_them(encoding):
    wanted = ["游泳池管理辦法.txt", "圖書館借閱規則.txt"]
    raw = [name.encode(encoding) for name in wanted]
    stand_ins = [letter * len(name) for letter, name in zip("xy", raw, strict=True)]
    data = archive(dict.fromkeys(stand_ins, "甲"))
    for stand_in, name in zip(stand_ins, raw, strict=True):
        data = data.replace(stand_in.encode(), name)
    assert names(data) == wanted


def test_junk_is_dropped_namesakes_are_told_apart_and_no_path_climbs():
    inner = archive({"须知.md": "丙", "../../票价.md": "丁"})
    junk = dict.fromkeys(["__MACOSX/._a.md", "甲/~$须知.docx", "甲/.DS_Store", "空/"], "")
    assert names(archive({"甲/须知.md": "甲", "乙.zip": inner, **junk})) == [
        "甲/须知.md",
        "乙/须知.md",
        "票价.md",
    ]


def test_a_picture_that_a_page_shows_becomes_its_figure():
    page = "入口如下。\n\n![入口](images/%E5%9B%BE.png)"
    files = {"书/须知.md": page, "书/images/图.png": picture(), "照片.png": picture()}
    page, photo = unpack(archive(files), "zh")
    assert photo.name == "照片.png"
    assert [(p.text, len(p.figures)) for p in passages(page.data)] == [("入口如下。", 1)]


def nested(depth):
    return archive({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "甲"})


def locked():
    data = bytearray(archive({"a.txt": "甲"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


CASES = {
    "deep": ("too_many_files", lambda: nested(limits.ARCHIVE_DEPTH + 1)),
    "crowded": ("too_many_files", lambda: archive({f"{n}.txt": "" for n in range(2001)})),
    "swelling": ("too_complex", lambda: archive({"a.zip": archive({"a.txt": " " * 2**21})})),
    "locked": ("encrypted", locked),
    "cut": ("damaged", lambda: nested(1)[:-10]),
    "empty": ("empty", lambda: archive({})),
    "renamed": ("misnamed", lambda: b"Rar!\x1a\x07"),
}


@pytest.mark.parametrize(("code", "make"), CASES.values(), ids=CASES)
def test_a_refusal_names_its_cause(code, make, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2**20)
    with pytest.raises(UnreadableFile) as refusal:
        names(make())
    assert refusal.value.code == code


@given(st.floats(0, 1), st.binary(min_size=2, max_size=2))
def test_a_corrupted_archive_never_gives_other_content(place, noise):
    data = archive({"须知.txt": "周一闭馆。"})
    start = int(place * len(data))
    with suppress(UnreadableFile):
        [member] = unpack(data[:start] + noise + data[start + 2 :], "zh")
        assert member.data.decode() == "周一闭馆。"
