"""Demonstration domains, so that a new site has something to answer."""

import logging
import sys
import tomllib
from collections.abc import Collection
from pathlib import Path

from django.conf import settings

from apps.documents.ingest_paths import ingest_file, name_files
from apps.domains.models import Domain
from apps.jobs.locks import site_lock

logger = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
MARKER = "starters-made"


def create_starters(languages: Collection[str], again: bool = False) -> None:
    """Once for a data folder, so those that an admin deletes do not come back unless asked for."""
    with site_lock("starters"):
        is_first = not (settings.DATA_DIR / MARKER).exists()
        if not is_first and not again:
            return
        starters = tomllib.loads((FOLDER / "domains.toml").read_text("utf-8"))
        # The first time, one that exists was cut short. Later, it is its editors' own.
        kept = set() if is_first else set(Domain.objects.values_list("slug", flat=True))
        wanted = [s for s in starters if starters[s]["language"] in languages and s not in kept]
        if wanted and all(_create(slug, **starters[slug]) for slug in wanted):
            forgo_starters()


def forgo_starters() -> None:
    (settings.DATA_DIR / MARKER).touch()


def _create(slug: str, examples: list[str], **details: str) -> bool:
    print(f"Adding the demonstration domain {slug}", file=sys.stderr)
    details["examples"] = "\n".join(examples)
    domain, _ = Domain.objects.get_or_create(slug=slug, defaults={"is_public": True, **details})
    for path, file_name in name_files([FOLDER / slug]).items():
        result = ingest_file(domain, path, file_name)
        if not result.ok:
            logger.error("%s: %s", file_name, result.message)
            return False
    return True
