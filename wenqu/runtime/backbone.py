"""A model from the hub with one of a pack's adapters merged in, as plain arrays."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import ByteLevel

from wenqu.packs import Pack

Weights = dict[str, np.ndarray]

TOKENIZER = "tokenizer.json"
FILES = ["config.json", TOKENIZER, "model.safetensors"]
HEAD = "head."
POSITIONS = "embeddings.position_embeddings.weight"
# Ends the name of the row scales of an adapter's int8 tensor.
SCALES = ".scales"
# Ends the name of how large each of a layer's inputs was seen to grow.
RANGES = ".ranges"


@dataclass(frozen=True)
class ModelSpec:
    """`backbone` is a name on the hub or a folder."""

    name: str
    backbone: str
    revision: str | None = None
    adapter: Path | None = None
    # A pattern for the pieces of a Unigram vocabulary that the language needs; empty for all.
    pieces: str = ""
    # A model with the same vocabulary, for a backbone that has no tokenizer file.
    tokenizer: "ModelSpec | None" = None

    @classmethod
    def of(cls, pack: Pack, role: str) -> "ModelSpec":
        """An entry with `same_as = "zh.encoder"` is that pack's model."""
        entry = pack.rules("models")[role]
        if "same_as" in entry:
            language, _, role = entry["same_as"].partition(".")
            return cls.of(Pack(language), role)
        adapter = pack.folder / f"{role}.safetensors" if entry.get("adapter", True) else None
        name, pieces = f"{pack.language}-{role}", entry.get("pieces", "")
        tokenizer = cls(name, **entry["tokenizer"]) if "tokenizer" in entry else None
        return cls(name, entry["backbone"], entry["revision"], adapter, pieces, tokenizer)


def cache_folder() -> Path:
    return Path(os.environ.get("WENQU_MODELS") or user_cache_path("wenqu") / "models").absolute()


def carried_backbone(spec: ModelSpec) -> Path:
    """Where a bundle puts it."""
    return cache_folder() / f"{spec.backbone.replace('/', '--')}@{spec.revision}"


def fetch(spec: ModelSpec) -> Path:
    return _fetch(spec, [file for file in FILES if file != TOKENIZER or not spec.tokenizer])


def fetch_tokenizer(spec: ModelSpec) -> Path:
    return _fetch(spec.tokenizer or spec, [TOKENIZER])


def _fetch(spec: ModelSpec, files: Iterable[str]) -> Path:
    for folder in (Path(spec.backbone), carried_backbone(spec)):
        if folder.is_dir():
            return folder
    from huggingface_hub import hf_hub_download

    try:
        # File by file: a snapshot needs more of a mirror, and offline is given even if incomplete.
        paths = [hf_hub_download(spec.backbone, file, revision=spec.revision) for file in files]
    except Exception as error:
        # The client lets through the errors of whichever HTTP library it uses.
        raise OSError(f"the download failed: {error}") from error
    return Path(paths[-1]).parent


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_text("utf-8"))
    if (kind := config.get("model_type")) not in ("bert", "roberta", "t5"):
        raise ValueError(f"it is a {kind} model, and only BERT, RoBERTa and T5 are supported")
    return config


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if isinstance(tokenizer.pre_tokenizer, ByteLevel):
        # Or a word would be another token at the start of a text than within one.
        tokenizer.pre_tokenizer = ByteLevel(add_prefix_space=True)
        tokenizer.post_processor.add_prefix_space = True
    tokenizer.encode_special_tokens = True  # a "[SEP]" that someone types is only text
    return tokenizer


def merged_weights(folder: Path, adapter: Path | None) -> Weights:
    """An adapter holds LoRA pairs `X.down` and `X.up` to add to `X.weight`, and whole tensors.

    Layers above the last that it tunes are left out.
    """
    weights = {_modern(k): v for k, v in load_file(folder / "model.safetensors").items()}
    if read_config(folder)["model_type"] == "roberta":
        # RoBERTa is BERT, but that it counts positions from 2.
        weights[POSITIONS] = weights[POSITIONS][2:]
    tuned = read_adapter(adapter) if adapter else {}
    for name, value in tuned.items():
        layer, _, part = name.rpartition(".")
        if part == "down":
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + tuned[f"{layer}.up"] @ value
        elif part != "up":
            weights[name] = value
    depth = layer_count(tuned) or layer_count(weights)
    return {
        name: value.astype(np.float32, copy=False)
        for name, value in weights.items()
        if layer_count([name]) <= depth
    }


def layer_count(names: Iterable[str]) -> int:
    """Of a BERT with these weights."""
    found = (re.match(r"encoder\.layer\.(\d+)", name) for name in names)
    return max((int(number[1]) + 1 for number in found if number), default=0)


def read_adapter(path: Path) -> Weights:
    stored = {name: value.astype(np.float32) for name, value in load_file(path).items()}
    return {
        name: value * stored[name + SCALES][:, None] if name + SCALES in stored else value
        for name, value in stored.items()
        if not name.endswith(SCALES)
    }


def quantise(matrix: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `limit`, and a scale for each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / np.float32(limit)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def _modern(name: str) -> str:
    """Early checkpoints keep TensorFlow's names."""
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")
