"""The int8 models against the same weights in torch."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt, Writer
from wenqu.reading.odds import probability
from wenqu.reading.windows import Task, windows
from wenqu.runtime.backbone import ModelSpec, fetch
from wenqu.runtime.cache import ModelUnavailable, prepared
from wenqu.runtime.model import load_model
from wenqu.text.normalise import fold
from wenqu.training import fit_scorer, fit_writer
from wenqu.training.tuned_bert import Tokens

TEXT = "渡船船员证书的有效期为五年。渡船超载的，由海事管理机构处二千元罚款。"
ASKED = {
    "船员证书有效期多久？": "五年",
    "谁处罚超载的渡船？": "海事管理机构",
    "超载罚多少？": "二千元",
}
PROMPTS = [
    Prompt("渡船办法", TEXT, (TEXT.index(a), TEXT.index(a) + len(a))) for a in ASKED.values()
]


def trained(kind, spec):
    model = kind(fetch(spec))
    model.load_adapter(spec.adapter)
    return model.eval()


@torch.inference_mode()
def test_the_scorer_agrees_with_the_model_that_was_trained(pack):
    spec = ModelSpec.of(pack, "scorer")
    served, original = load_model(spec), trained(fit_scorer.Scorer, spec)
    for question in [*ASKED, "木星有多大？"]:
        (window,) = windows(served.tokenizer, Task.READ, fold(question, pack), "", fold(TEXT, pack))
        ours = served.states(window.tokens, window.types)
        theirs = original.states([Tokens(window.tokens, window.types)])[0][: len(ours)]
        score = original.head["score"](theirs[0])[Task.READ].item()
        served_score = served.head("score", ours[0])[Task.READ]
        assert probability(served_score) == pytest.approx(probability(score), abs=0.15)
        spans = original.head["span"](theirs).numpy()
        assert np.corrcoef(served.head("span", ours).ravel(), spans.ravel())[0, 1] > 0.97
        if question in ASKED:
            assert (served.head("span", ours).argmax(0) == spans.argmax(0)).all()


@torch.inference_mode()
def test_cached_beam_search_scores_a_question_as_training_does(pack, monkeypatch):
    spec = ModelSpec.of(pack, "writer")
    original, batcher = (
        trained(fit_writer.Writer, spec),
        fit_writer.Batcher(load_model(spec).tokenizer),
    )
    monkeypatch.setattr(fit_writer, "SMOOTHING", 0)
    styles = {Style.FORMAL: 4, Style.CHAT: 2}
    for writer, within in ((Writer(pack, "cpu"), 0.001), (Writer(pack), 0.15)):
        for prompt, written in zip(PROMPTS, writer.write_all(PROMPTS, styles), strict=True):
            for style, (best, *_) in written.items():
                row = {"context": prompt.context, "text": fold(TEXT, pack), "span": prompt.span}
                row |= {"set": "domain", "style": style, "target": fold(best.text, pack)}
                assert best.score == pytest.approx(
                    -original.loss(batcher([row])).item(), abs=within
                )


def test_serving_never_imports_torch():
    script = (
        "import sys; from wenqu.answering.bot import Bot; from wenqu.packs import Pack;"
        "from wenqu.reading.reader import Reader; Reader(Pack('zh')).read('谁', '', '船员');"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_model_that_cannot_be_prepared_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("WENQU_MODELS", str(tmp_path / "models"))
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(ModelUnavailable, match="only BERT, RoBERTa and T5"):
        prepared(ModelSpec("other", str(tmp_path)))
