"""Writes the examples that `fit_t5_writer` reads: the rows of every style, as tokens."""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from wenqu.answering.verdicts import verdict_prompt
from wenqu.packs import Pack
from wenqu.questions.instructions import Instructions
from wenqu.questions.source import Prompt, Style
from wenqu.reading.question_form import POLAR, possible_kinds
from wenqu.runtime.backbone import ModelSpec, fetch, load_tokenizer
from wenqu.text.normalise import fold
from wenqu.training.corpus import read_rows
from wenqu.training.examples import save_json
from wenqu.training.graph_writing_examples import graph_writing_rows
from wenqu.training.labelled import Labelled, read_sets, read_shelf
from wenqu.training.sentence_rows import sentence_writing_rows
from wenqu.training.writing_examples import Row, question_rows

MEASURED_SET = "reading/xquad-en.test"
# The shelf's questions are few and matter most, so this share of them comes twice.
REPEATED_SHARE = 0.3
# Or having a title would decide whether a question is worded as the open set's are.
TITLED_SHARE = 0.6
NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+)*")


def all_rows(data: Path, pack: Pack) -> list[Row]:
    shelf = read_shelf(data, pack.language).part(held_out=False)
    asked = list(question_rows(shelf, map(_titled, read_sets(data, "open", pack))))
    asked += [row for row in asked if row["set"] == "domain" and random.random() < REPEATED_SHARE]
    rows = [*asked, *graph_writing_rows(data, pack), *sentence_writing_rows(data, pack)]
    rows += verdict_rows(shelf.questions, pack)
    return unmeasured(rows, read_rows(data / f"{MEASURED_SET}.jsonl.gz"))


def verdict_rows(questions: Iterable[Labelled], pack: Pack) -> Iterator[Row]:
    """Of the questions that a passage leaves open, only those that ask for a yes or no."""
    verdicts = pack.rules("writing")["prompting"]["verdicts"]
    for question in (q for q in questions if q.kind in verdicts):
        for wording in question.wordings:
            if question.span or possible_kinds(fold(wording, pack), pack) == POLAR:
                prompt = verdict_prompt(
                    wording, question.clause.text, question.span or (0, 0), pack
                )
                given = {"set": "domain", "style": Style.VERDICT, **vars(prompt)}
                yield given | {"target": verdicts[question.kind]}


def unmeasured(rows: Iterable[Row], measured: Iterable[Row]) -> list[Row]:
    """Without those that show a measured question or passage, however it is spaced or cased."""
    known = {_letters(row[part]) for row in measured for part in ("question", "context")}
    parts = "context", "text", "target"
    return [row for row in rows if all(_letters(row[part]) not in known for part in parts)]


def as_tokens(rows: Iterable[Row], instructions: Instructions) -> Iterator[Row]:
    """Stand-ins are drawn at random, so that none comes to mean anything."""
    for row in rows:
        style, names = Style(row["style"]), instructions.stand_ins
        prompt = Prompt(row["context"], row["text"], (row["span"][0], row["span"][1]))
        given = instructions.of(prompt, style, random.sample(names, len(names)))
        if target := instructions.target(row["target"], given):
            opening = instructions.opening(style)
            tokens = {"source": given.tokens, "target": opening + target, "given": len(opening)}
            yield {"set": f"{row['set']} {style.name.lower()}", **tokens}


def _titled(question: Labelled) -> Labelled:
    """The open set has no titles, so the name that a passage uses most may serve as one."""
    names = Counter(NAME.findall(question.clause.text)).most_common(1)
    if not names or random.random() > TITLED_SHARE:
        return question
    return replace(question, clause=replace(question.clause, title=names[0][0]))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public sets")
    parser.add_argument("examples", type=Path, help="where to write")
    parser.add_argument("--language", default="en")
    parser.add_argument("--backbone", type=Path, help="a copy of the pack's backbone")
    args = parser.parse_args()
    random.seed(0)
    pack = Pack(args.language)
    tokenizer = load_tokenizer(args.backbone or fetch(ModelSpec.of(pack, "writer")))
    rows = all_rows(args.data, pack)
    examples = list(as_tokens(rows, Instructions(tokenizer, pack)))
    save_json(examples, args.examples)
    print(f"Kept {len(examples)} of {len(rows)} rows", file=sys.stderr)
    for name, count in sorted(Counter(row["set"] for row in examples).items()):
        print(f"{name}: {count}", file=sys.stderr)


if __name__ == "__main__":
    main()
