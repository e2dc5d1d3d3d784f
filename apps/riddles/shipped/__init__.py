"""The riddles that come with Wenqu. They enter the database when the game is first opened."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from apps.riddles.language import packs, rules
from apps.riddles.models import Riddle, Shipment
from wenqu.packs import Pack
from wenqu.text.phrases import listed

FOLDER = Path(__file__).parent
THEMES = {
    "demo-overseas-chinese": _("Overseas Chinese"),
    "demo-civil-engineering": _("Civil engineering"),
    "nature-riddles": _("Nature and food"),
    "everyday-riddles": _("Everyday things"),
    "wordplay-riddles": _("Wordplay"),
}
THEME_OF_FILE = {"overseas": "demo-overseas-chinese", "building": "demo-civil-engineering"}
THEME_OF_FILE |= {file: f"{file}-riddles" for file in ("nature", "everyday", "wordplay")}
KIND_OF_FILE = {"characters": "character", "idioms": "idiom"}
# Where a riddle's difficulty starts; play moves it.
DIFFICULTIES = {"1": -0.7, "2": 0.2, "3": 1.0}


def take_in_shipped() -> None:
    """Once for each version of a language's files, so that a deleted riddle stays deleted."""
    taken = set(Shipment.objects.values_list("pk", flat=True))
    for pack in packs():
        if _digest(pack) not in taken:
            with transaction.atomic():
                Riddle.objects.bulk_create(shipped_riddles(pack), ignore_conflicts=True)
                Shipment.objects.get_or_create(pk=_digest(pack))


def shipped_riddles(pack: Pack) -> Iterator[Riddle]:
    for path in _files(pack):
        for line in path.read_text("utf-8").splitlines():
            if not line.startswith("#"):
                yield _riddle(path.stem, line.split("|"), pack)


def _riddle(file: str, cells: list[str], pack: Pack) -> Riddle:
    category = rules("asking", pack)[KIND_OF_FILE[file]] if file in KIND_OF_FILE else cells.pop(0)
    text, answer, explanation, level, *variants = cells
    return Riddle(
        language=pack.language,
        text=text,
        category=category,
        answer=answer,
        variants=listed(" ".join(variants)),
        explanation=explanation,
        theme=THEME_OF_FILE.get(file, ""),
        difficulty=DIFFICULTIES[level],
        status=Riddle.Status.PUBLISHED,
        origin=Riddle.Origin.SHIPPED,
    ).settle()


def _files(pack: Pack) -> list[Path]:
    return sorted((FOLDER / pack.language).glob("*.txt"))


@cache
def _digest(pack: Pack) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files(pack))).hexdigest()
