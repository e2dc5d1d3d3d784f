"""Demonstration domains, so that a new site has something to answer."""

import logging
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


def create_starters(languages: Collection[str]) -> None:
    """Once for a data folder: those that an admin deletes do not come back."""
    with site_lock("starters"):
        if (settings.DATA_DIR / MARKER).exists():
            return
        starters = tomllib.loads((FOLDER / "domains.toml").read_text("utf-8"))
        wanted = {slug: s for slug, s in starters.items() if s["language"] in languages}
        if wanted and all(_create(slug, **starter) for slug, starter in wanted.items()):
            forgo_starters()


def forgo_starters() -> None:
    (settings.DATA_DIR / MARKER).touch()


def _create(slug: str, examples: list[str], **details: str) -> bool:
    details["examples"] = "\n".join(examples)
    domain, _ = Domain.objects.get_or_create(slug=slug, defaults={"is_public": True, **details})
    for path, file_name in name_files([FOLDER / slug]).items():
        result = ingest_file(domain, path, file_name)
        if not result.ok:
            logger.error("%s: %s", file_name, result.message)
            return False
    return True
