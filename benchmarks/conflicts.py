"""The conflicts in a folder of documents, and how many planted ones are found.

python -m benchmarks.conflicts FOLDER [--show]
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

from wenqu.answering.library import Document, Source
from wenqu.checking.conflicts import conflicts_among
from wenqu.checking.statements import statements_of
from wenqu.packs import Pack
from wenqu.parsing import parse_document

PACK = Pack("zh")
PLANTED = 200


def sources_in(folder: Path) -> list[Source]:
    sources: list[Source] = []
    for number, path in enumerate(sorted(folder.iterdir())):
        parsed = parse_document(path.read_bytes(), path.name, PACK.language)
        document = Document(number, path.name, parsed.title)
        sources += [Source(len(sources) + n, document, p) for n, p in enumerate(parsed.passages)]
    return sources


def planted(source: Source) -> Source:
    """The same words in another document, with one value changed."""
    start, end = statements_of(source, PACK)[0].values[0].span
    text = source.passage.text
    unit = text[start:end].lstrip("0123456789.,零〇一二两三四五六七八九十百千")
    changed = f"{text[:start]}77{'%' if unit.startswith('分之') else unit}{text[end:]}"
    copy = replace(source.document, id=-1 - source.id)
    return Source(-1 - source.id, copy, replace(source.passage, text=changed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    sources, began = sources_in(given.folder), time.process_time()
    found = list(conflicts_among(sources, PACK))
    print(f"{len(sources)} passages, {len(found)} conflicts, {time.process_time() - began:.1f} s")
    for conflict in found if given.show else ():
        for claim in conflict:
            text, (start, end) = claim.holder.passage.text, claim.marks[0]
            around = f"{text[max(start - 50, 0) : start]}[{text[start:end]}]{text[end : end + 15]}"
            print(claim.holder.document.name[:14], claim.holder.passage.clause, repr(around))
        print()
    stating = [source for source in sources if statements_of(source, PACK)]
    copies = [planted(s) for s in random.Random(0).sample(stating, min(PLANTED, len(stating)))]
    pairs = conflicts_among([*sources, *copies], PACK)
    caught = {a.holder.id for a, b in pairs if b.holder.id == -1 - a.holder.id}
    print(f"{len(caught)} of {len(copies)} planted changes found")


if __name__ == "__main__":
    main()
