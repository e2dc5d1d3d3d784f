"""Measures bridging, the unit check and respelling on the documents kept out of training."""

import random
import re
from collections import Counter, defaultdict

from benchmarks.evaluation import LANGUAGE, options
from wenqu.answering.finding import folded_text, search
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.respelling import respelt, sound
from wenqu.answering.scope import Scope
from wenqu.knowledge import starter_knowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import ParsedDocument, Passage
from wenqu.reading.quantities import has_wrong_unit
from wenqu.text.normalise import fold
from wenqu.text.terms import words
from wenqu.training.corpus import CAPTION_END
from wenqu.training.labelled import Labelled, read_shelf

PACK = Pack(LANGUAGE)
COMMON_CHARACTERS = 1500


def mistyped(question: str, passage: str, alike: dict[str, list[str]]) -> str | None:
    """One character of a word that both have gives way to a common one of the same sound."""
    shared = [
        w for w in words(question, PACK) if re.fullmatch("[\u4e00-\u9fff]{2,}", w) and w in passage
    ]
    if not shared:
        return None
    word = random.choice(shared)
    place = question.index(word) + random.randrange(len(word))
    others = [other for other in alike[sound(question[place])] if other != question[place]]
    return question[:place] + random.choice(others) + question[place + 1 :] if others else None


def outcomes(
    question: Labelled, library: MemoryLibrary, alike: dict[str, list[str]]
) -> dict[str, bool]:
    everywhere = frozenset(document.id for document in library.documents)

    def ask(text: str, with_facts: bool = True) -> tuple[list[str], str]:
        scope = Scope(everywhere, frozenset(), frozenset(), text, ())
        found, links = search(scope, library, PACK, starter_knowledge(PACK) if with_facts else None)
        texts, known = [folded_text(s, PACK) for _, s in found], [link.word for link in links]
        return [s.passage.text for _, s in found], respelt(text, texts, known, PACK)

    asked, wanted = fold(question.wordings[-1], PACK), question.clause.text
    (plain, _), (bridged, mended) = ask(asked, with_facts=False), ask(asked)
    result = {"a right spelling is changed": mended != asked}
    for depth in (1, 4):
        result[f"found in {depth}, no facts"] = wanted in plain[:depth]
        result[f"found in {depth}, facts"] = wanted in bridged[:depth]
    if slipped := mistyped(asked, fold(wanted, PACK), alike):
        result["a slip is mended"] = ask(slipped)[1] == asked
    return result


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--questions", type=int, default=500)
    args = parser.parse_args()
    random.seed(0)
    shelf = read_shelf(args.data, LANGUAGE).part(held_out=True)
    passages, by_sound = defaultdict(list), defaultdict(list)
    for clause in shelf.clauses:
        passages[clause.title].append(Passage(clause.text, is_row=CAPTION_END in clause.text))
    for character, _ in Counter("".join(c.text for c in shelf.clauses)).most_common(
        COMMON_CHARACTERS
    ):
        by_sound[sound(character)].append(character)
    parsed = {title: ParsedDocument(title, tuple(own)) for title, own in passages.items()}
    held_out = MemoryLibrary(parsed, args.folder / "held-out.index", LANGUAGE)
    answerable = [question for question in shelf.questions if question.span]
    tally = defaultdict(list)
    tally["a right answer's unit is refused"] = [
        has_wrong_unit(fold(wording, PACK), fold(question.answer, PACK), PACK)
        for question in answerable
        if question.kind not in ("yes", "no")
        for wording in question.wordings
    ]
    for each in random.sample(answerable, args.questions):
        for name, outcome in outcomes(each, held_out, by_sound).items():
            tally[name].append(outcome)
    for name, all_ in tally.items():
        print(f"{name}: {sum(all_)} of {len(all_)} ({sum(all_) / len(all_):.1%})")
