from argparse import SUPPRESS
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from apps.chat.starters import create_starters
from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, models_required
from apps.domains.models import Domain
from apps.jobs.outages import waiting_out_outages
from apps.search.upkeep import sync_domain
from qgsite.checks import unworkable
from wenqu.packs import languages
from wenqu.runtime.bundle import install_bundle
from wenqu.runtime.cache import prepare_models


class Command(SiteCommand):
    help = "Fetches and builds the models, and brings every search index up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--starters", action="store_true", help="make the demonstration domains, once"
        )
        parser.add_argument(
            "--bundle", type=Path, help="take the models from `bundle_models`' file"
        )
        parser.add_argument("--starting", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["starting"] and (faults := [f"{m.msg} {m.hint}" for m in unworkable()]):
            raise CommandError("\n".join(faults))
        call_command("clearsessions")
        with models_required():
            if options["bundle"]:
                install_bundle(options["bundle"])
            for language in languages():
                prepare_models(language)
            if options["starters"]:
                create_starters()
            # A site starts without its search engine, and catches up when that is back.
            with waiting_out_outages() if options["starting"] else nullcontext():
                for domain in Domain.objects.all():
                    with progress_bar(f"Indexing {domain.slug}") as progress:
                        sync_domain(domain, progress)
