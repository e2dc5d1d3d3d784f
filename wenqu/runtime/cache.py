"""The model cache: each model is fetched, merged and quantised once, then only opened."""

import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock

from wenqu.packs import Pack, languages
from wenqu.runtime.backbone import FILES, ModelSpec, cache_folder

# Raise it when `build` writes something different for the same weights.
FORMAT = 1


class ModelUnavailable(Exception):
    """A model could not be downloaded or prepared; the message says why."""


def model_spec(pack: Pack, role: str) -> ModelSpec:
    if role == "encoder" and (named := os.environ.get("WENQU_ENCODER")):
        if Path(named).is_dir():
            return ModelSpec("encoder", str(Path(named).absolute()))
        backbone, _, revision = named.partition("@")
        return ModelSpec("encoder", backbone, revision or None)
    return ModelSpec.of(pack, role)


def every_spec() -> list[ModelSpec]:
    packs = map(Pack, languages())
    return list(dict.fromkeys(model_spec(p, role) for p in packs for role in p.rules("models")))


@cache
def fingerprint(spec: ModelSpec) -> str:
    digest = hashlib.sha256(f"{FORMAT} {_source(spec)} {spec.revision}{spec.pieces}".encode())
    if spec.adapter:
        digest.update(spec.adapter.read_bytes())
    return f"{spec.name}-{digest.hexdigest()[:12]}"


def _source(spec: ModelSpec) -> str:
    """A folder goes by its contents, which can change under the same name."""
    digests = []
    for path in filter(Path.is_file, (Path(spec.backbone, file) for file in FILES)):
        with path.open("rb") as content:
            digests.append(hashlib.file_digest(content, "sha256").hexdigest())
    return " ".join(digests) or spec.backbone


def is_prepared(spec: ModelSpec) -> bool:
    return (cache_folder() / fingerprint(spec)).exists()


def prepared(spec: ModelSpec) -> Path:
    """The folder of the ready model. It appears whole or not at all."""
    folder = cache_folder() / fingerprint(spec)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _build(spec, folder)
    return folder


def prepare_models(language: str) -> None:
    pack = Pack(language)
    for role in pack.rules("models"):
        prepared(model_spec(pack, role))


def _build(spec: ModelSpec, folder: Path) -> None:
    """In a process of its own, which takes its gigabyte of full-precision weights with it."""
    print(f"Preparing the {spec.name} model from {spec.backbone} (once)", file=sys.stderr)
    draft = Path(f"{folder}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    command = [sys.executable, "-m", "wenqu.runtime.build", str(draft)]
    result = subprocess.run(
        command,
        input=pickle.dumps(spec),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
    )
    if result.returncode:
        reason = result.stdout.decode().strip() or f"exit status {result.returncode}"
        raise ModelUnavailable(f"Could not prepare {spec.backbone}: {reason}")
    draft.rename(folder)
