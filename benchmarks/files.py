"""Loads each sample file into a domain of its own with `ingest`, then checks `export` and `ask`."""

import argparse
import json
import os
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.management import call_command

LONGEST_ANSWER = 400


def command(*arguments: object) -> list[dict[str, Any]]:
    output = StringIO()
    try:
        call_command(*map(str, arguments), stdout=output)
    except SystemExit:
        return []
    return [json.loads(line) for line in output.getvalue().splitlines()]


def squeezed(text: str) -> str:
    return "".join(text.split())


def misreadings(domain: str, path: Path, expected: dict[str, Any], scratch: Path) -> Iterator[str]:
    kind = expected["type"]
    [added] = command("ingest", domain, path, "--json") or [{"type": "refused"}]
    if added["type"] != kind:
        yield f"{added['type']}, not {kind}"
    elif kind == "document":
        command("export", domain, "--what", "passages", "--output", scratch / "rows")
        rows = [json.loads(line) for line in (scratch / "rows").read_bytes().splitlines()]
        texts = ["".join(row["text"] for row in rows), *(row["heading"] for row in rows)]
        for phrase in expected["contains"]:
            if not any(squeezed(phrase) in squeezed(text) for text in texts):
                yield f"lacks {phrase}"
    elif added[count := "pairs" if kind == "faq" else "triples"] != expected[count]:
        yield f"{added[count]} {count}, not {expected[count]}"


def misses(domain: str, expected: dict[str, Any]) -> Iterator[str]:
    for asked in expected["ask"]:
        [reply] = command("ask", domain, asked["question"], "--json")
        is_short = expected["type"] == "faq" or len(reply["answer"]) <= LONGEST_ANSWER
        is_right = squeezed(asked["expect"]) in squeezed(reply["answer"])
        if not (reply["answered"] and is_short and is_right):
            yield f"{asked['question']} -> {reply['answer'][:60]!r} ({reply['confidence']})"


def main(folder: Path, only: str, kind: str | None, scratch: Path) -> None:
    rows = map(json.loads, (folder / "expected.jsonl").read_bytes().splitlines())
    chosen = [row for row in rows if only in row["file"] and kind in (None, row["type"])]
    read = answered = 0
    for number, row in enumerate(chosen):
        wrong = list(misreadings(f"file{number}", folder / row["file"], row, scratch))
        missed = list(misses(f"file{number}", row))
        read, answered = read + (not wrong), answered + len(row["ask"]) - len(missed)
        print(row["file"], *wrong, *missed, sep="\n    ", flush=True)
    print(f"Read as expected: {read} of {len(chosen)} files.", end=" ")
    print(f"Answered: {answered} of {sum(len(row['ask']) for row in chosen)} questions.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the files, with their expected.jsonl")
    parser.add_argument("--type", choices=["document", "faq", "triples"])
    parser.add_argument("--only", default="", help="part of a file's name")
    args = parser.parse_args()
    with TemporaryDirectory() as data:
        os.environ.update(WENQU_DATA=data, DJANGO_SETTINGS_MODULE="qgsite.settings")
        for server in ("DATABASE_URL", "ELASTICSEARCH_URL", "CELERY_BROKER_URL"):
            os.environ.pop(server, None)
        django.setup()
        main(args.folder, args.only, args.type, Path(data))
