"""Reads ConceptNet's dump, or JSON Lines of `{start, relation, end, weight}`, as a stream."""

import codecs
import gzip
import json
import math
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from wenqu.knowledge.bridging import BRIDGING
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.text.normalise import fold

BLOCK_BYTES = 1 << 22
LONGEST_LINE = 1 << 20
LONGEST_WORD = 60
RELATION = re.compile(r"[A-Za-z][A-Za-z/]{0,39}")
SPELLINGS = {relation.lower(): relation for relation in BRIDGING}
GZIP_MAGIC = b"\x1f\x8b"
DUMP_START = b"/a/["


class BadFile(ValueError):
    """The message says where and why."""


@dataclass(frozen=True)
class Edge:
    language: str
    fact: Fact
    weight: float


def read_edges(file: IO[bytes], packs: Sequence[Pack]) -> Iterator[list[Edge]]:
    """A list for each block of the file, gzipped or not, of the facts in the packs' languages."""
    by_language = {pack.language: pack for pack in packs}
    marks = [mark.encode() for pack in packs for mark in _marks(pack)]
    is_dump = None
    for before, block in _blocks(file):
        if is_dump is None:
            is_dump = block.lstrip().startswith(DUMP_START)
        if not is_dump:
            yield _edges(block, before, lambda line: _from_json(line, packs))
        # The dump is sorted, so most blocks have no word of these languages and are not split.
        elif not before or any(mark in block for mark in marks):
            yield _edges(block, before, lambda line: _from_dump(line, by_language))
        else:
            yield []


def _relations(pack: Pack) -> list[str]:
    """Those that are taken from the dump; none stands for all."""
    return [f"/r/{name}" for name in pack.rules("knowledge").get("relations_in_dump", ())]


def _marks(pack: Pack) -> list[str]:
    """Each row that is wanted has one of these."""
    return [f"{relation}\t/c/{pack.language}/" for relation in _relations(pack) or [""]]


def _blocks(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Whole lines, and how many came before them."""
    is_packed = file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    file.seek(0)
    stream, before = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file, 0
    try:
        while block := stream.read(BLOCK_BYTES):
            rest = stream.readline(LONGEST_LINE)
            if len(rest) == LONGEST_LINE:
                raise BadFile("A line is longer than 1 MB.")
            block = (block + rest).removeprefix(codecs.BOM_UTF8)
            yield before, block
            before += block.count(b"\n")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise BadFile(f"The file is damaged or cut short after line {before}.") from error


def _edges(block: bytes, before: int, parse: Callable[[bytes], Edge | None]) -> list[Edge]:
    edges = []
    for number, line in enumerate(block.splitlines(), before + 1):
        try:
            if line.strip() and (edge := parse(line)):
                edges.append(edge)
        except UnicodeError as error:
            raise BadFile(f"Line {number} is not UTF-8 text.") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise BadFile(
                f"Line {number} is neither a row of the ConceptNet dump nor "
                "a JSON object with start, end, a relation such as IsA and perhaps a weight."
            ) from error
    return edges


def _from_dump(line: bytes, packs: dict[str, Pack]) -> Edge | None:
    """A node is `/c/language/word`, perhaps with a sense after it, or else a URL."""
    _, relation, *nodes, details = line.decode().split("\t")
    start, end = (node.split("/") for node in nodes)
    if start[:3] != end[:3] or start[:2] != ["", "c"] or start[2] not in packs:
        return None
    if (wanted := _relations(packs[start[2]])) and relation not in wanted:
        return None
    weight = json.loads(details)["weight"]
    return _edge(start[3], relation, end[3], weight, packs[start[2]])


def _from_json(line: bytes, packs: Sequence[Pack]) -> Edge | None:
    row = json.loads(line.decode())
    start, relation, end = row["start"], row["relation"], row["end"]
    weight = 1 if row.get("weight") is None else row["weight"]
    for pack in packs:
        if re.search(pack.rules("knowledge")["letters"], start + end):
            return _edge(start, relation, end, weight, pack)
    return None


def _edge(start: str, relation: str, end: str, weight: float, pack: Pack) -> Edge | None:
    relation, weight = relation.strip().removeprefix("/r/"), float(weight)
    if not RELATION.fullmatch(relation) or not math.isfinite(weight):
        raise ValueError(relation)
    start, end = (" ".join(fold(word, pack).replace("_", " ").split()) for word in (start, end))
    # Many rows only pair a Traditional spelling with its Simplified one.
    if start == end or weight <= 0 or not all(0 < len(w) <= LONGEST_WORD for w in (start, end)):
        return None
    relation = SPELLINGS.get(relation.lower(), relation)
    return Edge(pack.language, Fact(start, relation, end, "conceptnet"), weight)
