"""The files in a zip."""

import posixpath
import struct
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote
from zipfile import ZipInfo

from wenqu.parsing import limits
from wenqu.parsing.conventions import Conventions, conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats import data_uris, module_of
from wenqu.parsing.formats.lines import decode
from wenqu.parsing.formats.signatures import Container, check_container
from wenqu.parsing.formats.zipped import check_expansion, open_zip, read_entry

SUFFIX = ".zip"
# Hidden files, Word's lock files, and what macOS and Windows add to a folder.
_JUNK = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_UTF8_FLAG = 0x800
# The extra field in which WinRAR and others give a name again, in UTF-8.
_UNICODE_PATH = 0x7075


@dataclass(frozen=True)
class Member:
    """`name` has only as much of its path as tells it from a namesake."""

    name: str
    data: bytes


@dataclass
class _Budget:
    files: int = 0
    size: int = 0

    def spend(self, entries: list[ZipInfo], depth: int) -> None:
        self.files += len(entries)
        self.size += sum(entry.file_size for entry in entries)
        if self.files > limits.ARCHIVE_FILES or depth > limits.ARCHIVE_DEPTH:
            raise UnreadableFile(
                "too_many_files",
                f"The archive holds more than {limits.ARCHIVE_FILES:,} files, or archives nested "
                f"more than {limits.ARCHIVE_DEPTH} deep. Unpack it and add its files.",
            )
        check_expansion(self.size, limits.ARCHIVE_BYTES)


def unpack(data: bytes, language: str) -> list[Member]:
    """Archives inside it are unpacked too. A picture that a page shows goes into that page."""
    rules = conventions(language)
    files = _with_pictures_inlined(list(_files(data, "", 1, _Budget(), rules)), rules)
    if not files:
        raise UnreadableFile("empty", "The archive has no files in it.")
    uses = Counter(posixpath.basename(file.name) for file in files)
    return [
        Member(base, file.data) if uses[base := posixpath.basename(file.name)] == 1 else file
        for file in files
    ]


def _files(
    data: bytes, folder: str, depth: int, budget: _Budget, rules: Conventions
) -> Iterator[Member]:
    check_container(data, SUFFIX, Container.ZIP)
    archive = open_zip(data)
    budget.spend(entries := archive.infolist(), depth)
    for entry, name in zip(entries, _names(entries, rules), strict=True):
        parts = [part for part in name.replace("\\", "/").split("/") if part not in (".", "..")]
        if not parts or not parts[-1] or any(part.startswith(_JUNK) for part in parts):
            continue
        path, content = posixpath.join(folder, *parts), read_entry(archive, entry, budget.size)
        if path.lower().endswith(SUFFIX):
            yield from _files(content, path[: -len(SUFFIX)], depth + 1, budget, rules)
        else:
            yield Member(path, content)


def _names(entries: list[ZipInfo], rules: Conventions) -> list[str]:
    """Windows writes names in its own code page. One name is too short to tell which, so all do."""
    stated = [_stated_name(entry) for entry in entries]
    others = (entry for entry, name in zip(entries, stated, strict=True) if name is None)
    raw = b"\n".join(e.orig_filename.encode("cp437").replace(b"\n", b"_") for e in others)
    try:
        decoded = iter(decode(raw, rules).split("\n"))
    except UnreadableFile:
        decoded = iter(())
    pairs = zip(entries, stated, strict=True)
    return [next(decoded, entry.filename) if name is None else name for entry, name in pairs]


def _stated_name(entry: ZipInfo) -> str | None:
    if entry.flag_bits & _UTF8_FLAG:
        return entry.filename
    extra = entry.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH:
            # After a version and a checksum.
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return None


def _with_pictures_inlined(files: list[Member], rules: Conventions) -> list[Member]:
    pictures = {file.name: file.data for file in files if _module(file) == "photo"}
    used: set[str] = set()

    def inlined(file: Member) -> Member:
        def load(address: str) -> bytes | None:
            path = posixpath.normpath(
                posixpath.join(posixpath.dirname(file.name), unquote(address))
            )
            used.add(path)
            return pictures.get(path)

        if pictures and _module(file) in ("markdown", "html"):
            # A page that can't be decoded is refused when its own turn comes.
            with suppress(UnreadableFile):
                text = data_uris.inlined(decode(file.data, rules), load)
                return Member(file.name, text.encode(errors="ignore"))
        return file

    done = list(map(inlined, files))
    # A browser saves a page's scripts, styles and icons in a folder named after it.
    pages = (PurePosixPath(file.name) for file in files if _module(file) == "html")
    folders = tuple(
        f"{page.with_suffix('')}{end}/" for page in pages for end in ("_files", ".files")
    )
    used &= pictures.keys()
    return [file for file in done if file.name not in used and not file.name.startswith(folders)]


def _module(file: Member) -> str:
    return module_of(PurePosixPath(file.name).suffix.lower())
