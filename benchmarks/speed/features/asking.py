"""Asking from the bank, the graph and the documents."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from urllib.parse import urlencode

from benchmarks.speed import inputs
from benchmarks.speed.features.domains import Stocked, stocked
from benchmarks.speed.features.table import feature
from benchmarks.speed.questions import SHORT_KINDS, Question
from benchmarks.speed.report import Row, share
from benchmarks.speed.run import Run
from benchmarks.speed.site import Site, short_answer
from benchmarks.speed.timing import Timed, each, median, timed

TABLE = "Asking"

# From a question to its short answer, or to None where the reply is only a page.
Way = Callable[[Site, Question], str | None]


def measure(run: Run) -> Iterator[Row]:
    domains = stocked(run)
    for source, of in {"bank": _of_bank, "graph": _of_graph, "documents": _of_documents}.items():
        unasked = {domain: iter(of(run, domain)) for domain in domains}
        for domain in domains:
            run.site.reply(next(unasked[domain]))
        for name, way in WAYS.items():
            work = partial(_ask, run, way, unasked)
            if source == "documents" or name in ("page", "API", "command"):
                yield feature(TABLE, f"From the {source}", name, work, domains)
    yield feature(TABLE, "`ask --batch`", "command", partial(_batch, run), domains)


def _page(site: Site, question: Question) -> None:
    site.post(f"/d/{question.domain}/", question=question.text)


def _command(site: Site, question: Question) -> str:
    printed = site.installation.output("ask", question.domain, question.text, "--json")
    return short_answer(json.loads(printed))


def _openai(site: Site, question: Question) -> None:
    messages = [{"role": "user", "content": question.text}]
    site.post_json("/v1/chat/completions", {"model": question.domain, "messages": messages})


def _search(site: Site, question: Question) -> None:
    site.get(f"/api/v1/domains/{question.domain}/search?{urlencode({'q': question.text})}")


WAYS: dict[str, Way] = {
    "page": _page,
    "API": Site.answer,
    "command": _command,
    "OpenAI API": _openai,
    "search API": _search,
}


def _ask(run: Run, way: Way, unasked: dict[Stocked, Iterator[Question]], domain: Stocked) -> Timed:
    questions = list(islice(unasked[domain], 1 if way is _command else min(run.size.repeats, 8)))
    times = each(partial(way, run.site), questions)
    pairs = zip(questions, times, strict=True)
    marks = [q.accepts(one.result) for q, one in pairs if one.result is not None]
    note = f"{share(marks)} right" if marks else f"{len(times)} asked"
    return Timed(median(times), f"{domain}; {note}")


def _batch(run: Run, domain: Stocked) -> Timed:
    questions = _of_documents(run, domain)[: 2 * run.size.repeats]
    lines = inputs.lines({"id": n, "question": q.text} for n, q in enumerate(questions))
    done = timed(run.site.installation.output, "ask", domain.slug, "--batch", input=lines)
    answers = (short_answer(json.loads(line)) for line in done.result.splitlines())
    marks = [question.accepts(a) for question, a in zip(questions, answers, strict=True)]
    return Timed(done.seconds, f"{domain}; {share(marks)} right")


def _of_bank(run: Run, domain: Stocked) -> list[Question]:
    pairs = inputs.pairs(run.data, domain.entries)
    return [Question(domain.slug, question, answers=(answer,)) for question, answer in pairs]


def _of_graph(run: Run, domain: Stocked) -> list[Question]:
    rows = inputs.triples(run.data, domain.triples)
    return [Question(domain.slug, row["question"], answers=(row["object"],)) for row in rows]


def _of_documents(run: Run, domain: Stocked) -> list[Question]:
    return [q for q in run.questions if q.domain == domain.slug and q.kind in SHORT_KINDS]
