"""What generation from the graph hands to an editor."""

from dataclasses import dataclass

from wenqu.graph.triple import Triple


@dataclass(frozen=True)
class GraphDraft:
    """`answer` is a sentence, and `triples` are all that it rests on.

    `key` names what is asked, however it is worded, so that a later run can pass over it.
    `shape` is single, hops, intersection, count, comparison, superlative or query.
    """

    question: str
    similar: tuple[str, ...]
    answer: str
    short_answer: str
    triples: tuple[Triple, ...]
    confidence: float
    shape: str
    key: str
    paraphrases: tuple[str, ...] = ()
