"""What the uploaded file looks like where a passage stands."""

from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.db.models.fields.files import FieldFile

from apps.documents.capped import capped
from apps.documents.models import Passage, Version
from wenqu.parsing import libreoffice, originals
from wenqu.parsing.formats import module_of

SECONDS = 90
_OFFICE = ("word", "slides", "converted")


def has_pages(version: Version) -> bool:
    module = module_of(_suffix(version))
    return module in ("pdf.reading", "photo") or (module in _OFFICE and bool(libreoffice.program()))


def page_image(passage: Passage) -> bytes:
    """As WebP. Raises `UnreadableFile`."""
    version = passage.version
    if module_of(_suffix(version)) in _OFFICE:
        wanted = (_preview(version), _as_read(passage), _share(passage))
        return capped(originals.page_showing, *wanted, seconds=SECONDS)
    return capped(originals.page, _read(version.file), passage.page or 1, seconds=SECONDS)


def excerpt(passage: Passage) -> str:
    """Of a file that is plain text."""
    version = passage.version
    if module_of(_suffix(version)) not in ("markdown", "text"):
        return ""
    place = (_as_read(passage), _share(passage))
    return originals.excerpt(_read(version.file), *place, version.domain.language)


def _suffix(version: Version) -> str:
    return PurePosixPath(version.name).suffix.lower()


def _read(file: FieldFile) -> bytes:
    with file.open("rb") as stream:
        return bytes(stream.read())


def _as_read(passage: Passage) -> str:
    return str(passage.correction.before[0]["text"]) if passage.correction else passage.text


def _share(passage: Passage) -> float:
    """How far into the document it is."""
    return passage.position / Passage.with_disabled.filter(version=passage.version_id).count()


def _preview(version: Version) -> bytes:
    if version.preview:
        return _read(version.preview)
    source = (_read(version.file), _suffix(version))
    data = capped(libreoffice.converted, *source, ".pdf", seconds=SECONDS)
    version.preview.save("preview", ContentFile(data), save=False)
    if not Version.objects.filter(pk=version.pk, preview="").update(preview=version.preview.name):
        version.preview.delete(save=False)
    return data
