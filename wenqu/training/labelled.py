"""Every labelled question that may be trained on, in one shape."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wenqu.packs import Pack
from wenqu.training.corpus import Clause, read_corpus, read_rows

LABELS = Path(__file__).parent / "labels"
HELD_OUT_EVERY = 14
# So many characters on either side of an answer are compared with its question.
NEAR = 80
NOWHERE = "nowhere"


@dataclass(frozen=True)
class Labelled:
    """`kind` is one of the reader's, or story, table, none (the clause does not answer) or
    nowhere (no clause of its document does).
    """

    clause: Clause
    kind: str
    formal: str
    chat: str = ""
    span: tuple[int, int] | None = None

    @property
    def wordings(self) -> list[str]:
        return [wording for wording in (self.formal, self.chat) if wording]

    @property
    def answer(self) -> str:
        return self.clause.text[slice(*self.span)] if self.span else ""


@dataclass(frozen=True)
class Shelf:
    """Clauses, grouped into documents by their titles, and questions on some of them."""

    clauses: list[Clause]
    questions: list[Labelled]

    def part(self, held_out: bool) -> "Shelf":
        """Whole documents are kept out of training, to calibrate on."""

        def wanted(clause: Clause) -> bool:
            return (zlib.crc32(clause.title.encode()) % HELD_OUT_EVERY == 0) == held_out

        return Shelf(
            [clause for clause in self.clauses if wanted(clause)],
            [question for question in self.questions if wanted(question.clause)],
        )


def read_shelf(data: Path, language: str) -> Shelf:
    """The laws, codes and tables."""
    pack = Pack(language)
    corpus = read_corpus(data) if pack.rules("training")["sets"]["corpus"] else []
    public = {clause.key: clause for clause in corpus}
    questions = read_sets(data, "domain", pack)
    own = _read_labels((LABELS / language).glob("*.jsonl"), public)
    clauses = [*public.values(), *(question.clause for question in questions), *own.clauses]
    return Shelf(list(dict.fromkeys(clauses)), questions + own.questions)


def read_everyday(language: str, held_out: bool) -> Shelf:
    """Whole leaflets, notices and FAQs, asked about by people who have not read them."""
    name = "calibration.jsonl" if held_out else "training.jsonl"
    return _read_labels((LABELS / language / "everyday").glob(name), {})


def clause_of(row: Mapping[str, Any], public: Mapping[str, Clause]) -> Clause:
    """A row of labels names a public clause by its key, or has its own text."""
    if "clause" in row:
        return public[row["clause"]]
    return Clause(row["title"], row["text"], row.get("heading", ""))


def _read_labels(paths: Iterable[Path], public: Mapping[str, Clause]) -> Shelf:
    clauses, questions = [], []
    for row in (row for path in sorted(paths) for row in read_rows(path)):
        clauses.append(clause := clause_of(row, public))
        for q in row["questions"]:
            span = (q["span"][0], q["span"][1]) if "span" in q else None
            questions.append(Labelled(clause, q["kind"], q["formal"], q.get("chat", ""), span))
    return Shelf(clauses, questions)


def read_sets(data: Path, use: str, pack: Pack) -> list[Labelled]:
    """The public sets that the pack names for that use."""
    return [q for name in pack.rules("training")["sets"][use] for q in read_set(data, name)]


def read_set(data: Path, name: str) -> Iterator[Labelled]:
    for row in read_rows(data / f"{name}.jsonl.gz"):
        # The SQuAD sample has some rows of its dev split, whose articles are measured on.
        if row["id"].startswith(("valid-", "test-")):
            continue
        spans = [(a["start"], a["start"] + len(a["text"])) for a in row["answers"]]
        if spans and "squad" in name:
            spans = [_likeliest_place(row["question"], row["context"], row["answers"][0]["text"])]
        yield Labelled(
            Clause(row["title"], row["context"]),
            row.get("kind", "fact" if spans else "none"),
            row["question"],
            row.get("chat", ""),
            spans[0] if spans else None,
        )


def _likeliest_place(question: str, text: str, answer: str) -> tuple[int, int]:
    """The SQuAD sample marks an answer's first occurrence, which may not be the one meant."""
    asked = set(re.findall(r"\w{4,}", question.lower()))

    def shared(place: re.Match[str]) -> int:
        around = text[max(0, place.start() - NEAR) : place.end() + NEAR]
        return len(asked.intersection(re.findall(r"\w+", around.lower())))

    whole = re.finditer(rf"(?<!\w){re.escape(answer)}(?!\w)", text)
    return max(list(whole) or re.finditer(re.escape(answer), text), key=shared).span()
