"""How likely an editor is to publish a draft as it is. `wenqu.training.fit_quality` weighs it."""

import math
import re

from wenqu.answering.candidates import Features, weigh
from wenqu.answering.library import Span
from wenqu.packs import Pack
from wenqu.questions.proposer import Proposal
from wenqu.questions.writer import Written
from wenqu.reading.odds import probability
from wenqu.text.normalise import fold
from wenqu.text.overlap import grams
from wenqu.text.sentences import sentence_spans


def quality(signs: Features, pack: Pack) -> float:
    return probability(weigh(signs, pack.rules("quality")["weights"]))


def signs_of_writing(proposal: Proposal, written: Written, pack: Pack) -> Features:
    """Most bad questions splice unrelated phrases, or leave out what their sentence turns on."""
    passage, (start, end) = proposal.source.passage, proposal.span
    around = [(a, b) for a, b in sentence_spans(passage.text, pack) if a < end and b > start]
    before = passage.text[min((a for a, _ in around), default=start) : start]
    sentence = before + passage.text[end : max((b for _, b in around), default=end)]
    asked = re.sub(pack.rules("writing")["question_word"], " ", fold(written.text, pack))
    texts = asked, sentence, passage.text, proposal.source.context, before
    question, own, whole, above, leading = (_grains(fold(text, pack), pack) for text in texts)
    known = whole | above
    return {
        "fluency": written.score,
        "weakest": written.weakest,
        "chance": math.log(proposal.chance),
        "length": math.log(len(written.text)),
        "invented": len(question - known) / max(1, len(question)),
        "spliced": len(question & whole - own) / max(1, len(question)),
        "keeps_sentence": len(question & own) / max(1, len(own)),
        "keeps_lead": len(question & leading) / len(leading) if leading else 1.0,
        "sentence_length": math.log(1 + len(sentence)),
        "row": float(passage.is_row),
    }


def signs_of_round_trip(proposed: Span, found: Span, confidence: float) -> Features:
    shared = min(proposed[1], found[1]) - max(proposed[0], found[0])
    either = max(proposed[1], found[1]) - min(proposed[0], found[0])
    return {"confidence": confidence, "same_span": shared / either}


def _grains(folded: str, pack: Pack) -> set[str]:
    return {gram for gram in grams(folded, pack) if gram.isalnum()}
