"""How likely the best hit for a foreign question is to be right."""

from collections.abc import Sequence
from statistics import fmean

from wenqu.across.glossary import Gloss
from wenqu.answering.candidates import Features
from wenqu.packs import Pack
from wenqu.reading.odds import log_odds
from wenqu.reading.windows import Task
from wenqu.search.index import Hit
from wenqu.text.normalise import fold, fold_numbers


def signs(gloss: Gloss, hits: Sequence[Hit], text: str, task: Task, pack: Pack) -> Features:
    """`text` is that of the first hit. The scorer is asked the gloss, for want of better."""
    best, folded = hits[0], fold_numbers(fold(text, pack), pack)
    known = [senses for senses in gloss.senses if senses]
    held = sum(any(sense in folded for sense in senses) for senses in known)
    return {
        "meaning": best.meaning,
        "words": best.words,
        "margin": min(1.0, best.score - hits[1].score) if hits[1:] else 0.5,
        "standing_out": best.meaning - fmean(hit.meaning for hit in hits[:6]),
        "score": log_odds(task, gloss.text, text, pack),
        "held": held / max(1, len(gloss.senses)),
        "missing": min(4, len(known) - held),
    }
