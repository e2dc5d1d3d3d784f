"""Processes share a model's weights, and a process its tokenizers."""

import shutil

import numpy as np
import psutil
import pytest

from tests.servers.tiny_model import SIZE, tiny_encoder
from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import MAPPED, model_spec, prepared
from wenqu.runtime.model import Model, load_model


@pytest.mark.parametrize("role", ["scorer", "encoder"])
def test_mapped_weights_give_the_same_results_and_are_not_copied(role, tmp_path):
    spec, tokens = model_spec(Pack("zh"), role), range(200, 240)
    folder = prepared(spec).resolve()
    for file in filter(lambda path: path.name != MAPPED, folder.iterdir()):
        (tmp_path / file.name).symlink_to(file)
    mapped, plain = load_model(spec), Model(tmp_path)
    assert np.array_equal(mapped.states(tokens), plain.states(tokens))
    assert mapped.tokenizer is plain.tokenizer
    [weights] = [m for m in psutil.Process().memory_maps() if m.path.startswith(f"{folder}/")]
    assert weights.size > 0.9 * (folder / "model.onnx").stat().st_size
    assert weights.anonymous == 0


def test_a_cache_that_cannot_be_written_still_serves(tmp_path, monkeypatch):
    spec = ModelSpec("tiny", str(tiny_encoder(tmp_path / "tiny", "渡船")))
    monkeypatch.setenv("WENQU_MODELS", str(tmp_path / "models"))
    built = prepared(spec)
    kept = tmp_path / "kept" / built.name
    shutil.copytree(built, kept, ignore=shutil.ignore_patterns(MAPPED))
    # Unlike permissions, this stops root too.
    (kept / f"{MAPPED}.draft").touch()
    monkeypatch.setenv("WENQU_MODELS", str(kept.parent))
    assert Model(prepared(spec)).states([1, 2]).shape == (2, SIZE)
    assert not (kept / MAPPED).exists()
