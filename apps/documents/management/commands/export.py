import sys
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any

from django.core.management import CommandError, CommandParser

from apps.documents.actions.export import SHEETS
from apps.domains.commands import SiteCommand, existing_domain
from wenqu.sheets.writing import WRITERS


class Command(SiteCommand):
    help = "Writes out what a domain holds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domain")
        parser.add_argument("--what", choices=list(SHEETS), default="passages")
        parser.add_argument("--format", choices=list(WRITERS), default="jsonl")
        parser.add_argument("--output", type=Path, help="a file (default: stdout)")

    def handle(self, *args: Any, **options: Any) -> None:
        sheet = SHEETS[options["what"]](existing_domain(options["domain"]))
        write, path = WRITERS[options["format"]], options["output"]
        if path is None:
            if options["format"] == "xlsx" and sys.stdout.isatty():
                raise CommandError("An Excel file cannot be shown in a terminal: use --output.")
            # A reader that stops early, such as `head`, then leaves no query half read.
            with TemporaryFile() as whole:
                write(sheet, whole)
                whole.seek(0)
                copyfileobj(whole, sys.stdout.buffer)
            sys.stdout.flush()
            return
        try:
            with path.open("wb") as output:
                write(sheet, output)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
