from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from apps.domains.commands import SiteCommand
from qgsite.backups.saving import save
from qgsite.whole_files import whole_file


class Command(SiteCommand):
    help = "Copies the database and the uploads, as they are at one moment, into one file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with whole_file(options["file"]) as file:
            contents = save(file)
        for name in contents.missing:
            self.stderr.write(f"The stored file {name} is missing, and was left out.")
        self.stdout.write(f"Wrote {options['file']}: {contents}.")
