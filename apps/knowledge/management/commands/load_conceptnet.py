from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand
from apps.knowledge.actions.load import load_conceptnet
from wenqu.knowledge.conceptnet import BadFile
from wenqu.packs import languages


class Command(SiteCommand):
    help = "Loads ConceptNet's dump, or JSON Lines of {start, relation, end}, for all domains."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="gzipped or not")
        parser.add_argument(
            "--language", action="append", choices=languages(), help="only this one; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, wanted = options["file"], options["language"] or languages()
        try:
            with path.open("rb") as file, progress_bar(path.name) as progress:
                loaded = load_conceptnet(file, progress, wanted)
            is_empty = not path.stat().st_size
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror or error}.") from error
        except BadFile as error:
            raise CommandError(f"{path}: {error}") from error
        if is_empty:
            raise CommandError(f"{path} is empty.")
        self.stdout.write(f"Facts read: {loaded.read}. New: {loaded.added}.")
        if not loaded.read:
            self.stderr.write(f"No row is in an installed language ({', '.join(wanted)}).")
