from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from apps.domains.commands import SiteCommand, models_required
from apps.jobs.preparing import languages_in_use
from qgsite.management.options import add_languages
from qgsite.whole_files import whole_file
from wenqu.runtime.bundle import write_bundle
from wenqu.runtime.cache import DEFAULT_LANGUAGE


class Command(SiteCommand):
    help = "Writes the models into one file, for `prepare --bundle` on a closed network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gpu", action="store_true", help="add what a GPU worker needs")
        add_languages(parser, "whose models to pack")

    def handle(self, *args: Any, **options: Any) -> None:
        codes = options["language"] or languages_in_use() or [DEFAULT_LANGUAGE]
        with models_required(), whole_file(options["file"]) as file:
            write_bundle(file, codes, for_gpu=options["gpu"])
        self.stdout.write(f"Wrote {options['file']}.")
