import json

import pytest
from django.urls import reverse

from apps.bank.actions.edit import Change, add, edit, publish_unreviewed
from apps.bank.actions.generate import generate, start_generation
from apps.bank.models import Doubt, Origin, Status
from apps.bank.question_rows import reply_to
from apps.graph.actions.entities import merge
from apps.graph.actions.query import draft_from_query
from apps.graph.actions.templates import known_templates, learn, pin
from apps.graph.actions.triples import add_triple, change_triple, delete_triples, save_triples
from apps.graph.stored_forms import dump_form, load_form
from apps.jobs.running import run_job
from wenqu.graph.asking.query import read_query
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

DOCTORS = "SELECT ?x WHERE { ?x <籍贯> <石桥镇> . ?x <职业> <医生> }"


def generated(domain):
    job = start_generation(domain, background=False)
    run_job(job.pk, generate)
    job.refresh_from_db()
    assert job.state == "done", job.message
    return job.result["drafts"]


@pytest.fixture
def people(domain, editor):
    save_triples(domain, [Triple("林望海", "籍贯", "石桥镇"), Triple("周定邦", "籍贯", "白沙镇")])
    pin(domain, "籍贯", "<SUB>是哪里人？", editor.user)
    generated(domain)
    return domain


def questions(domain):
    return set(domain.entries.filter(origin=Origin.TRIPLE).values_list("question", flat=True))


def test_both_kinds_are_drafted_once(graph):
    assert generated(graph) == graph.entries.count()
    assert {entry.origin for entry in graph.entries.all()} == {Origin.TRIPLE, Origin.SUBGRAPH}
    assert not graph.entries.published().exists()
    assert generated(graph) == 0


def test_a_job_goes_on_where_its_turn_ended(graph):
    job = start_generation(graph, background=False)
    run_job(job.pk, lambda run: generate(run, seconds=0))
    job.refresh_from_db()
    assert job.state == "queued"
    assert 0 < job.done < job.total
    run_job(job.pk, generate)
    job.refresh_from_db()
    assert (job.state, job.result["drafts"]) == ("done", graph.entries.count())


def test_a_pinned_template_rewords_only_untouched_drafts(people, editor):
    kept = people.entries.get(question="林望海是哪里人？")
    edit(people, kept.pk, kept.revision, Change(status=Status.PUBLISHED), editor.user)
    pin(people, "籍贯", "<SUB>的老家在哪里？", editor.user)
    generated(people)
    assert questions(people) == {"林望海是哪里人？", "周定邦的老家在哪里？"}


def test_an_editors_correction_words_the_next_run(people, editor):
    entry = people.entries.get(question="林望海是哪里人？")
    change = Change(question="林望海的籍贯在哪里？", status=Status.PUBLISHED)
    edit(people, entry.pk, entry.revision, change, editor.user)
    editor.post(reverse("graph-template", args=["library"]) + "?name=籍贯", {"unpin": ""})
    generated(people)
    assert "周定邦的籍贯在哪里？" in questions(people)


def test_a_template_is_learned_from_an_entry_written_by_hand(graph, editor):
    change = Change(question="谁创办了南溟大学？", answer="林望海先生。", status=Status.PUBLISHED)
    add(graph, change, editor.user)
    learn(graph)
    assert known_templates(graph).learned == {"创办人": "谁创办了<SUB>？"}


def test_a_changed_triple_sends_only_its_entry_back(people, editor):
    publish_unreviewed(people)
    row = people.triples.get(subject="林望海")
    change_triple(people, row.pk, Triple("林望海", "籍贯", "海棠市"), editor.user)
    entry = people.entries.get(question="林望海是哪里人？")
    assert (entry.status, entry.doubt) == (Status.DRAFT, Doubt.CHANGED)
    assert (entry.former_evidence, entry.evidence) == (
        "林望海｜籍贯｜石桥镇",
        "林望海｜籍贯｜海棠市",
    )
    assert people.entries.get(question="周定邦是哪里人？").status == Status.PUBLISHED
    generated(people)
    assert "海棠市" in people.entries.get(question="林望海是哪里人？", doubt="").answer


def test_an_entry_follows_its_subject_through_a_renaming(people, editor):
    merge(people, "林望海", "林望洋", editor.user)
    entry = people.entries.get(question="林望海是哪里人？")
    assert entry.evidence == "林望洋｜籍贯｜石桥镇"
    delete_triples(people, people.triples.filter(subject="林望洋"))
    entry.refresh_from_db()
    assert entry.doubt == Doubt.DELETED


def test_a_new_triple_matters_only_if_it_changes_a_querys_answer(graph, editor):
    entry = draft_from_query(graph, DOCTORS).entry
    assert "许念慈" in entry.answer
    publish_unreviewed(graph)
    add_triple(graph, Triple("何静", "职业", "医生"), editor.user)
    assert graph.entries.get().status == Status.PUBLISHED
    add_triple(graph, Triple("何静", "籍贯", "石桥镇"), editor.user)
    assert graph.entries.get().doubt == Doubt.CHANGED


@pytest.mark.parametrize(
    "query",
    [
        DOCTORS,
        "SELECT (COUNT(?x) AS ?n) WHERE { {?x <a> <b>} UNION {?x <c> ?y} MINUS {?x <d> <e>} }",
        "SELECT ?x WHERE { VALUES ?x {<a> <b>} ?x <c> ?y FILTER(?y > 3) } ORDER BY ?y LIMIT 2",
    ],
)
def test_a_stored_form_is_the_same_form(query):
    form = read_query(query, Pack("zh"))
    assert load_form(json.loads(json.dumps(dump_form(form)))).key == form.key


def test_write_questions_takes_triples_and_logical_forms():
    def reply(**row):
        return reply_to(json.dumps({"id": 1, **row}).encode(), "zh")

    assert "林望海" in reply(subject="林望海", relation="籍贯", object="石桥镇")["question"]
    assert "石桥镇" in reply(logical_form=DOCTORS)["question"]
    assert "error" in reply(logical_form="SELECT")
