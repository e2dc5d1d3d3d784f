"""The T5 that is trained, against transformers' and against the int8 graphs that are served."""

import json
import random

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from transformers import T5Config, T5ForConditionalGeneration

from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.t5 import T5
from wenqu.training.fit_t5_writer import TARGET_COST, batches_by_length
from wenqu.training.t5_writing_examples import unmeasured
from wenqu.training.tuned_t5 import TunedT5

CHANCE = random.Random(0)
# The first reaches past the farthest relative position.
SOURCES = [CHANCE.choices(range(3, 64), k=size) for size in (150, 9)]
TARGETS, OWNERS = [[5, 6, 7, 1], [5, 6, *range(10, 40), 1], [9]], [0, 1, 0]


@pytest.fixture(scope="module")
def stock():
    torch.manual_seed(0)
    sizes = {"vocab_size": 64, "d_model": 64, "d_kv": 16, "d_ff": 96, "num_layers": 2}
    config = T5Config(
        num_heads=3, feed_forward_proj="gated-gelu", tie_word_embeddings=False, **sizes
    )
    config.decoder_start_token_id = 0
    model = T5ForConditionalGeneration(config).eval()
    model.lm_head.weight = torch.nn.Parameter(torch.randn(64, 64) / 8)
    for name, parameter in model.named_parameters():
        if "relative_attention_bias" in name:
            parameter.data.normal_()
    return model


@pytest.fixture(scope="module")
def backbone(stock, tmp_path_factory):
    folder = tmp_path_factory.mktemp("t5")
    weights = {k: v.clone() for k, v in stock.state_dict().items() if "embed_tokens" not in k}
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(stock.config.to_dict()))
    Tokenizer(Unigram()).save(str(folder / "tokenizer.json"))
    return folder


@torch.no_grad()
def test_an_untrained_adapter_scores_as_transformers_does(stock, backbone):
    found = TunedT5(backbone, 2).eval().log_likelihoods(SOURCES, TARGETS, OWNERS).sum(1)
    for ours, target, owner in zip(found, TARGETS, OWNERS, strict=True):
        loss = stock(torch.tensor([SOURCES[owner]]), labels=torch.tensor([target])).loss
        assert ours.item() == pytest.approx(-loss.item() * len(target), abs=1e-3)


@torch.no_grad()
def test_what_is_served_has_the_adapter_in_it(backbone, tmp_path, monkeypatch):
    monkeypatch.setenv("WENQU_MODELS", str(tmp_path))
    tuned = TunedT5(backbone, 2).eval()
    before = tuned.log_likelihoods(SOURCES[:1], TARGETS, [0] * 3)
    for name, parameter in tuned.named_parameters():
        if name.endswith(".up"):
            parameter.normal_(std=0.1)
    tuned.save_adapter(tmp_path / "adapter")
    after = tuned.log_likelihoods(SOURCES[:1], TARGETS, [0] * 3)
    served = T5(ModelSpec("t5", str(backbone), adapter=tmp_path / "adapter"))
    assert (after - before).abs().max() > 0.5
    for ours, theirs in zip(served.log_likelihoods(SOURCES[0], TARGETS), after, strict=True):
        np.testing.assert_allclose(ours, theirs[: len(ours)], atol=0.15)
    assert served.first(SOURCES[0])[9] == pytest.approx(after[2, 0].item(), abs=0.15)


def test_batches_hold_each_row_once_a_pass_and_keep_to_their_size():
    rows = [
        {"source": [0] * CHANCE.randint(5, 200), "target": [n] * (n % 30 + 1)} for n in range(500)
    ]
    batches = batches_by_length(rows * 2, 2000)
    assert sorted(row["target"][0] for batch in batches for row in batch) == sorted(
        [*range(500)] * 2
    )
    for batch in batches:
        source, target = (max(len(row[part]) for row in batch) for part in ("source", "target"))
        assert len(batch) * (source + TARGET_COST * target) <= 2000


def test_a_measured_question_is_not_trained_on_however_it_is_typed():
    rows = [
        {"context": asked, "text": "Ann", "target": "Ann did."} for asked in ("who won ?", "Who?")
    ]
    assert unmeasured(rows, [{"question": "Who won?", "context": "Ann won."}]) == rows[1:]


@pytest.mark.parametrize("frozen", [0, 1])
def test_frozen_blocks_get_no_gradient_and_the_rest_do(backbone, frozen):
    model = TunedT5(backbone, 2)
    model.freeze_lowest(frozen)
    model.log_likelihoods(SOURCES, TARGETS, OWNERS).sum().backward()
    moved = {name[:15] for name, own in model.named_parameters() if own.grad is not None}
    blocks = {f"{stack}.block.{n}" for stack in ("encoder", "decoder") for n in (0, 1)}
    assert moved == blocks - {f"encoder.block.{n}" for n in range(frozen)}
