"""The XML parts of a .docx, and how to look into them."""

import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from lxml import etree

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import damaged, encrypted

Element: TypeAlias = etree._Element


@dataclass(frozen=True)
class Package:
    document: Element
    styles: Element
    numbering: Element
    footnotes: Element
    endnotes: Element


def read_package(data: bytes) -> Package:
    try:
        with ZipFile(BytesIO(data)) as archive:
            main = _main_part(archive)
            others = ("styles", "numbering", "footnotes", "endnotes")
            paths = (main, *(main.with_name(f"{other}.xml") for other in others))
            return Package(*(_part(archive, str(path)) for path in paths))
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        NotImplementedError,
        OSError,
        etree.XMLSyntaxError,
    ) as error:
        if isinstance(error, UnreadableFile):
            raise
        raise damaged() from error


def _main_part(archive: ZipFile) -> PurePosixPath:
    # Word for the web calls it document2.xml.
    found = sorted(n for n in archive.namelist() if PurePosixPath(n).match("word/document*.xml"))
    if not found:
        raise UnreadableFile(
            "misnamed",
            "The file is named .docx but is another kind of Office file or archive. "
            "Open it and save it again as a Word document.",
        )
    return PurePosixPath(found[0])


def _part(archive: ZipFile, path: str) -> Element:
    if path not in archive.namelist():
        return etree.Element("absent")
    entry = archive.getinfo(path)
    if entry.flag_bits & 1:
        raise encrypted()
    if entry.file_size > limits.EXPANDED_XML_BYTES:
        raise UnreadableFile(
            "too_complex",
            f"The document expands to more than {limits.EXPANDED_XML_BYTES // limits.MEGABYTE} MB. "
            "Split it into parts.",
        )
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    with archive.open(entry) as stream:
        # A sized read, since the declared size may be false.
        return etree.fromstring(stream.read(entry.file_size + 1), parser)


def name(element: Element) -> str:
    """The tag without its namespace, which differs between transitional and strict files."""
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, *path: str) -> Element | None:
    for step in path:
        if element is None:
            break
        element = next(element.iterchildren("{*}" + step), None)
    return element


def attribute(element: Element, key: str) -> str:
    return next((str(v) for k, v in element.items() if str(k).rpartition("}")[2] == key), "")


def value(element: Element | None, *path: str) -> str:
    found = child(element, *path)
    return "" if found is None else attribute(found, "val")


def integer(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else default
