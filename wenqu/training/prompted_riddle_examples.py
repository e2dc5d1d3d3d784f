"""The cases that `fit_prompted_riddler` trains on, already worded as prompts.

python -m wenqu.training.prompted_riddle_examples DATA WORK
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from wenqu.packs import Pack
from wenqu.riddles.forms import forms, plain
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.prompts import Prompts
from wenqu.riddles.puzzle import Puzzle
from wenqu.text.terms import stems
from wenqu.training.corpus import read_rows
from wenqu.training.examples import save_json
from wenqu.training.riddle_examples import Row, is_held_out, options, read_riddles

Case = dict[str, Any]

PACK = Pack("en")
RULES = PACK.rules("riddle_solving")["riddler"]
CANDIDATES, OWN_CHOICES, LONGEST_CHOICE = 6, 3, 18
# A wrong choice that is offered against more answers than this is filler, and could be learned.
MOST_OFFERS = 4
# In one epoch: riddles with one answer, and riddles made from descriptions and from ConceptNet.
MOST_ALIKE, FROM_LEXICON, FROM_FACTS = 8, 900, 250
GLOSSED, HINTED, CLUES = 0.8, 0.5, 3
MADE = "What is described?"  # ends a riddle that was made from a description


@cache
def thing(word: str) -> str:
    """What the forms and the names of one answer share."""
    return " ".join(stems(forms(load_lexicon(PACK).usual_name(word), PACK)[-1], PACK))


def split(data: Path) -> tuple[list[Row], list[Row]]:
    """The riddles to train on, and those whose answers are held out."""
    rows = read_riddles(data, "choice-en-birdqa.train", PACK)
    held = [row for row in rows if is_held_out(thing(row.answer))]
    trained = [row for row in rows if not is_held_out(thing(row.answer))]
    return trained, [row for row in held if len({row.answer, *row.others}) == CANDIDATES - 1]


def without_filler(rows: Sequence[Row]) -> list[Row]:
    offers = defaultdict(set)
    for row in rows:
        for word in row.others:
            offers[word].add(thing(row.answer))
    kept = {w for w, own in offers.items() if len(own) <= MOST_OFFERS and len(w) <= LONGEST_CHOICE}
    return [replace(row, others=[word for word in row.others if word in kept]) for row in rows]


def case(row: Row, words: Sequence[str], glossed: bool = True) -> Case:
    """The first word is the answer. A description loses any clue that the riddle was made of."""
    prompts, lexicon = Prompts(Puzzle.read(row.riddle, row.hint, PACK)), load_lexicon(PACK)
    glosses = [lexicon.gloss(word) if glossed else "" for word in words]
    if row.riddle.endswith(MADE):
        unused = [[c for c in gloss.split(", ") if c not in row.riddle] for gloss in glosses]
        glosses = [", ".join(clues[: len(unused[0])]) for clues in unused]
    return {
        "words": words,
        "likelihood": prompts.asked(),
        "compared": prompts.compared(words),
        "judged": [prompts.judged(*pair) for pair in zip(words, glosses, strict=True)],
    }


def cases(rows: Sequence[Row]) -> Iterator[Case]:
    """Wrong choices are topped up with other riddles' answers, each with a rival of its own. So
    neither having been an answer nor resembling the other choices marks the right one."""
    for row in rows:
        drawn = [row.answer, *random.sample(row.others, min(len(row.others), OWN_CHOICES))]
        for other in random.sample(rows, 2 * CANDIDATES):
            drawn += [other.answer, *random.sample(other.others, min(len(other.others), 1))]
        distinct: dict[str, str] = {}
        for word in drawn:
            distinct.setdefault(thing(word), word)
        yield case(row, [*distinct.values()][:CANDIDATES], random.random() < GLOSSED)


def evened(rows: Sequence[Row]) -> list[Row]:
    by_answer = defaultdict(list)
    for row in random.sample(rows, len(rows)):
        by_answer[thing(row.answer)].append(row)
    return [row for own in by_answer.values() for row in own[:MOST_ALIKE]]


def from_lexicon() -> list[Row]:
    """A few clues of each description, against things of the same kind."""
    lexicon, rows = load_lexicon(PACK), []
    kinds = {word: min(lexicon.kinds(word)) for word in lexicon.things}
    for word in random.sample(lexicon.things, FROM_LEXICON):
        clues, kind = lexicon.gloss(word).split(", "), kinds[word]
        told = random.sample(clues, min(CLUES, max(2, len(clues) - 1), len(clues)))
        hint = RULES["topics"][kind] if random.random() < HINTED else ""
        alike = [other for other, own in kinds.items() if own == kind]
        rows.append(Row(f"{', '.join(told)}. {MADE}", hint, word, random.sample(alike, 3)))
    return rows


def fact_clues(data: Path) -> dict[str, dict[str, list[str]]]:
    """For each thing of which ConceptNet says enough, its clues by relation."""
    clues: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for fact in read_rows(data / "conceptnet" / "en.jsonl.gz"):
        start, wording = plain(fact["start"], PACK), RULES["facts"].get(fact["relation"])
        if wording and " " not in start and start not in fact["end"]:
            clues[start][fact["relation"]].append(wording.format(fact["end"]))
    return {start: own for start, own in clues.items() if len(own) > CLUES}


def from_facts(clues: dict[str, dict[str, list[str]]]) -> Iterator[Row]:
    for word in random.sample(sorted(clues), FROM_FACTS):
        relations = random.sample(sorted(clues[word]), CLUES + 1)
        yield Row(" ".join(random.choice(clues[word][r]) for r in relations), "", word)


def main() -> None:
    parser = options("Write the prompted riddler's examples.")
    parser.add_argument("--epochs", type=int, default=6, help="each draws its own wrong choices")
    args = parser.parse_args()
    random.seed(0)
    (trained, held), clues = split(args.data), fact_clues(args.data)
    rows = without_filler(trained)
    epochs = [
        [*cases(evened(rows)), *cases(from_lexicon()), *cases([*from_facts(clues)])]
        for _ in range(args.epochs)
    ]
    scored = {
        "held": [case(row, [row.answer, *row.others]) for row in held],
        "unglossed": [case(row, [row.answer, *row.others], glossed=False) for row in held],
        "unread": [case(replace(row, riddle="?"), [row.answer, *row.others]) for row in held],
    }
    args.work.mkdir(parents=True, exist_ok=True)
    examples = {"verdict": RULES["verdict"], "epochs": epochs, "scored": scored}
    save_json(examples, args.work / "riddler.json.gz")


if __name__ == "__main__":
    main()
