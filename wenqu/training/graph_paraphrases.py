"""Sentences that say an atomic subgraph, for the paraphraser to learn from."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import rjieba

from wenqu.graph.asking.form import Edge, Edges, Node, Unknown
from wenqu.graph.asking.names import bare, letters, rules
from wenqu.graph.asking.prompt import Paraphrase, atom_slots
from wenqu.graph.asking.slotting import with_slots
from wenqu.packs import Pack
from wenqu.search.index import Item
from wenqu.search.term_index import TermIndex
from wenqu.text.sentences import sentence_spans
from wenqu.training.graph_labels import GraphLabels
from wenqu.training.labelled import OPEN_SETS, read_set

HITS = 5
# What a sentence may say besides its names. More is nearly always another fact.
MOST_LETTERS = 9
NAME_TAGS = ("nr", "ns", "nt", "nz", "m", "eng", "t")


def distant(edges: Sequence[Edge], data: Path, pack: Pack) -> Iterator[Paraphrase]:
    """Distant supervision: a sentence that holds both ends of a triple is taken to state it."""
    passages = list(dict.fromkeys(q.clause for name in OPEN_SETS for q in read_set(data, name)))
    pairs = {text[i : i + 2] for p in passages for text in [p.text] for i in range(len(text))}
    with tempfile.TemporaryDirectory() as folder:
        index = TermIndex(Path(folder), pack)
        index.replace({0: [Item(n, p.text, p.title) for n, p in enumerate(passages)]})
        searcher = index.open()
        for edge in dict.fromkeys(edges):
            ends = [bare(str(node), pack) for node in (edge.subject, edge.object)]
            findable = all(end[i : i + 2] in pairs for end in ends for i in range(len(end) - 1))
            if findable and min(map(len, ends)) > 1 and ends[0] not in ends[1]:
                for hit in index.search(searcher, " ".join(ends), HITS, None):
                    yield from _stating(edge, ends, passages[hit].text, pack)


def _stating(edge: Edge, ends: list[str], text: str, pack: Pack) -> Iterator[Paraphrase]:
    if not all(end in text for end in ends):
        return
    first, second = rules(pack)["prompt"]["slots"][:2]
    for start, end in sentence_spans(text, pack):
        if not all(name in text[start:end] for name in ends):
            continue
        sentence = with_slots(text[start:end], {ends[0]: first, ends[1]: second}, pack)
        clauses = re.findall(r"\w+", re.sub(rules(pack)["wording"]["aside"], "", sentence))
        clause = next((clause for clause in clauses if second in clause), "")
        if first not in clause and clauses[0].startswith(first):
            clause = first + clause
        rest = letters(clause.replace(first, "").replace(second, ""), pack)
        on_topic = first in clause and set(rest) & set(edge.relation)
        named = any(tag in NAME_TAGS for _, tag in rjieba.tag(rest))
        if on_topic and second in clause and 1 < len(rest) <= MOST_LETTERS and not named:
            yield Paraphrase((edge,), clause)


def restated(edge: Edge, template: str, pack: Pack) -> Paraphrase | None:
    """A training question with its answer put in place of the question word."""
    wording, (first, second) = rules(pack)["wording"], rules(pack)["prompt"]["slots"][:2]
    for pattern in wording["question_phrases"]:
        sentence, found = re.subn(pattern, second, template.removesuffix(wording["mark"]))
        if found == 1 and sentence.startswith(first) and not re.search(wording["asks"], sentence):
            return Paraphrase((edge,), sentence)
    return None


def labelled(labels: GraphLabels, pack: Pack) -> Iterator[Paraphrase]:
    slots = rules(pack)["prompt"]["slots"]
    for relation in labels.relations:
        edge = Edge(labels.name(relation.subject), relation.name, labels.value(relation))
        yield Paraphrase((edge,), relation.sentence.format(s=slots[0], o=slots[1]))
    for key, sentence in labels.sentences.items():
        head, *others = key.split("+")
        node = Unknown("y")
        atom = (Edge(Unknown("x"), head, node), *(Edge(node, r, Unknown(r)) for r in others))
        yield Paraphrase(atom, sentence.format(*slots))


class Phrasebook:
    """Stands in for the paraphraser while the question writer's examples are made."""

    def __init__(self, paraphrases: Sequence[Paraphrase], generic: str, pack: Pack) -> None:
        self._sentences = {_key(p.atom): p.sentence for p in reversed(paraphrases)}
        self._generic, self._pack = generic, pack

    def say(self, atom: Edges) -> Paraphrase:
        slots = atom_slots(atom, self._pack)
        if len(slots) == len(atom) + 1 and (known := self._sentences.get(_key(atom))):
            return Paraphrase(atom, known)
        return Paraphrase(atom, ",".join(self._single(edge, slots) for edge in atom))

    def _single(self, edge: Edge, slots: dict[Node, str]) -> str:
        return self._generic.format(s=slots[edge.subject], r=edge.relation, o=slots[edge.object])


def _key(atom: Edges) -> tuple[str, ...]:
    return tuple(edge.relation for edge in atom)
