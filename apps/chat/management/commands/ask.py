import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from apps.chat.actions.ask import ask
from apps.chat.models import Exchange
from apps.documents.indexing import catch_up
from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, existing_domain, models_required
from apps.domains.models import Domain
from wenqu.answering.reply import Citation, Outcome, Record, Reply
from wenqu.search.index import SearchUnavailable


class Command(SiteCommand):
    help = "Asks a domain one question, or a batch of them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domain")
        parser.add_argument("question", nargs="?")
        parser.add_argument("--json", action="store_true", help="print the whole reply as JSON")
        parser.add_argument("--conversation", default="", help="follow on from an earlier reply")
        parser.add_argument(
            "--batch", action="store_true", help="answer JSON Lines {id, question} from stdin"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["batch"] == (options["question"] is not None):
            raise CommandError("Give either a question or --batch.")
        domain = existing_domain(options["domain"])
        with models_required(), suppress(SearchUnavailable), progress_bar("Indexing") as progress:
            catch_up(domain, progress)
        if options["batch"]:
            self.answer_batch(domain)
        else:
            self.answer_one(domain, options["question"], options["conversation"], options["json"])

    def answer_one(self, domain: Domain, question: str, conversation: str, as_json: bool) -> None:
        try:
            turn = ask(domain, question, Exchange.Channel.COMMAND, conversation)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        if as_json:
            self.write_json(turn.as_json())
        else:
            self.stdout.write("\n".join(_lines(turn.reply)))
        if turn.reply.outcome is Outcome.UNAVAILABLE:
            raise SystemExit(1)

    def answer_batch(self, domain: Domain) -> None:
        unanswered = 0
        for line in filter(bytes.strip, sys.stdin.buffer):
            row = _reply_to(domain, line)
            unanswered += "error" in row or row["outcome"] == Outcome.UNAVAILABLE
            self.write_json(row)
        if unanswered:
            raise CommandError(f"Lines that could not be answered: {unanswered}.")


def _reply_to(domain: Domain, line: bytes) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return _error(None, "bad_line", "The line is not JSON.")
    row_id = row.get("id") if isinstance(row, dict) else None
    if not isinstance(row, dict) or not isinstance(row.get("question"), str):
        return _error(row_id, "bad_line", 'The line needs a "question" that is text.')
    conversation = str(row.get("conversation") or "")
    try:
        turn = ask(domain, row["question"], Exchange.Channel.COMMAND, conversation)
        return {"id": row_id} | turn.as_json()
    except ValidationError as error:
        return _error(row_id, error.code, error.messages[0])


def _error(row_id: object, code: str | None, detail: str) -> dict[str, Any]:
    return {"id": row_id, "answered": False, "code": code, "error": detail}


def _lines(reply: Reply) -> Iterator[str]:
    if reply.understood:
        yield f"({reply.understood})"
    yield reply.answer
    yield from map(_cite, reply.citations)
    for other in reply.alternatives:
        yield f"\nAnother source says: {other.answer}"
        yield from map(_cite, other.citations)
    if reply.nearest:
        yield "\nNearest passages:"
        yield from map(_cite, reply.nearest)
    yield from (f"  ? {suggestion}" for suggestion in reply.suggestions)


def _cite(citation: Citation | Record) -> str:
    cited = citation.as_json()
    place = f"{cited['document']} {cited['clause']}".strip()
    if isinstance(citation, Record):
        place = place or citation.kind
    text = " ".join(f"{cited['text']} {cited['notes']}".split())
    return f"  [{place}] {text}"
