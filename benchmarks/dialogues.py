"""Asks the second turn of model-labelled dialogues, after the first."""

from collections import defaultdict
from pathlib import Path

from benchmarks.evaluation import DOMAINS, LANGUAGE, library_of, options
from wenqu.answering.bot import load_bot
from wenqu.packs import Pack
from wenqu.sentences.by_characters.comparison import squeezed
from wenqu.training.corpus import read_rows


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--dev", action="store_true", help="the set that rules were tuned on")
    args = parser.parse_args()
    name, pack = "dialogues.dev.jsonl" if args.dev else "dialogues.jsonl", Pack(LANGUAGE)
    libraries = {domain: library_of(domain, args.data, args.folder) for domain in DOMAINS}
    by_kind = defaultdict(list)
    for row in read_rows(Path(__file__).parent / name):
        library = libraries[row["domain"]]
        reply = load_bot(LANGUAGE).answer(row["second"], library, previous=row["first"])
        said = squeezed(reply.answer, pack) if reply.answered else ""
        right = any(squeezed(answer, pack) in said for answer in row["answers"])
        by_kind[row["kind"]].append(right)
        if not right and args.dev:
            print(
                row["first"], row["second"], reply.understood, said[:60], row["answers"], sep=" | "
            )
    by_kind["all"] = [right for own in list(by_kind.values()) for right in own]
    print({kind: f"{sum(own)} of {len(own)}" for kind, own in by_kind.items()})


if __name__ == "__main__":
    main()
