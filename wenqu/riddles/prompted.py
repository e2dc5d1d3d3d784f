"""The solvers on a riddler that reads a prompt and says how likely each reply is."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from wenqu.packs import Pack
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.prompts import Prompts
from wenqu.riddles.puzzle import Puzzle
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import on_all_cores
from wenqu.runtime.t5 import load_t5
from wenqu.text.terms import stop_words

# So many of the likeliest first tokens are looked through for words that the lexicon lacks.
PROPOSED = 10
REMEMBERED_WORDS = 4096


class PromptedRiddler:
    def __init__(self, pack: Pack) -> None:
        self.model = load_t5(model_spec(pack, "riddler"))
        self.word_tokens = lru_cache(REMEMBERED_WORDS)(self.tokens)

    def read(self, puzzle: Puzzle, words: Sequence[str]) -> "PromptedReading":
        return PromptedReading(puzzle, self)

    def tokens(self, text: str) -> list[int]:
        return list(self.model.tokenizer.encode(text).ids)

    def scores(self, asked: tuple[str, Sequence[Sequence[int]]]) -> list[float]:
        """For a prompt and replies to it, the log-probability of each reply."""
        prompt, replies = asked
        return [
            float(own.sum()) for own in self.model.log_likelihoods(self.tokens(prompt), replies)
        ]


class PromptedReading:
    def __init__(self, puzzle: Puzzle, riddler: PromptedRiddler) -> None:
        self._pack, self._riddler, self._prompts = puzzle.pack, riddler, Prompts(puzzle)
        self._rules = puzzle.pack.rules("riddle_solving")["riddler"]
        self._scores: dict[tuple[str, str], float] = {}

    def judge(self, words: Sequence[str]) -> None:
        """Must come before `likelihood` or `compared` is asked about these words."""
        words, riddler, prompts = sorted(set(words)), self._riddler, self._prompts
        replies = [*map(riddler.word_tokens, words)]
        asked = {
            "likelihood": prompts.asked(),
            "forwards": prompts.compared(words),
            "backwards": prompts.compared(words, backwards=True),
        }
        found = on_all_cores(riddler.scores, [(prompt, replies) for prompt in asked.values()])
        for view, scores in zip(asked, found, strict=True):
            self._scores |= {(view, word): own for word, own in zip(words, scores, strict=True)}

    def likelihood(self, word: str) -> Finding:
        return Finding({"score": self._scores["likelihood", word]})

    def compared(self, word: str) -> Finding:
        """Listed both ways round, because the model favours some places in a list."""
        both = self._scores["forwards", word] + self._scores["backwards", word]
        return Finding({"score": both / 2})

    def judged(self, word: str) -> Finding:
        """A pass for each word."""
        prompt = self._prompts.judged(word, load_lexicon(self._pack).gloss(word))
        verdict = self._riddler.word_tokens(self._rules["verdict"])[:1]
        return Finding({"score": self._riddler.scores((prompt, [verdict]))[0]})

    def opening(self, word: str) -> Finding:
        """The likelihood of its first token, which one pass gives for every word."""
        first, *rest = self._riddler.word_tokens(word)
        score = float(self._openings[first])
        return Finding({"whole": score} if len(rest) == 1 else {"part": score, "more": len(rest)})

    def proposals(self) -> list[str]:
        likeliest = np.argsort(-self._openings, kind="stable")[:PROPOSED].tolist()
        pieces = (self._riddler.model.tokenizer.id_to_token(number) or "" for number in likeliest)
        whole = (re.fullmatch(self._rules["whole_word"], piece) for piece in pieces)
        return [found[1] for found in whole if found and found[1] not in stop_words(self._pack)]

    @cached_property
    def _openings(self) -> np.ndarray:
        return self._riddler.model.first(self._riddler.tokens(self._prompts.asked()))
