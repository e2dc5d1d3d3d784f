"""The model cache: each model is fetched, merged and quantised once, then only opened."""

import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from wenqu.packs import Pack
from wenqu.runtime.backbone import FILES, ModelSpec, cache_folder

# Raise it when `build` writes something different for the same weights.
FORMAT = 2
DEFAULT_LANGUAGE = "zh"
# In a model's folder, what `mapping` writes.
MAPPED = "mapped"


class ModelUnavailable(Exception):
    """A model could not be downloaded or prepared; the message says why."""


def model_spec(pack: Pack, role: str) -> ModelSpec:
    if role == "encoder" and (named := os.environ.get("WENQU_ENCODER")):
        if Path(named).is_dir():
            return ModelSpec("encoder", str(Path(named).absolute()))
        backbone, _, revision = named.partition("@")
        return ModelSpec("encoder", backbone, revision or None)
    return ModelSpec.of(pack, role)


def specs_of(language: str, without: Collection[str] = ()) -> list[ModelSpec]:
    pack = Pack(language)
    return [model_spec(pack, role) for role in pack.rules("models") if role not in without]


def domain_specs(language: str) -> list[ModelSpec]:
    return specs_of(language, without=["riddler"])


def answering_specs(language: str) -> list[ModelSpec]:
    """Those that nearly every question needs."""
    return [model_spec(Pack(language), role) for role in ("encoder", "scorer")]


def every_spec(codes: Iterable[str]) -> list[ModelSpec]:
    return list(dict.fromkeys(spec for language in codes for spec in specs_of(language)))


def fingerprint(spec: ModelSpec) -> str:
    return f"{version(spec)}.{FORMAT}"


@cache
def version(spec: ModelSpec) -> str:
    """Of what the model computes, rounding apart. Indexes are stored under the encoder's."""
    digest = hashlib.sha256(f"1 {_source(spec)} {spec.revision}{spec.pieces}".encode())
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
    if not (folder / MAPPED).exists():
        _map(folder)
    return folder


def prepare_models(language: str) -> None:
    for spec in specs_of(language):
        prepared(spec)


def _build(spec: ModelSpec, folder: Path) -> None:
    print(f"Preparing the {spec.name} model from {spec.backbone} (once)", file=sys.stderr)
    if fault := _write(folder, "build", given=pickle.dumps(spec)):
        raise ModelUnavailable(f"Could not prepare {spec.backbone}: {fault}")


@cache
def _map(folder: Path) -> None:
    """Tried once. A cache that is read-only or full still serves, with more memory."""
    with suppress(OSError), FileLock(f"{folder}.lock"):
        if not (folder / MAPPED).exists():
            _write(folder / MAPPED, "mapping", folder)


def _write(folder: Path, module: str, *arguments: Path, given: bytes = b"") -> str:
    """In a process of its own, which takes its gigabyte of weights with it. Gives any fault."""
    draft = Path(f"{folder}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    command = [sys.executable, "-m", f"wenqu.runtime.{module}", *map(str, [*arguments, draft])]
    result = subprocess.run(
        command, input=given, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    )
    if result.returncode:
        shutil.rmtree(draft)
        return result.stdout.decode().strip() or f"exit status {result.returncode}"
    draft.rename(folder)
    return ""
