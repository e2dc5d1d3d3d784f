"""The solvers together: routed by the type of riddle, and weighed as training found best."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from wenqu.knowledge.facts import Knowledge
from wenqu.knowledge.starter import starter_knowledge
from wenqu.packs import Pack, languages
from wenqu.riddles.forms import plain
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.panel import ON_ENCODER, Models, Panel, solvers_of
from wenqu.riddles.puzzle import MAX_ANSWER, MAX_CHOICES, BadRiddle, Puzzle
from wenqu.riddles.seen import digest, seen_digests
from wenqu.riddles.shortlist import pool, sift
from wenqu.riddles.solution import Candidate, Solution
from wenqu.riddles.weighing import FILE, load_scales
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import model_spec

REMEMBERED_VECTORS = 4096


class Solver:
    """Loads its models when it first has to solve. Bad input raises BadRiddle.

    `knowledge` is any store of facts; without one, the pack's own are used.
    """

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @property
    def specs(self) -> list[ModelSpec]:
        """The models that it needs."""
        roles = ["riddler", "encoder"] if ON_ENCODER.keys() & solvers_of(self.pack) else ["riddler"]
        return [model_spec(self.pack, role) for role in roles]

    @cached_property
    def models(self) -> Models:
        # Imported here, so that a process that solves nothing never loads ONNX Runtime.
        from wenqu.riddles.prompted import PromptedRiddler
        from wenqu.riddles.riddler import Riddler
        from wenqu.search.encoder import Encoder

        encode = lru_cache(REMEMBERED_VECTORS)(Encoder(self.pack).encode)
        if self.pack.rules("riddle_solving")["riddler"]["reading"] == "prompted":
            return Models(PromptedRiddler(self.pack), encode)
        return Models(Riddler(model_spec(self.pack, "riddler")), encode)

    def read(self, riddle: str, hint: str, knowledge: Knowledge | None = None) -> Puzzle:
        return Puzzle.read(riddle, hint, self.pack, knowledge or starter_knowledge(self.pack))

    def choose(
        self, riddle: str, hint: str, choices: Sequence[str], knowledge: Knowledge | None = None
    ) -> Solution:
        """Ranks every distinct choice. Their order changes nothing but `choice`."""
        if not 0 < len(choices) <= MAX_CHOICES:
            raise BadRiddle(f"A riddle has 1 to {MAX_CHOICES} choices.")
        if not all(map(_can_be_answer, choices)):
            raise BadRiddle(f"A choice has 1 to {MAX_ANSWER} characters.")
        puzzle = self.read(riddle, hint, knowledge)
        words = {choice: self._word(choice) for choice in sorted(choices)}
        ranked, sure = self._rank(Panel(puzzle, self.models, [*words.values()]), words, "choosing")
        return Solution(tuple(ranked), sure, choices.index(ranked[0].answer))

    def guess(
        self,
        riddle: str,
        hint: str = "",
        extra_candidates: Iterable[str] = (),
        count: int = 5,
        knowledge: Knowledge | None = None,
    ) -> Solution:
        """The best `count` of the lexicon and the extra candidates; none if none fits the hint."""
        panel = Panel(self.read(riddle, hint, knowledge), self.models)
        usual = load_lexicon(self.pack).usual_name
        extra = {usual(self._word(w)): w for w in sorted(filter(_can_be_answer, extra_candidates))}
        scale = load_scales(self.pack)["sifting"][panel.puzzle.route]
        words = sift(panel, [*pool(panel), *extra], scale, count)
        if not words:
            return Solution((), sure=False)
        ranked, sure = self._rank(panel, {extra.get(w, w): w for w in words}, "guessing")
        return Solution(tuple(ranked[:count]), sure)

    def has_seen(self, riddle: str) -> bool:
        """Whether it was fitted on this riddle, whatever the script or punctuation."""
        return digest(riddle, self.pack) in seen_digests(self.pack)

    def _word(self, answer: str) -> str:
        return plain(answer, self.pack) or "?"

    def _rank(
        self, panel: Panel, words: Mapping[str, str], stage: str
    ) -> tuple[list[Candidate], bool]:
        scale = load_scales(self.pack)[stage][panel.puzzle.route]
        ranked = scale.rank([*words], panel.examine([*words.values()]))
        return ranked, ranked[0].probability >= scale.sure


def _can_be_answer(text: str) -> bool:
    return bool(text.strip()) and len(text) <= MAX_ANSWER


def riddle_languages() -> list[str]:
    """Those whose packs have a solver."""
    return [code for code in languages() if (Pack(code).folder / FILE).exists()]


@cache
def load_solver(language: str) -> Solver:
    return Solver(Pack(language))
