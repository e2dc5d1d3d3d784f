"""Word .docx, read from its XML: the libraries drop or misnumber Chinese automatic numbering."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Block
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.word.body import Body
from wenqu.parsing.formats.word.package import read_package


def parse(data: bytes, rules: Conventions) -> Iterator[Block]:
    package = read_package(data)
    return Body(package, rules).blocks(package.document)
