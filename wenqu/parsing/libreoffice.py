"""Converting a file with LibreOffice, which is optional."""

import shutil
import struct
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import olefile

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile, too_slow
from wenqu.parsing.formats.signatures import Container, container_of, damaged, encrypted, other_kind
from wenqu.parsing.formats.zipped import check_expansion, open_zip, read_entry

PROGRAMS = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
# Naming the filter keeps LibreOffice from reading a broken file as plain text.
_FILTERS = {
    ".doc": "MS Word 97",
    ".wps": "MS Word 97",
    ".rtf": "Rich Text Format",
    ".odt": "writer8",
    ".docx": "MS Word 2007 XML",
    ".ppt": "MS PowerPoint 97",
    ".odp": "impress8",
    ".pptx": "Impress MS PowerPoint 2007 XML",
}
# No macro runs, and nothing that a document links to is fetched.
_PROFILE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item>
</oor:items>
"""
# fEncrypted, among the flags at byte 10 of a Word file's FibBase ([MS-DOC] 2.5.2).
_WORD_ENCRYPTED = 0x0100


def program() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def converted(data: bytes, suffix: str, target: str) -> bytes:
    suffix = _checked(data, suffix)
    if not (office := program()):
        raise _missing()
    with TemporaryDirectory(prefix="wenqu-") as name:
        folder = Path(name)
        (source := folder / f"file{suffix}").write_bytes(data)
        (folder / "user").mkdir()
        (folder / "user" / "registrymodifications.xcu").write_text(_PROFILE)
        command = [office, f"-env:UserInstallation={folder.as_uri()}", "--headless", "--norestore"]
        command += [f"--infilter={_FILTERS[suffix]}", "--convert-to", target[1:]]
        command += ["--outdir", name, str(source)]
        try:
            subprocess.run(
                command, capture_output=True, stdin=subprocess.DEVNULL, timeout=limits.STEP_SECONDS
            )
        except subprocess.TimeoutExpired as error:
            raise too_slow() from error
        if not (result := source.with_suffix(target)).exists():
            raise damaged() if _has_part(office, suffix) else _missing()
        return result.read_bytes()


def _has_part(office: str, suffix: str) -> bool:
    """Distributions ship Writer and Impress apart, and without one its files only fail to load."""
    registry = Path(office).resolve().parents[1] / "share" / "registry"
    part = "impress" if suffix in (".ppt", ".odp", ".pptx") else "writer"
    return not registry.is_dir() or (registry / f"{part}.xcd").exists()


def _missing() -> UnreadableFile:
    return UnreadableFile(
        "no_converter",
        "This type of file needs LibreOffice, which is not installed. Save it as .docx or .pptx, "
        "or install LibreOffice (apt install libreoffice-writer libreoffice-impress).",
    )


def _checked(data: bytes, suffix: str) -> str:
    """What to read it as. LibreOffice gives no reason when it fails, so reasons are found first."""
    container = container_of(data)
    if container is Container.RTF:
        if not data.rstrip(b"\0\r\n\t ").endswith(b"}"):
            raise damaged()
        return ".rtf"
    if container is Container.OLE:
        _check_ole(data, "PowerPoint Document" if suffix == ".ppt" else "WordDocument")
        return ".ppt" if suffix == ".ppt" else ".doc"
    archive = open_zip(data)
    check_expansion(sum(entry.file_size for entry in archive.infolist()), limits.ARCHIVE_BYTES)
    if suffix in (".odt", ".odp"):
        if not (manifest := archive.NameToInfo.get("META-INF/manifest.xml")):
            raise other_kind("an OpenDocument file")
        if b"encryption-data" in read_entry(archive, manifest, limits.EXPANDED_XML_BYTES):
            raise encrypted()
    return suffix


def _check_ole(data: bytes, stream: str) -> None:
    try:
        with olefile.OleFileIO(BytesIO(data)) as file:
            names = file.listdir()
            if any(name[0] in ("EncryptedPackage", "EncryptedSummary") for name in names):
                raise encrypted()
            if [stream] not in names:
                raise other_kind("an old Word or PowerPoint file")
            if any(len(file.openstream(name).read()) < file.get_size(name) for name in names):
                raise damaged()
            (flags,) = struct.unpack_from("<H", file.openstream(stream).read(12), 10)
    except UnreadableFile:
        raise
    except (OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error) as error:
        raise damaged() from error
    if stream == "WordDocument" and flags & _WORD_ENCRYPTED:
        raise encrypted()
