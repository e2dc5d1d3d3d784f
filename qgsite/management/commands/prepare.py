from typing import Any

from django.core.management import CommandParser, call_command

from apps.chat.starters import create_starters
from apps.documents.indexing import sync_index
from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, models_required
from apps.domains.models import Domain
from wenqu.packs import languages


class Command(SiteCommand):
    help = "Fetches and builds the models, and brings every search index up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--starters", action="store_true", help="make the demonstration domains, once"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from wenqu.runtime.cache import prepare_models

        call_command("clearsessions")
        with models_required():
            for language in languages():
                prepare_models(language)
            if options["starters"]:
                create_starters()
            for domain in Domain.objects.all():
                with progress_bar(f"Indexing {domain.slug}") as progress:
                    sync_index(domain, progress=progress)
