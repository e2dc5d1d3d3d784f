"""The numbers in a text, however they are written."""

import re

from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_numbers


def numbers_in(text: str, pack: Pack) -> set[str]:
    """Grades such as C30 and 甲级 count; 1.10 and 1.1 are one number."""
    found = re.findall(pack.rules("matching")["number"], fold_numbers(fold(text, pack), pack))
    return {n.rstrip("0").rstrip(".") if n.count(".") == 1 else n for n in found}
