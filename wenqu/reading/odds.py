"""The scorer's verdict on a pair of short texts, and the arithmetic of odds."""

import math

import numpy as np

from wenqu.packs import Pack
from wenqu.reading.windows import Task, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import load_model
from wenqu.text.normalise import fold


def log_odds(task: Task, question: str, text: str, pack: Pack, context: str = "") -> float:
    """That `text` is what the task looks for, given `question`."""
    model = load_model(model_spec(pack, "scorer"))
    asked, above, folded = (fold(part, pack) for part in (question, context, text))
    window = windows(model.tokenizer, task, asked, above, folded)[0]
    return float(model.head("score", model.states(window.tokens, window.types)[0])[task])


def probability(odds: float) -> float:
    """From log-odds."""
    return (1 + math.tanh(odds / 2)) / 2


def softmax(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
