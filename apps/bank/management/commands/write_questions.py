import sys
from functools import partial
from itertools import islice
from typing import Any

from django.core.management import CommandError, CommandParser

from apps.bank.question_rows import reply_to
from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, models_required
from wenqu.packs import languages

CHUNK = 16


class Command(SiteCommand):
    help = "Writes a question for each line of JSON on stdin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=languages(), default="zh")

    def handle(self, *args: Any, **options: Any) -> None:
        from wenqu.runtime.model import on_all_cores

        lines = filter(bytes.strip, sys.stdin.buffer)
        done = failed = 0
        with models_required(), progress_bar("Writing questions") as progress:
            while chunk := list(islice(lines, CHUNK)):
                for row in on_all_cores(partial(reply_to, language=options["language"]), chunk):
                    failed += "error" in row
                    self.write_json(row)
                progress(done := done + len(chunk), 0)
        if failed:
            raise CommandError(f"Lines that could not be read: {failed}.")
