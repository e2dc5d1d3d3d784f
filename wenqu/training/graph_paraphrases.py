"""Sentences that say an atomic subgraph, for the paraphraser to learn from."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from wenqu.graph.asking.checks import paraphrase_holds
from wenqu.graph.asking.extraction import from_pair
from wenqu.graph.asking.form import Edge, Edges, Node, Unknown
from wenqu.graph.asking.names import bare, rules
from wenqu.graph.asking.prompt import Paraphrase, atom_slots
from wenqu.graph.asking.slotting import with_slots
from wenqu.packs import Pack
from wenqu.search.term_index import FolderTerms
from wenqu.text.normalise import fold
from wenqu.text.phrases import gap
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import terms
from wenqu.training.graph_labels import GraphLabels
from wenqu.training.labelled import read_sets

HITS = 5
# What a sentence may say besides its names. More is nearly always another fact.
MOST_LETTERS = 7


def extracted(data: Path, pack: Pack) -> list[Edge]:
    """Few of the public triples are about the passages' subjects; their own questions give more."""
    questions = read_sets(data, "open", pack)
    triples = [p.triple for q in questions for p in from_pair(q.formal, q.answer, pack)]
    return [Edge(triple.subject, triple.relation, triple.object) for triple in triples]


def distant(edges: Sequence[Edge], data: Path, pack: Pack) -> Iterator[Paraphrase]:
    """Distant supervision: a sentence that holds both ends of a triple is taken to state it."""
    passages = list(dict.fromkeys(q.clause for q in read_sets(data, "open", pack)))
    pairs = {
        text[i : i + 2] for p in passages for text in [fold(p.text, pack)] for i in range(len(text))
    }
    with tempfile.TemporaryDirectory() as folder:
        index = FolderTerms(Path(folder, "index", "terms"))
        texts = (" ".join(terms(f"{p.title}\n{p.text}", pack)) for p in passages)
        index.write({0: list(enumerate(texts))}, {0: ""})
        for edge in dict.fromkeys(edges):
            ends = [fold(bare(str(node), pack), pack) for node in (edge.subject, edge.object)]
            findable = all(end[i : i + 2] in pairs for end in ends for i in range(len(end) - 1))
            if findable and min(map(len, ends)) > 1 and ends[0] not in ends[1]:
                wanted = list(dict.fromkeys(terms(" ".join(ends), pack)))
                for hit in index.search(wanted, HITS, None):
                    yield from _stating(edge, ends, fold(passages[hit].text, pack), pack)


def _stating(edge: Edge, ends: list[str], text: str, pack: Pack) -> Iterator[Paraphrase]:
    """An article names its subject once, and leaves it out of the clauses that follow."""
    wording, (first, second) = rules(pack)["wording"], rules(pack)["prompt"]["slots"][:2]
    text = re.sub(wording["aside"], "", text)
    for sentence in (text[start:end] for start, end in sentence_spans(text, pack)):
        if ends[1] not in sentence or not (ends[0] in sentence or text.startswith(ends[0])):
            continue
        clauses = re.findall(r"\w+", with_slots(sentence, {ends[0]: first, ends[1]: second}, pack))
        clause = next((clause for clause in clauses if second in clause), "")
        clause = clause if first in clause else first + re.sub(wording["pronoun"], "", clause)
        on_topic = set(clause) & set(edge.relation) and clause.endswith(second)
        paraphrase = Paraphrase((edge,), clause)
        if on_topic and len(clause) <= MOST_LETTERS + 2 and paraphrase_holds(paraphrase, pack):
            yield paraphrase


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
        return Paraphrase(
            atom, f",{gap(self._pack)}".join(self._single(edge, slots) for edge in atom)
        )

    def _single(self, edge: Edge, slots: dict[Node, str]) -> str:
        return self._generic.format(s=slots[edge.subject], r=edge.relation, o=slots[edge.object])


def _key(atom: Edges) -> tuple[str, ...]:
    return tuple(edge.relation for edge in atom)
