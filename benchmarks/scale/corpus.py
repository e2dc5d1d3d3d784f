"""A corpus of any size: real documents as far as they go, then ones made of their sentences."""

import pickle
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from benchmarks.evaluation import DOMAINS, LANGUAGE
from wenqu.answering.library import Document, Source, index_item
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.parsing.passage import Passage
from wenqu.search.encoder import Encoder
from wenqu.text.normalise import to_numeral
from wenqu.text.phrases import listed
from wenqu.text.terms import terms
from wenqu.training.corpus import MEASURED_SOURCES, read_rows

PACK = Pack(LANGUAGE)
ARTICLES_A_VOLUME = 25
# Outside the evaluation domains only this many characters of a real passage are encoded.
OPENING = 24
SENTENCE = re.compile(r"[^。；\n]{8,}[。；]")
NUMBER = re.compile(r"^(第\S{1,6}条|[A-Z\d]+(\.\d+)+)\s*")
PLACE = re.compile(r"^(中华人民共和国|.{2,8}?(省|市|自治[区州县]|特区)|[A-Z][A-Z/\d\s_.-]+)")
KINDS = ("条例", "办法", "规定", "实施细则", "规程", "指南")
# Of the documents that are made: those that are regulations, and of them those of one place.
RULES, LOCAL = 0.8, 0.6


@dataclass(frozen=True)
class Text:
    """A document, with a vector for each passage."""

    title: str
    name: str
    passages: Sequence[Passage]
    vectors: np.ndarray

    def in_context(self) -> list[str]:
        document = Document(0, self.name, self.title)
        return [index_item(Source(0, document, p)).in_context for p in self.passages]


class Corpus:
    """Every size begins with the evaluation domains, which the questions are about."""

    def __init__(self, data: Path, folder: Path) -> None:
        paths = sorted(p for d in DOMAINS for p in (data / "domains" / d / "documents").iterdir())
        own = ((path.name, path.read_text("utf-8")) for path in paths)
        self.own = _kept(folder / "own.pickle", lambda: _read(own, whole=True))
        self.rules = _kept(folder / "rules.pickle", lambda: _read(_rules(data)))
        self.prose = _kept(folder / "prose.pickle", lambda: _read(_prose(data)))

    def texts(self, passages: int) -> Iterator[Text]:
        """The same ones each time, up to the first that brings them to that many passages.

        Where the evaluation domains alone have more, their longest document is cut short.
        """
        longest = max(self.own, key=lambda text: len(text.passages))
        excess = sum(len(text.passages) for text in self.own) - passages
        for text in self._endless():
            if passages <= 0:
                return
            if text is longest and excess > 0:
                text = replace(
                    text, passages=text.passages[:-excess], vectors=text.vectors[:-excess]
                )
            passages -= len(text.passages)
            yield text

    def _endless(self) -> Iterator[Text]:
        real = [*self.own, *self.rules, *self.prose]
        yield from real
        chance, titles = random.Random(0), {text.title for text in real}
        rules, prose = _Quarry(self.rules), _Quarry(self.prose)
        while True:
            is_rule = chance.random() < RULES
            text = (rules if is_rule else prose).document(chance, is_rule)
            if text.title not in titles:
                titles.add(text.title)
                yield text


def terms_of(text: str) -> str:
    """No term crosses the end of a sentence, so each sentence is cut once."""
    return " ".join(map(_sentence_terms, re.split("[。；\n]", text)))


@cache
def _sentence_terms(sentence: str) -> str:
    return " ".join(terms(sentence, PACK))


@cache
def _article(number: int) -> str:
    return f"第{to_numeral(str(number), PACK)}条"


class _Quarry:
    def __init__(self, texts: Sequence[Text]) -> None:
        self._sentences = {
            text.title: found
            for text in texts
            if (
                found := [
                    (sentence, vector)
                    for passage, vector in zip(text.passages, text.vectors, strict=True)
                    for sentence in SENTENCE.findall(NUMBER.sub("", passage.text))
                ]
            )
        }
        self._titles = list(self._sentences)
        provinces = PACK.rules("places")["provinces"].items()
        self._places = [f"{city}市" for _, cities in provinces for city in listed(cities)]

    def document(self, chance: random.Random, is_rule: bool) -> Text:
        """Of sentences from three real ones, with some 60 passages but sometimes hundreds."""
        models = chance.sample(self._titles, 3)
        pool = [pair for title in models for pair in self._sentences[title]]
        passages, vectors = [], []
        for number in range(1, 2 + min(round(chance.lognormvariate(4, 0.6)), 600)):
            parts = chance.choices(pool, k=chance.randint(1, 4))
            clause = _article(number) if is_rule else ""
            text = f"{clause} {''.join(sentence for sentence, _ in parts)}".strip()
            passages.append(Passage(text, clause=clause))
            vectors.append(sum(len(sentence) * vector.astype("f") for sentence, vector in parts))
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        title = self._title(models, chance, is_rule)
        return Text(title, f"{title}.md", passages, unit.astype(np.float16))

    def _title(self, models: Sequence[str], chance: random.Random, is_rule: bool) -> str:
        first, second = (PLACE.sub("", title) for title in models[:2])
        if not is_rule:
            return f"{first[:6]}与{second[:6]}"
        place = chance.choice(self._places) if chance.random() < LOCAL else ""
        return f"{place}{first[:4]}{second[:4]}{chance.choice(KINDS)}"


def _rules(data: Path) -> Iterator[tuple[str, str]]:
    lines = defaultdict(list)
    for row in read_rows(data / "domains" / "civil-engineering" / "corpus.jsonl.gz"):
        if not MEASURED_SOURCES.search(row["source"]):
            title = re.sub(r"^.*[:/]|\(.*\)", "", row["source"])
            lines[title].append(row["text"])
    for title, texts in lines.items():
        yield f"{title}.md", "\n\n".join([f"# {title}", *texts])


def _prose(data: Path) -> Iterator[tuple[str, str]]:
    """Encyclopedia articles and court judgments, bound into volumes."""
    paths = sorted(p for name in ("cmrc", "drcd", "cjrc") for p in data.glob(f"reading/{name}*"))
    articles = list({r["context"]: r["title"] for p in paths for r in read_rows(p)}.items())
    for number, start in enumerate(range(0, len(articles), ARTICLES_A_VOLUME), 1):
        volume = articles[start : start + ARTICLES_A_VOLUME]
        title = f"{volume[0][1].replace('/', '')}等（卷{number}）"
        parts = (f"## {heading}\n\n{text}" for text, heading in volume)
        yield f"{title}.md", "\n\n".join([f"# {title}", *parts])


def _read(files: Iterator[tuple[str, str]], whole: bool = False) -> list[Text]:
    """Parsed as by the product, and encoded likewise if `whole`."""
    encoder, texts = Encoder(PACK), []
    for name, content in tqdm(list(files), "Encoding", unit=" documents", mininterval=10):
        parsed = parse_document(content.encode(), name, LANGUAGE)
        bare = Text(parsed.title, name, parsed.passages, np.empty(0))
        openings = [NUMBER.sub("", passage.text)[:OPENING] for passage in parsed.passages]
        vectors = np.array(encoder.encode_all(bare.in_context() if whole else openings), np.float16)
        texts.append(Text(parsed.title, name, parsed.passages, vectors))
    return texts


def _kept(path: Path, make: Callable[[], list[Text]]) -> list[Text]:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    texts: list[Text] = pickle.loads(path.read_bytes())
    return texts
