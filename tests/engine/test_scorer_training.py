"""What the scorer's recipe does to keep a reader's skill, on the real English backbone."""

from argparse import Namespace
from collections import Counter

import numpy as np
import pytest
import torch
from safetensors import safe_open
from safetensors.numpy import save_file

from wenqu.packs import Pack
from wenqu.reading.windows import Task
from wenqu.runtime.backbone import ModelSpec, fetch
from wenqu.runtime.model import load_model
from wenqu.training import loop
from wenqu.training.blend import blend
from wenqu.training.fit_scorer import Caser, Scorer
from wenqu.training.labelled import NOWHERE, read_everyday

SPEC = ModelSpec.of(Pack("en"), "scorer")
TEXT = (
    "The harbour at Velmar was dredged in 1871. Ferries leave from the north pier every hour, "
    "and a ticket costs four crowns. Dogs travel free, but must stay on deck."
)
ASKED = {"when was the harbour dredged?": "1871", "what does a ticket cost?": "four crowns"}


def cases(title):
    spans = {q: (TEXT.index(a), TEXT.index(a) + len(a)) for q, a in ASKED.items()}
    common = {"task": Task.READ, "text": 0, "negatives": [], "kind": "fact"}
    caser = Caser(load_model(SPEC).tokenizer, [(title, TEXT)], 0, 256)
    return caser([common | {"question": q, "span": span} for q, span in spans.items()])


@pytest.fixture(scope="module")
def tuned():
    model = Scorer(fetch(SPEC))
    model.load_adapter(SPEC.adapter)
    return model.eval()


@torch.no_grad()
def test_int8_stays_near_the_model_that_was_trained(tuned):
    for case in cases("Ferries"):
        served = load_model(SPEC).states(case.window.tokens, case.window.types)
        trained = tuned.states([case.tokens])[0][: len(served)].numpy()
        assert np.linalg.norm(served - trained) < 0.15 * np.linalg.norm(trained)


@torch.no_grad()
def test_only_the_open_set_is_held_to_the_teacher(tuned):
    stock = Scorer(fetch(SPEC)).eval()
    untitled, titled = cases(""), cases("Ferries")
    assert tuned.loss(untitled, stock) > tuned.loss(untitled) + 0.01
    assert abs(tuned.loss(untitled, tuned) - tuned.loss(untitled)) < 1e-4
    assert tuned.loss(titled, stock) == tuned.loss(titled)


def test_each_set_comes_as_often_as_was_asked():
    examples = [(name, number) for name in "abc" for number in range(10)]
    args = Namespace(epochs=2, passes=[("a", "0.25")])
    found = loop.mixed(examples, lambda example: example[0], args, {"a": 3, "b": 1.5})
    assert Counter(name for name, _ in found) == {"a": 5, "b": 30, "c": 20}
    with pytest.raises(SystemExit, match=r"called d\. There are: a, b, c"):
        loop.mixed(examples, lambda e: e[0], Namespace(epochs=1, passes=[("d", "1")]), {})


def test_a_blend_lies_between_its_adapters_and_keeps_their_form(tmp_path):
    old, new, mixed = (tmp_path / name for name in ("old", "new", "mixed"))
    for path, value in ((old, 1), (new, 5)):
        save_file({"up": np.full(2, value, np.float16)}, path, {"rank": "16"})
    blend(old, new, 0.75, mixed)
    with safe_open(mixed, "np") as file:
        up = file.get_tensor("up")
        assert (up.tolist(), up.dtype, file.metadata()) == ([4, 4], np.float16, {"rank": "16"})


def test_no_everyday_document_is_both_trained_and_calibrated_on():
    trained, held = (read_everyday("en", held_out) for held_out in (False, True))
    assert not {c.title for c in trained.clauses} & {c.title for c in held.clauses}
    for shelf in (trained, held):
        assert {bool(q.answer.strip()) != (q.kind == NOWHERE) for q in shelf.questions} == {True}
