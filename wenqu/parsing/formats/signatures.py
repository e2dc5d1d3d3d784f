"""Whether a file is what its name says."""

import re
from enum import Enum

from wenqu.parsing.errors import UnreadableFile


class Container(Enum):
    TEXT = "plain text"
    PDF = "a PDF"
    ZIP = "a zip archive or an Office file such as .docx"
    OLE = "an Office 97-2003 file such as .doc"
    RTF = "Rich Text (.rtf)"
    IMAGE = "an image"


_SIGNATURES = {
    Container.PDF: re.compile(rb"\s*%PDF-"),
    Container.ZIP: re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    Container.OLE: re.compile(rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    Container.RTF: re.compile(rb"\{\\rtf"),
    Container.IMAGE: re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*"
        rb"|(?s:RIFF.{4}WEBP|BM.{4}\x00{4})"
    ),
}
# Office wraps a password-protected file in an OLE container, as a stream of this name.
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
# Readers accept a PDF whose signature comes this late.
_PDF_PREAMBLE = 1024


def container_of(data: bytes) -> Container:
    return next((kind for kind, mark in _SIGNATURES.items() if mark.match(data)), Container.TEXT)


def check_container(data: bytes, suffix: str, *expected: Container) -> None:
    found = container_of(data)
    if found in expected or (Container.PDF in expected and b"%PDF-" in data[:_PDF_PREAMBLE]):
        return
    if found is Container.OLE and _ENCRYPTED_STREAM in data:
        raise encrypted()
    actual = "something else" if found is Container.TEXT else found.value
    raise UnreadableFile(
        "misnamed",
        f"The file is named {suffix} but is {actual}. "
        "Open it and save it again in a supported format; renaming does not convert it.",
    )


def encrypted() -> UnreadableFile:
    return UnreadableFile(
        "encrypted", "The file is protected by a password. Save a copy without the password."
    )


def damaged() -> UnreadableFile:
    return UnreadableFile(
        "damaged", "The file is damaged or cut short. Download or save it again, and retry."
    )


def other_kind(wanted: str) -> UnreadableFile:
    return UnreadableFile(
        "misnamed",
        f"The file is named as {wanted} but is another kind of Office file or archive. "
        "Open it and save it again in a supported format.",
    )
