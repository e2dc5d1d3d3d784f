"""A second opinion on a yes or no, from a writer that was taught to give one."""

import math
import re
from dataclasses import replace

from wenqu.answering.library import Span
from wenqu.packs import Pack
from wenqu.questions.instructions import Instructions
from wenqu.questions.source import Prompt, Style
from wenqu.reading.odds import probability, softmax
from wenqu.reading.reader import Reading
from wenqu.runtime.cache import model_spec
from wenqu.runtime.t5 import load_t5
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.sentences import sentence_spans

# Sentences that come within so many characters of the answer are read with it.
NEAR = 300
# A reading with lower log-odds than this will not be the answer, so it is not worth the time.
HOPELESS = -3.0
SUREST = 0.999


def verdict_prompt(question: str, text: str, span: Span, pack: Pack) -> Prompt:
    """The same for training and for serving."""
    start, end = span[0] - NEAR, span[1] + NEAR
    near = [(a, b) for a, b in sentence_spans(text, pack) if b > start and a < end] or [span]
    return Prompt(fold(question, pack), text[near[0][0] : near[-1][1]], (0, 0))


def reconsidered(reading: Reading, question: str, text: str, pack: Pack) -> Reading:
    """The two models' odds are pooled. The chance that the text leaves it open is taken off."""
    rules = pack.rules("reading")["verdict"]
    if not (rules["second_opinion"] and reading.polarity and reading.score > HOPELESS):
        return reading
    chances = writers_chances(verdict_prompt(question, text, reading.span, pack), pack)
    sure = min(reading.kind_certainty, SUREST)
    own = max(0, math.log(sure / (1 - sure))) * (1 if reading.polarity == "yes" else -1)
    odds = rules["reader_weight"] * own + math.log(chances["yes"] / chances["no"])
    certainty = probability(abs(odds)) * (1 - chances["none"])
    if odds > 0 and _misses_exception(question, text, reading.span, pack):
        certainty = 0.0
    return replace(reading, kind="yes" if odds > 0 else "no", kind_certainty=certainty)


def _misses_exception(question: str, text: str, span: Span, pack: Pack) -> bool:
    """Both models take "no animals except assistance dogs" to let in any dog."""
    own = (text[a:b] for a, b in sentence_spans(text, pack) if a < span[1] and b > span[0])
    found = re.search(pack.rules("reading")["verdict"]["exception"], fold(" ".join(own), pack))
    return bool(found and set(grams(found[1], pack)) - set(grams(fold(question, pack), pack)))


def is_doubtful(reading: Reading, pack: Pack) -> bool:
    """A wrong yes or no says the opposite of its source, so it needs more certainty than a span."""
    least = pack.rules("reading")["verdict"]["least"]
    return bool(reading.polarity) and reading.kind_certainty < least


def writers_chances(prompt: Prompt, pack: Pack) -> dict[str, float]:
    """Of yes, no and none."""
    model, words = (
        load_t5(model_spec(pack, "writer")),
        pack.rules("writing")["prompting"]["verdicts"],
    )
    first = model.first(Instructions(model.tokenizer, pack).of(prompt, Style.VERDICT).tokens)
    tokens = [model.tokenizer.encode(word).ids[0] for word in words.values()]
    return dict(zip(words, softmax(first[tokens].astype(float)).tolist(), strict=True))
