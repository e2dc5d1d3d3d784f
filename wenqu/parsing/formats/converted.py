"""Old and open Office formats, which LibreOffice turns into .docx or .pptx."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Found
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats import read_file
from wenqu.parsing.libreoffice import converted


def parse(data: bytes, rules: Conventions, suffix: str) -> Iterator[Found]:
    target = ".pptx" if suffix in (".ppt", ".odp") else ".docx"
    return iter(read_file(converted(data, suffix, target), target, rules))
