"""Word .docx, read from its XML: the libraries drop or misnumber Chinese automatic numbering."""

from collections.abc import Iterator

from wenqu.parsing.blocks import Found
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.word.body import Body
from wenqu.parsing.formats.word.package import read_package
from wenqu.parsing.formats.zipped import open_zip


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    package = read_package(open_zip(data))
    return Body(package, rules).blocks(package.document)
