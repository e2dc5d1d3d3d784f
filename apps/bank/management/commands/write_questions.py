from functools import partial
from typing import Any

from django.core.management import CommandParser

from apps.bank.question_rows import reply_to
from apps.domains.commands import SiteCommand
from wenqu.packs import languages


class Command(SiteCommand):
    help = "Writes a question for each line of JSON on stdin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", choices=languages(), default="zh")

    def handle(self, *args: Any, **options: Any) -> None:
        self.reply_to_lines(partial(reply_to, language=options["language"]), "Writing questions")
