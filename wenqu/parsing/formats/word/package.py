"""The XML parts of a .docx, and how to look into them."""

import posixpath
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TypeAlias
from zipfile import ZipFile

from lxml import etree

from wenqu.parsing import limits
from wenqu.parsing.formats.signatures import damaged, other_kind
from wenqu.parsing.formats.zipped import read_entry

Element: TypeAlias = etree._Element


@dataclass(frozen=True)
class Package:
    document: Element
    styles: Element
    numbering: Element
    footnotes: Element
    endnotes: Element
    archive: ZipFile
    # The paths of the parts that the document refers to, by their id in it.
    targets: dict[str, str]

    def embedded(self, target_id: str) -> bytes:
        entry = self.archive.NameToInfo.get(self.targets.get(target_id, ""))
        return read_entry(self.archive, entry, limits.FILE_BYTES) if entry else b""


def read_package(archive: ZipFile) -> Package:
    main = _main_part(archive)

    def part(stem: str) -> Element:
        return _part(archive, f"word/{stem}.xml")

    links = _part(archive, f"word/_rels/{main.name}.rels")
    paths = (
        (link.get("Id", ""), posixpath.join("/word", link.get("Target", ""))) for link in links
    )
    return Package(
        document=_part(archive, str(main)),
        styles=part("styles"),
        numbering=part("numbering"),
        footnotes=part("footnotes"),
        endnotes=part("endnotes"),
        archive=archive,
        targets={key: posixpath.normpath(path).lstrip("/") for key, path in paths},
    )


def _main_part(archive: ZipFile) -> PurePosixPath:
    # Word for the web calls it document2.xml.
    found = sorted(n for n in archive.namelist() if PurePosixPath(n).match("word/document*.xml"))
    if not found:
        raise other_kind("a Word document")
    return PurePosixPath(found[0])


def _part(archive: ZipFile, path: str) -> Element:
    if path not in archive.NameToInfo:
        return etree.Element("absent")
    return parse_xml(read_entry(archive, archive.getinfo(path), limits.EXPANDED_XML_BYTES))


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise damaged() from error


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
