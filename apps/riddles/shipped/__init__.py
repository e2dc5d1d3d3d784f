"""The riddles that come with Wenqu. They enter the database when the game is first opened."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from apps.riddles.language import rules
from apps.riddles.models import Riddle, Shipment

FOLDER = Path(__file__).parent
THEMES = {
    "demo-overseas-chinese": _("Overseas Chinese"),
    "demo-civil-engineering": _("Civil engineering"),
}
THEME_OF_FILE = {"overseas": "demo-overseas-chinese", "building": "demo-civil-engineering"}
KIND_OF_FILE = {"characters": "character", "idioms": "idiom"}
# Where a riddle's difficulty starts; play moves it.
DIFFICULTIES = {"1": -0.7, "2": 0.2, "3": 1.0}


def take_in_shipped() -> None:
    """Once for each version of the files, so a riddle that an admin deletes stays deleted."""
    if Shipment.objects.filter(pk=_digest()).exists():
        return
    with transaction.atomic():
        Riddle.objects.bulk_create(shipped_riddles(), ignore_conflicts=True)
        Shipment.objects.get_or_create(pk=_digest())


def shipped_riddles() -> Iterator[Riddle]:
    for path in _files():
        for line in path.read_text("utf-8").splitlines():
            if not line.startswith("#"):
                yield _riddle(path.stem, line.split("|"))


def _riddle(file: str, cells: list[str]) -> Riddle:
    category = rules("asking")[KIND_OF_FILE[file]] if file in KIND_OF_FILE else cells.pop(0)
    text, answer, explanation, level, *variants = cells
    return Riddle(
        text=text,
        category=category,
        answer=answer,
        variants=" ".join(variants).split(),
        explanation=explanation,
        theme=THEME_OF_FILE.get(file, ""),
        difficulty=DIFFICULTIES[level],
        status=Riddle.Status.PUBLISHED,
        origin=Riddle.Origin.SHIPPED,
    ).settle()


def _files() -> list[Path]:
    return sorted(FOLDER.glob("*.txt"))


@cache
def _digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files())).hexdigest()
