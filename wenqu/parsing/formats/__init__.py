"""The registry of formats. A parser is a module here with `parse(data, rules)` yielding blocks."""

from dataclasses import dataclass
from importlib import import_module

from wenqu.parsing import limits
from wenqu.parsing.blocks import Block, Found
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import Container, check_container


@dataclass(frozen=True)
class Format:
    suffixes: str
    # Imported on first use: the site lists the suffixes without loading any format's library.
    module: str
    containers: tuple[Container, ...]
    largest: int = limits.FILE_BYTES
    # Whether `parse` is also given the suffix, having several kinds to tell apart.
    has_kinds: bool = False


_TEXT, _ZIP = (Container.TEXT,), (Container.ZIP,)
_FORMATS = {
    suffix: each
    for each in (
        Format(".md .markdown", "markdown", _TEXT, limits.TEXT_BYTES),
        Format(".txt", "text", _TEXT, limits.TEXT_BYTES),
        Format(".html .htm", "html", _TEXT, limits.TEXT_BYTES),
        Format(".mhtml .mht", "html.single_file", _TEXT),
        Format(".docx", "word", _ZIP),
        Format(".pptx", "slides", _ZIP),
        Format(".pdf", "pdf.reading", (Container.PDF,)),
        Format(".png .jpg .jpeg .tif .tiff .bmp .webp", "photo", (Container.IMAGE,)),
        # Many programs export Rich Text as .doc, and Word opens it without a word.
        Format(".doc .wps .rtf", "converted", (Container.OLE, Container.RTF), has_kinds=True),
        Format(".ppt", "converted", (Container.OLE,), has_kinds=True),
        Format(".odt .odp", "converted", _ZIP, has_kinds=True),
        # `wenqu.sheets` checks what these are.
        Format(".xlsx .xlsm .xls .csv .tsv", "spreadsheet", tuple(Container), has_kinds=True),
    )
    for suffix in each.suffixes.split()
}
SUFFIXES = tuple(_FORMATS)


def module_of(suffix: str) -> str:
    return _FORMATS[suffix].module if suffix in _FORMATS else ""


def read_blocks(data: bytes, suffix: str, rules: Conventions) -> list[Block]:
    """Only the paragraphs and tables."""
    return [found for found in read_file(data, suffix, rules) if isinstance(found, Block)]


def read_file(data: bytes, suffix: str, rules: Conventions) -> list[Found]:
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
    check_container(data, suffix, *chosen.containers)
    parse = import_module(f"{__name__}.{chosen.module}").parse
    return list(parse(data, rules, suffix) if chosen.has_kinds else parse(data, rules))
