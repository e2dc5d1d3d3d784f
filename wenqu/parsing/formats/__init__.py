"""The registry of formats. A parser is a module here with `parse(data, rules)` yielding blocks."""

from dataclasses import dataclass
from importlib import import_module

from wenqu.parsing import limits
from wenqu.parsing.blocks import Block, Unread
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import Container, check_container


@dataclass(frozen=True)
class Format:
    # Imported on first use: the site lists the suffixes without loading any format's library.
    module: str
    container: Container
    largest: int


_FORMATS = {
    ".md": Format("markdown", Container.TEXT, limits.TEXT_BYTES),
    ".markdown": Format("markdown", Container.TEXT, limits.TEXT_BYTES),
    ".txt": Format("text", Container.TEXT, limits.TEXT_BYTES),
    ".docx": Format("word", Container.ZIP, limits.FILE_BYTES),
    ".pdf": Format("pdf", Container.PDF, limits.FILE_BYTES),
}
SUFFIXES = tuple(_FORMATS)


def read_blocks(data: bytes, suffix: str, rules: Conventions) -> list[Block | Unread]:
    if suffix not in _FORMATS:
        raise UnreadableFile(
            "unsupported",
            f"Files of type {suffix or '(none)'} can't be read. "
            f"Save the document as one of {', '.join(SUFFIXES)}.",
        )
    chosen = _FORMATS[suffix]
    if not data:
        raise UnreadableFile("empty", "The file is empty. Check that it was saved completely.")
    if len(data) > chosen.largest:
        raise UnreadableFile(
            "too_large",
            f"The file is larger than {chosen.largest // limits.MEGABYTE} MB. Split it into parts.",
        )
    check_container(data, suffix, chosen.container)
    return list(import_module(f"{__name__}.{chosen.module}").parse(data, rules))
