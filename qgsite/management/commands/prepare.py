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
from apps.jobs.preparing import languages_in_use
from apps.search.upkeep import sync_domain
from qgsite.checks import unworkable
from qgsite.management.options import add_languages
from wenqu.runtime.bundle import install_bundle
from wenqu.runtime.cache import DEFAULT_LANGUAGE, prepare_models


class Command(SiteCommand):
    help = "Fetches and builds the models, and brings every search index up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--starters", action="store_true", help="add the missing demonstration domains"
        )
        parser.add_argument(
            "--bundle", type=Path, help="take the models from `bundle_models`' file"
        )
        add_languages(parser, "whose models to prepare")
        parser.add_argument("--starting", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["starting"] and (faults := [f"{m.msg} {m.hint}" for m in unworkable()]):
            raise CommandError("\n".join(faults))
        call_command("clearsessions")
        with models_required():
            asked = options["language"]
            if options["bundle"]:
                asked = install_bundle(options["bundle"], asked)
            codes = list(dict.fromkeys([*asked, *languages_in_use()])) or [DEFAULT_LANGUAGE]
            for language in codes:
                prepare_models(language)
            if options["starters"]:
                create_starters(asked or codes, again=not options["starting"])
            # A site starts without its search engine, and catches up when that is back.
            with waiting_out_outages() if options["starting"] else nullcontext():
                for domain in Domain.objects.all():
                    with progress_bar(f"Indexing {domain.slug}") as progress:
                        sync_domain(domain, progress)
