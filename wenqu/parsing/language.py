"""Whether a document is in the language that it was read in."""

import re
from collections.abc import Sequence

from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.text.language import foreign_language

# Of a longer document, about so many passages are looked at, evenly spread.
SAMPLE = 1000


def foreign_language_of(passages: Sequence[str], language: str) -> str:
    """Each wording counts once, since every row repeats its table's caption and headers."""
    row = conventions(language).row
    marks = "|".join(map(re.escape, ("\n", row.after_caption, row.between_cells, row.after_header)))
    sample = passages[:: 1 + len(passages) // SAMPLE]
    pieces = dict.fromkeys(piece for text in sample for piece in re.split(marks, text))
    return foreign_language(pieces, Pack(language))
