"""N-Triples and Turtle. Things are called by their labels, or else by the end of their IRIs."""

import re
from collections import Counter, defaultdict
from itertools import islice
from typing import Any
from urllib.parse import unquote

from wenqu.graph.files.batch import Batch
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.lines import decode
from wenqu.parsing.formats.signatures import Container, check_container
from wenqu.sheets import limits

RDF_SUFFIXES = (".nt", ".ttl")
# Lets a file write <陈嘉庚> with no scheme.
BASE = "wenqu:/"


class BadRdf(ValueError):
    """This line is neither Turtle nor N-Triples."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def read_rdf(data: bytes, language: str) -> Batch:
    """Raises `UnreadableFile` or `BadRdf`. A refusal's place is the statement's number."""
    batch = Batch(Pack(language))
    rules = batch.pack.rules("graph_files")["rdf"]
    statements = _parse(data, language)
    labels = _labels(statements, rules)
    names = _names(statements, labels, rules["namesake"])
    predicates = {predicate for _, predicate, _ in statements}
    for number, (subject, predicate, value) in enumerate(statements, 1):
        local = _local(predicate)
        relation = (
            labels.get(predicate) or rules["relations"].get(local) or worded(local, batch.pack)
        )
        text = value.value if _is_literal(value) else names.get(value)
        if _is_label(predicate, value, rules):
            if subject in predicates or text == labels[subject]:
                continue
            relation = rules["alias"]
        if subject not in names or text is None:
            batch.refuse(str(number), "unnamed")
        else:
            batch.add(str(number), names[subject], relation, text)
    return batch


def _parse(data: bytes, language: str) -> list[tuple[Any, Any, Any]]:
    from pyoxigraph import RdfFormat, parse

    if not data.strip():
        raise UnreadableFile("empty", "The file is empty.")
    if len(data) > limits.FILE_BYTES:
        raise limits.too_large()
    check_container(data, "as RDF", Container.TEXT)
    # N-Triples is a subset of Turtle.
    quads = parse(decode(data, conventions(language)), RdfFormat.TURTLE, base_iri=BASE)
    try:
        found = [(q.subject, q.predicate, q.object) for q in islice(quads, limits.ROWS + 1)]
    except SyntaxError as error:
        raise BadRdf(error.lineno or 1) from error
    limits.Budget().spend(rows=len(found))
    return found


def _labels(statements: list[tuple[Any, Any, Any]], rules: dict[str, Any]) -> dict[Any, str]:
    offered: dict[Any, list[tuple[Any, int, str]]] = defaultdict(list)
    languages = rules["languages"]
    for subject, predicate, value in statements:
        if _is_label(predicate, value, rules):
            tag = (value.language or "").lower()
            fit = languages.index(tag) if tag in languages else len(languages)
            rank = fit, rules["labels"].split().index(_local(predicate))
            offered[subject].append((rank, len(offered[subject]), value.value))
    return {node: min(found)[-1] for node, found in offered.items()}


def _names(
    statements: list[tuple[Any, Any, Any]], labels: dict[Any, str], namesake: str
) -> dict[Any, str]:
    """Two things with one label stay apart, as namesakes."""
    from pyoxigraph import NamedNode

    nodes = dict.fromkeys(node for subject, _, value in statements for node in (subject, value))
    names = {
        n: labels.get(n) or _local(n) for n in nodes if n in labels or isinstance(n, NamedNode)
    }
    uses = Counter(labels.values())
    return {
        node: namesake.format(name=name, local=_local(node))
        if node in labels and uses[name] > 1
        else name
        for node, name in names.items()
    }


def _is_literal(node: Any) -> bool:
    return hasattr(node, "datatype")


def _is_label(predicate: Any, value: Any, rules: dict[str, Any]) -> bool:
    return _is_literal(value) and _local(predicate) in rules["labels"].split()


def _local(node: Any) -> str:
    iri = node.value.removeprefix(BASE).rstrip("/#")
    last = re.split("[/#]", iri)[-1] if "/" in iri or "#" in iri else iri.rpartition(":")[2]
    return unquote(last).replace("_", " ")
