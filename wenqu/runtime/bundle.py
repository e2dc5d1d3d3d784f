"""Every prepared model in one zip file, for machines that cannot reach the hub."""

import tempfile
import zlib
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from wenqu.packs import Pack, languages
from wenqu.runtime.backbone import FILES, cache_folder, carried_backbone, fetch
from wenqu.runtime.cache import ModelUnavailable, every_spec, fingerprint, model_spec, prepared


def write_bundle(file: IO[bytes], for_gpu: bool = False) -> None:
    """A GPU runs the writer from its backbone's own weights."""
    members = {
        f"{fingerprint(spec)}/{path.name}": path
        for spec in every_spec()
        for path in prepared(spec).iterdir()
    }
    for writer in [model_spec(Pack(code), "writer") for code in languages() if for_gpu]:
        members |= {f"{carried_backbone(writer).name}/{f}": fetch(writer) / f for f in FILES}
    with ZipFile(file, "w", strict_timestamps=False) as bundle:
        for name, path in members.items():
            bundle.write(path, name)


def install_bundle(path: Path) -> None:
    """Each model appears whole or not at all."""
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    try:
        with ZipFile(path) as bundle, tempfile.TemporaryDirectory(dir=cache) as draft:
            held = {name.partition("/")[0] for name in bundle.namelist()}
            if lacking := [spec.name for spec in every_spec() if fingerprint(spec) not in held]:
                raise ModelUnavailable(
                    f"{path} lacks this version's {', '.join(lacking)}. "
                    "Make the bundle with the same version and settings."
                )
            bundle.extractall(draft)
            for folder in Path(draft).iterdir():
                if not (cache / folder.name).exists():
                    folder.rename(cache / folder.name)
    except (BadZipFile, OSError, zlib.error) as error:
        raise ModelUnavailable(f"Could not take the models from {path}: {error}") from error
