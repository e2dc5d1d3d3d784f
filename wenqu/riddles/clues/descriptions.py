"""What is known of a thing, held against what the riddle says of it."""

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.lexicon import grams, load_lexicon
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

SHOWN = 4


class Glosses:
    def __init__(self, puzzle: Puzzle) -> None:
        self._lexicon, self._grams = load_lexicon(puzzle.pack), grams(puzzle.text)

    def __call__(self, word: str) -> Finding:
        weights = self._lexicon.gloss_weights(word)
        shared = sorted(self._grams & weights.keys(), key=lambda gram: (-weights[gram], gram))
        if not shared:
            return Finding()
        pairs = [gram for gram in shared if len(gram) > 1]
        singles = [gram for gram in shared if len(gram) == 1]
        scale = 10 / len(self._grams) ** 0.5
        measures = {
            "characters": scale * sum(weights[gram] for gram in singles),
            "pairs": scale * sum(weights[gram] for gram in pairs),
        }
        shown = [*pairs, *(c for c in singles if c not in "".join(pairs))][:SHOWN]
        evidence = Evidence(Kind.GLOSS, tuple(shown), word, self._lexicon.gloss(word))
        return Finding(measures, (evidence,))


class Facts:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._from_riddle = puzzle.knowledge.about(puzzle.words) if puzzle.knowledge else ()

    def __call__(self, word: str) -> Finding:
        puzzle = self._puzzle
        own = puzzle.knowledge.about([word]) if puzzle.knowledge else ()
        facts = [fact for fact in own if fact.end in puzzle.text or fact.end == puzzle.hint.topic]
        facts += [fact for fact in self._from_riddle if fact.end == word]
        evidence = [Evidence(Kind.FACT, (f.start,), f.end, f.relation) for f in facts[:SHOWN]]
        return Finding({"linked": len(evidence) ** 0.5}, tuple(evidence))
