"""Reading a zip, be it an archive or an Office file, whatever it claims of itself."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import damaged, encrypted

_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OSError, OverflowError)


def open_zip(data: bytes) -> ZipFile:
    with _refusing_faults():
        return ZipFile(BytesIO(data))


def read_entry(archive: ZipFile, entry: ZipInfo, largest: int) -> bytes:
    if entry.flag_bits & 1:
        raise encrypted()
    check_expansion(entry.file_size, largest)
    with _refusing_faults(), archive.open(entry) as stream:
        # A sized read, since the declared size may be false.
        return stream.read(entry.file_size + 1)


def check_expansion(size: int, largest: int) -> None:
    if size > largest:
        raise UnreadableFile(
            "too_complex",
            f"The file expands to more than {largest // limits.MEGABYTE} MB. Split it into parts.",
        )


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, NotImplementedError) as error:
        raise damaged() from error
