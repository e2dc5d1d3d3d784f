"""Time to answer, against Haystack's defaults on the same passages, terms and weights.

It needs the packages in benchmarks/requirements.txt. Times are CPU seconds: hold it to one core,
since waiting threads would count too.
"""

import os
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.evaluation import DOMAINS, LANGUAGE, library_of, options, questions_of
from benchmarks.stock_models import save_encoder, save_reader
from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.library import index_item
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.terms import terms

# From a question to its short answer.
Asker = Callable[[str], str]

PACK = Pack(LANGUAGE)


def haystack(library: MemoryLibrary, folder: Path) -> Asker:
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document, Pipeline
    from haystack.components.joiners import DocumentJoiner
    from haystack.components.retrievers import InMemoryBM25Retriever, InMemoryEmbeddingRetriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack_integrations.components.embedders import sentence_transformers as embedders
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    class Store(InMemoryDocumentStore):
        def _tokenize_bm25(self, text: str) -> list[str]:
            return terms(text, PACK)

    encoder, store = (
        save_encoder(PACK, folder / "encoder"),
        Store(embedding_similarity_function="cosine"),
    )
    texts = dict.fromkeys(fold(index_item(source).in_context, PACK) for source in library.all)
    documents = [Document(content=text) for text in texts]
    store.write_documents(
        embedders.SentenceTransformersDocumentEmbedder(model=encoder).run(documents)["documents"]
    )
    pipeline = Pipeline()
    pipeline.add_component(
        "embed", embedders.SentenceTransformersTextEmbedder(model=encoder, progress_bar=False)
    )
    pipeline.add_component("vectors", InMemoryEmbeddingRetriever(store))
    pipeline.add_component("terms", InMemoryBM25Retriever(store))
    pipeline.add_component("join", DocumentJoiner())
    pipeline.add_component(
        "read", TransformersExtractiveReader(model=save_reader(PACK, folder / "reader"))
    )
    pipeline.connect("embed.embedding", "vectors.query_embedding")
    pipeline.connect("vectors", "join")
    pipeline.connect("terms", "join")
    pipeline.connect("join", "read.documents")

    def ask(question: str) -> str:
        query = fold(question, PACK)
        inputs = {"embed": {"text": query}, "terms": {"query": query}, "read": {"query": query}}
        best = next(answer for answer in pipeline.run(inputs)["read"]["answers"] if answer.data)
        return str(best.data)

    return ask


def wenqu(library: MemoryLibrary) -> Asker:
    return lambda question: load_bot(LANGUAGE).answer(question, library).short_answer


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--questions", type=int, default=20, help="from each domain")
    parser.add_argument("--domains", nargs="+", default=DOMAINS)
    args = parser.parse_args()
    for domain in args.domains:
        library = library_of(domain, args.data, args.folder)
        askers = {"Haystack": haystack(library, args.folder), "Wenqu": wenqu(library)}
        # Haystack cannot decline, list or say yes, so both are asked only for spans.
        spans = [
            g
            for g in questions_of(domain, args.data)
            if g["answers"] and g["kind"] not in ("yesno", "clause")
        ]
        golds = random.Random(0).sample(spans, args.questions)
        seconds: dict[str, list[float]] = {name: [] for name in askers}
        right = dict.fromkeys(askers, 0)
        for ask in askers.values():
            ask(golds[0]["question"])
        for gold in golds:
            for name, ask in askers.items():
                began = time.process_time()
                short = ask(gold["question"])
                seconds[name].append(time.process_time() - began)
                right[name] += any(
                    fold(answer, PACK) in fold(short, PACK) for answer in gold["answers"]
                )
        medians = {name: statistics.median(own) for name, own in seconds.items()}
        for name, median in medians.items():
            print(f"{domain}, {name}: median {median:.2f} s,", end=" ")
            print(f"{median / medians['Wenqu']:.1f}x, {right[name]} of {len(golds)} right")


if __name__ == "__main__":
    main()
