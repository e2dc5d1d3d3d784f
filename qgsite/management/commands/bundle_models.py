from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from apps.domains.commands import SiteCommand, models_required
from qgsite.whole_files import whole_file
from wenqu.runtime.bundle import write_bundle


class Command(SiteCommand):
    help = "Writes every model into one file, for `prepare --bundle` on a closed network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gpu", action="store_true", help="add what a GPU worker needs")

    def handle(self, *args: Any, **options: Any) -> None:
        with models_required(), whole_file(options["file"]) as file:
            write_bundle(file, for_gpu=options["gpu"])
        self.stdout.write(f"Wrote {options['file']}.")
