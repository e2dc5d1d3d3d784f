import os
from typing import Any

from django.core.management import CommandError, CommandParser

from apps.bank.actions.edit import publish_unreviewed
from apps.bank.actions.generate import generate, start_generation
from apps.bank.serving import sync_bank
from apps.documents.progress import progress_bar
from apps.domains.commands import SiteCommand, existing_domain, models_required
from apps.domains.models import Domain
from apps.jobs.actions import cancel
from apps.jobs.models import Job
from apps.jobs.running import run_job

# As the worker's: a site on the same machine answers first.
NICENESS = 10


class Command(SiteCommand):
    help = "Drafts question bank entries from what has not been read yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domain")
        parser.add_argument(
            "--publish", action="store_true", help="publish every draft that nobody has reviewed"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        domain = existing_domain(options["domain"])
        os.nice(max(NICENESS - os.nice(0), 0))
        self.stdout.write(self.draft(domain))
        if options["publish"]:
            count = publish_unreviewed(domain)
            with models_required(), progress_bar("Indexing") as progress:
                sync_bank(domain, progress)
            self.stdout.write(f"Published: {count}.")

    def draft(self, domain: Domain) -> str:
        job = start_generation(domain, background=False)
        try:
            with progress_bar("Writing questions") as progress:
                run_job(job.pk, generate, progress)
        except KeyboardInterrupt:
            cancel(job)
            raise
        job.refresh_from_db()
        if job.state != Job.State.DONE:
            raise CommandError(job.message or f"{job.get_state_display()}.")
        job.delete()
        return job.message
