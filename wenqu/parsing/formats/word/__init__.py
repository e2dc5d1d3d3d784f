"""Word .docx, read from its XML: the libraries drop or misnumber Chinese automatic numbering."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Block
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.word.body import Body
from wenqu.parsing.formats.word.numbering import Numbering
from wenqu.parsing.formats.word.package import read_package
from wenqu.parsing.formats.word.styles import Styles


def parse(data: bytes, rules: Conventions) -> Iterator[Block]:
    package = read_package(data)
    styles = Styles(package.styles)
    return Body(styles, Numbering(package.numbering, rules), rules).blocks(package.document)
