"""The passages that both sides index, as Wenqu's parser cuts them."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks.evaluation import LANGUAGE
from benchmarks.speed.questions import PACK
from wenqu.answering.library import Document, Source
from wenqu.parsing import parse_document
from wenqu.parsing.passage import ParsedDocument
from wenqu.text.normalise import fold


def parsed_documents(data: Path, domain: str) -> dict[str, ParsedDocument]:
    paths = sorted((data / "domains" / domain / "documents").iterdir())
    return {path.name: parse_document(path.read_bytes(), path.name, LANGUAGE) for path in paths}


def titled_texts(parsed: Mapping[str, ParsedDocument]) -> list[tuple[str, str]]:
    """Each passage's title and heading, and its text, both folded."""
    sources = (
        Source(0, Document(0, name, document.title), passage)
        for name, document in parsed.items()
        for passage in document.passages
    )
    return [(fold(s.context, PACK), fold(s.passage.text, PACK)) for s in sources]
