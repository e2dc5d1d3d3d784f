import json
import sys
from functools import partial
from itertools import islice
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation
from rest_framework.exceptions import ValidationError

from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, models_required
from apps.riddles.solving import solve
from wenqu.riddles import riddle_languages

CHUNK = 16


class Command(SiteCommand):
    help = "Solves the riddle in each line of JSON on stdin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=riddle_languages(), default="zh")
        parser.add_argument("--explain", action="store_true", help="add candidates and evidence")

    def handle(self, *args: Any, **options: Any) -> None:
        from wenqu.runtime.model import on_all_cores

        lines = filter(bytes.strip, sys.stdin.buffer)
        reply = partial(reply_to, language=options["language"], explain=options["explain"])
        done = failed = 0
        with models_required(), progress_bar("Solving riddles") as progress:
            # The first goes alone, so that the dictionaries are loaded by one thread.
            while chunk := list(islice(lines, CHUNK if done else 1)):
                for row in on_all_cores(reply, chunk):
                    failed += "error" in row
                    self.write_json(row)
                progress(done := done + len(chunk), 0)
        if failed:
            raise CommandError(f"Lines that could not be read: {failed}.")


def reply_to(line: bytes, language: str, explain: bool) -> dict[str, Any]:
    """A row that cannot be read keeps its place, with an `error`."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        return {"id": None, "choice": None, "error": "The line is not a JSON object."}
    try:
        with translation.override("en"):
            solved = solve(row | {"language": language}, may_download=True)
    except ValidationError as error:
        return {"id": row.get("id"), "choice": None, "error": _first_fault(error.detail)}
    brief = ["choice"] if row.get("choices") else ["choice", "answer", "sure"]
    return {"id": row.get("id")} | (solved if explain else {key: solved[key] for key in brief})


def _first_fault(detail: Any) -> str:
    field, faults = next(iter(detail.items()))
    return f"{field}: {faults[0]}"
