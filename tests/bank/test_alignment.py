import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.bank.alignment import Alignment
from apps.documents.models import Passage
from wenqu.packs import Pack
from wenqu.parsing import parse_document

DEADLINE = "应当在十五日内办结。"


def passages(text):
    parsed = parse_document(f"# 办法\n\n{text}".encode(), "办法.md").passages
    return [
        Passage(pk=n, text=p.text, heading=p.heading, clause=p.clause)
        for n, p in enumerate(parsed, 1)
    ]


def fate(old, new, evidence):
    before = passages(old)
    home = next(passage for passage in before if evidence in passage.text)
    return Alignment(before, passages(new), Pack("zh")).fate(home, evidence)


def test_a_renumbered_clause_is_the_same():
    found = fate(
        f"第一条 申请{DEADLINE}",
        f"第一条 新增的总则。\n\n第二条 申请{DEADLINE}",
        f"第一条 申请{DEADLINE}",
    )
    assert (found.is_same, found.passage.clause, found.evidence) == (
        True,
        "第二条",
        f"申请{DEADLINE}",
    )


def test_a_change_to_another_sentence_leaves_the_evidence_alone():
    old = f"第一条 申请{DEADLINE}逾期的予以通报。"
    assert fate(old, old.replace("通报", "处分"), f"申请{DEADLINE}").is_same


@pytest.mark.parametrize("changed", ["申请应当在二十日内办结。", f"除涉外事项外，申请{DEADLINE}"])
def test_a_changed_or_qualified_sentence_is_not_the_same(changed):
    found = fate(
        f"第一条 本办法适用于全市。申请{DEADLINE}",
        f"第一条 本办法适用于全市。{changed}",
        f"申请{DEADLINE}",
    )
    assert (found.is_same, found.evidence) == (False, changed)


def test_the_same_sentence_in_another_clause_does_not_count():
    old = f"第一条 居民可以申请登记。{DEADLINE}\n\n第二条 企业可以请求注销。{DEADLINE}"
    found = fate(old, old.replace("十五", "二十", 1).replace("企业", "公司"), DEADLINE)
    assert (found.is_same, found.passage.clause) == (False, "第一条")


def test_a_list_that_grew_has_changed():
    old = "第一条 应当提交下列材料：\n\n（一）身份证。\n\n（二）照片。"
    found = fate(old, f"{old}\n\n（三）户口簿。", "（二）照片。")
    assert not found.is_same
    assert "户口簿" in found.evidence


def test_a_clause_that_is_gone_has_no_successor():
    assert (
        fate(f"第一条 申请{DEADLINE}", "第一条 本办法自公布之日起施行。", DEADLINE).passage is None
    )


CLAUSES = st.lists(st.text("甲乙丙一二 ，。；", min_size=1, max_size=12), min_size=1, max_size=4)


@given(CLAUSES, CLAUSES)
def test_the_new_evidence_is_always_a_part_of_its_passage(old, new):
    before, after = (
        passages(
            "\n\n".join(f"第{n}条 凡{text}" for n, text in zip("一二三四", texts, strict=False))
        )
        for texts in (old, new)
    )
    alignment = Alignment(before, after, Pack("zh"))
    for passage in before:
        found = alignment.fate(passage, passage.text)
        assert found.passage is None or (found.evidence and found.evidence in found.passage.text)
