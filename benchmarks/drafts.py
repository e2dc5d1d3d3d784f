"""Drafts questions from a domain: coverage, samples to grade, and what drafts add."""

import random
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.answers import ask_all
from benchmarks.evaluation import (
    DOMAINS,
    LANGUAGE,
    library_in,
    library_of,
    options,
    questions_of,
    write_rows,
)
from wenqu.answering.in_memory import MemoryBank, MemoryLibrary
from wenqu.answering.library import Entry, Source
from wenqu.questions.draft import Draft
from wenqu.questions.drafter import Drafter, load_drafter

BATCH = 8
GRADED = 50
# A clause of this many characters is substantive, unless it only says why the document was made,
# when it takes effect or who interprets it.
SUBSTANTIVE, FORMALITY = 30, re.compile("制定本|起施行|负责解释")


def draft_all(
    domain: str, drafter: Drafter, library: MemoryLibrary, sources: Sequence[Source]
) -> list[Draft]:
    began = time.perf_counter()
    batches = (sources[start : start + BATCH] for start in range(0, len(sources), BATCH))
    drafts = [draft for batch in batches for draft in drafter.draft(batch, library)]
    seconds = time.perf_counter() - began
    clauses = {s.id for s in sources if _is_substantive(s)}
    covered = clauses & {draft.source.id for draft in drafts}
    print(
        f"{domain}: {len(drafts)} drafts from {len(sources)} passages in {seconds:.0f} s;", end=" "
    )
    print(f"{len(covered)} of {len(clauses)} substantive clauses have one")
    return drafts


def ask_with(
    drafts: Sequence[Draft], domain: str, library: MemoryLibrary, data: Path, folder: Path
) -> None:
    questions: dict[int, list[str]] = defaultdict(list)
    for draft in drafts:
        questions[draft.source.id] += [draft.question, *draft.similar]
    library.widen(questions)
    ask_all(questions_of(domain, data), library, None, folder / f"{domain}.drafted.jsonl")
    entries = [
        Entry(n, d.question, d.answer, d.similar, d.source, d.highlight)
        for n, d in enumerate(drafts)
    ]
    bank = MemoryBank(entries, folder / f"{domain}.bank", LANGUAGE)
    ask_all(questions_of(domain, data), library, bank, folder / f"{domain}.published.jsonl")


def to_grade(drafts: Sequence[Draft]) -> list[dict[str, Any]]:
    return [
        {
            "document": draft.source.document.name,
            "clause": draft.source.passage.clause,
            "passage": draft.source.passage.text,
            "question": draft.question,
            "answer": draft.answer,
            "confidence": round(draft.confidence, 3),
        }
        for draft in drafts
    ]


def _is_substantive(source: Source) -> bool:
    passage = source.passage
    if FORMALITY.search(passage.text):
        return False
    return bool(passage.clause) and not passage.is_row and len(passage.text) >= SUBSTANTIVE


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("domain", help=f"{', '.join(DOMAINS)}, or a folder of documents")
    parser.add_argument("--language", default=LANGUAGE, help="of such a folder")
    parser.add_argument("--share", type=float, default=1.0, help="of the passages, drawn at random")
    args = parser.parse_args()
    domain, known = Path(args.domain).name, args.domain in DOMAINS
    library = (
        library_of(domain, args.data, args.folder)
        if known
        else library_in(Path(args.domain), args.folder / f"{domain}.index", args.language)
    )
    chance, drafter = random.Random(0), load_drafter(args.language)
    sources = [source for source in library.all if chance.random() < args.share]
    drafts = draft_all(domain, drafter, library, sources)
    unchecked = drafter.unchecked(chance.sample(sources, min(GRADED // 2, len(sources))))
    for name, pool in (("kept", drafts), ("unchecked", unchecked)):
        sample = chance.sample(pool, min(GRADED, len(pool)))
        write_rows(to_grade(sample), args.folder / f"{domain}.{name}.jsonl")
    if known and args.share == 1:
        ask_with(drafts, domain, library, args.data, args.folder)


if __name__ == "__main__":
    main()
