from typing import Any

from django.core.management import CommandParser

from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, existing_domain, models_required
from apps.domains.models import Domain
from apps.search.upkeep import drop_orphans, rebuild_domain


class Command(SiteCommand):
    help = "Builds search indexes again from the database, while the site goes on answering."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domains", nargs="*", metavar="domain", help="default: all")

    def handle(self, *args: Any, **options: Any) -> None:
        for domain in list(map(existing_domain, options["domains"])) or Domain.objects.all():
            with models_required(), progress_bar(f"Indexing {domain.slug}") as progress:
                rebuild_domain(domain, progress)
            self.stdout.write(f"Rebuilt {domain.slug}.")
        drop_orphans()
