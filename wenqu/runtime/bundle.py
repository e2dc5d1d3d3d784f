"""Every prepared model in one zip file, for machines that cannot reach the hub."""

import tempfile
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from wenqu.packs import Pack, languages
from wenqu.runtime.backbone import FILES, cache_folder, carried_backbone, fetch
from wenqu.runtime.cache import (
    DEFAULT_LANGUAGE,
    ModelUnavailable,
    every_spec,
    fingerprint,
    model_spec,
    prepared,
)


def write_bundle(file: IO[bytes], codes: Sequence[str], for_gpu: bool = False) -> None:
    """A GPU runs the writer from its backbone's own weights."""
    members = {
        f"{fingerprint(spec)}/{path.name}": path
        for spec in every_spec(codes)
        for path in prepared(spec).iterdir()
        if path.is_file()
    }
    for writer in [model_spec(Pack(code), "writer") for code in codes if for_gpu]:
        members |= {f"{carried_backbone(writer).name}/{f}": fetch(writer) / f for f in FILES}
    with ZipFile(file, "w", strict_timestamps=False) as bundle:
        for name, path in members.items():
            bundle.write(path, name)


def install_bundle(path: Path, wanted: Sequence[str] = ()) -> list[str]:
    """Gives the languages that it holds. Each model appears whole or not at all."""
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    try:
        with ZipFile(path) as bundle, tempfile.TemporaryDirectory(dir=cache) as draft:
            held = {name.partition("/")[0] for name in bundle.namelist()}
            codes = list(wanted) or _languages_among(held)
            if lacking := [s.name for s in every_spec(codes) if fingerprint(s) not in held]:
                raise ModelUnavailable(
                    f"{path} lacks this version's {', '.join(lacking)}. "
                    "Make the bundle with the same version, settings and --language."
                )
            bundle.extractall(draft)
            for folder in Path(draft).iterdir():
                if not (cache / folder.name).exists():
                    folder.rename(cache / folder.name)
    except (BadZipFile, OSError, zlib.error) as error:
        raise ModelUnavailable(f"Could not take the models from {path}: {error}") from error
    return codes


def _languages_among(held: Collection[str]) -> list[str]:
    """By their scorers, which no two languages share."""
    named = [c for c in languages() if any(name.startswith(f"{c}-scorer-") for name in held)]
    return named or [DEFAULT_LANGUAGE]
