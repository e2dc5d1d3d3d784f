import json
from functools import partial
from typing import Any

from django.core.management import CommandParser
from django.utils import translation
from rest_framework.exceptions import ValidationError

from apps.domains.commands import SiteCommand
from apps.riddles.solving import solve
from wenqu.riddles import riddle_languages


class Command(SiteCommand):
    help = "Solves the riddle in each line of JSON on stdin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=riddle_languages(), default="zh")
        parser.add_argument("--explain", action="store_true", help="add candidates and evidence")

    def handle(self, *args: Any, **options: Any) -> None:
        reply = partial(reply_to, language=options["language"], explain=options["explain"])
        self.reply_to_lines(reply, "Solving riddles")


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
