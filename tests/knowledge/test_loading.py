import gzip
import io
import json
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from apps.knowledge.models import STRONGEST, ConceptNetFact
from apps.knowledge.serving import open_knowledge
from wenqu.knowledge import conceptnet
from wenqu.knowledge.conceptnet import BadFile, read_edges
from wenqu.packs import Pack

ROW = '{"start": "腳踏車", "relation": "IsA", "end": "車輛"}\n'


@pytest.fixture
def load(db, tmp_path):
    def run(content, *options):
        (path := tmp_path / "facts").write_bytes(content)
        call_command("load_conceptnet", str(path), *options, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run


def stored():
    return sorted(map(str, ConceptNetFact.objects.all()))


@pytest.mark.parametrize("block", [1, 1 << 22])
def test_the_dump_is_folded_and_loads_twice(load, dump, block, monkeypatch):
    monkeypatch.setattr(conceptnet, "BLOCK_BYTES", block)
    assert load(dump) == "Facts read: 4. New: 3.\n"
    assert load(gzip.decompress(dump)) == "Facts read: 4. New: 0.\n"
    assert stored() == ["sampan IsA boat", "舢舨 AtLocation 港湾", "舢舨 IsA 船只"]


def test_json_lines_as_windows_saves_them(load):
    english = '{"start": "bike", "relation": "IsA", "end": "vehicle"}'
    load(f"{ROW}\n{english}".replace("\n", "\r\n").encode("utf-8-sig"))
    assert stored() == ["bike IsA vehicle", "脚踏车 IsA 车辆"]


def test_only_some_relations_of_the_dump_load_in_english(load):
    rows = [
        f'/a/[]\t/r/{relation}\t/c/en/tow_truck/n\t/c/en/vehicle\t{{"weight": 1}}\n'
        for relation in ("IsA", "RelatedTo")
    ]
    assert load("".join(rows).encode(), "--language", "zh") == "Facts read: 0. New: 0.\n"
    load("".join(rows).encode())
    assert stored() == ["tow truck IsA vehicle"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (f'{ROW}{{"start": "车"}}'.encode(), "Line 2 is neither"),
        (ROW.encode("gbk"), "Line 1 is not UTF-8"),
        (gzip.compress(ROW.encode())[:-9], "cut short"),
        (b"x" * 6_000_000, "longer than"),
    ],
    ids=["empty", "field", "encoding", "truncated", "endless"],
)
def test_a_bad_file_is_explained(load, content, message):
    with pytest.raises(CommandError, match=message):
        load(content)


@given(st.sampled_from([b"", b"/a/[\t/c/zh/", b"\x1f\x8b", ROW.encode()[:20]]), st.binary())
def test_any_bytes_are_read_or_refused(start, rest):
    with suppress(BadFile):
        assert not any(read_edges(io.BytesIO(start + rest), [Pack("zh")]))


def test_a_word_gives_only_its_strongest_facts(load, domain, django_assert_num_queries):
    rows = [
        {"start": "某物", "relation": "IsA", "end": f"类{n}", "weight": n} for n in range(1, 99)
    ]
    load("\n".join(map(json.dumps, rows)).encode())
    with django_assert_num_queries(2):
        facts = open_knowledge(domain).about({"某物"})
    assert [fact.end for fact in facts] == [f"类{98 - n}" for n in range(STRONGEST)]
    assert {fact.origin for fact in facts} == {"conceptnet"}
