"""A BERT from the hub with one of a pack's adapters merged in, as plain arrays."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from wenqu.packs import Pack

Weights = dict[str, np.ndarray]

FILES = ["config.json", "tokenizer.json", "model.safetensors"]
HEAD = "head."


@dataclass(frozen=True)
class ModelSpec:
    """`backbone` is a name on the hub or a folder."""

    name: str
    backbone: str
    revision: str | None = None
    adapter: Path | None = None
    # A pattern for the pieces of a Unigram vocabulary that the language needs; empty for all.
    pieces: str = ""

    @classmethod
    def of(cls, pack: Pack, role: str) -> "ModelSpec":
        entry = pack.rules("models")[role]
        adapter = pack.folder / f"{role}.safetensors"
        name, pieces = f"{pack.language}-{role}", entry.get("pieces", "")
        return cls(name, entry["backbone"], entry["revision"], adapter, pieces)


def cache_folder() -> Path:
    return Path(os.environ.get("WENQU_MODELS") or user_cache_path("wenqu") / "models").absolute()


def carried_backbone(spec: ModelSpec) -> Path:
    """Where a bundle puts it."""
    return cache_folder() / f"{spec.backbone.replace('/', '--')}@{spec.revision}"


def fetch(spec: ModelSpec) -> Path:
    for folder in (Path(spec.backbone), carried_backbone(spec)):
        if folder.is_dir():
            return folder
    from huggingface_hub import hf_hub_download

    try:
        # File by file: a snapshot needs more of a mirror, and offline is given even if incomplete.
        paths = [hf_hub_download(spec.backbone, file, revision=spec.revision) for file in FILES]
    except Exception as error:
        # The client lets through the errors of whichever HTTP library it uses.
        raise OSError(f"the download failed: {error}") from error
    return Path(paths[-1]).parent


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_text("utf-8"))
    if config.get("model_type") != "bert":
        raise ValueError(f"it is a {config.get('model_type')} model, and only BERT is supported")
    return config


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a "[SEP]" that someone types is only text
    return tokenizer


def merged_weights(folder: Path, adapter: Path | None) -> Weights:
    """An adapter holds LoRA pairs `X.down` and `X.up` to add to `X.weight`, and whole tensors."""
    weights = {_modern(k): v for k, v in load_file(folder / "model.safetensors").items()}
    tuned = {k: v.astype(np.float32) for k, v in load_file(adapter).items()} if adapter else {}
    for name, value in tuned.items():
        layer, _, part = name.rpartition(".")
        if part == "down":
            weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + tuned[f"{layer}.up"] @ value
        elif part != "up":
            weights[name] = value
    return {name: value.astype(np.float32, copy=False) for name, value in weights.items()}


def _modern(name: str) -> str:
    """Early checkpoints keep TensorFlow's names."""
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
