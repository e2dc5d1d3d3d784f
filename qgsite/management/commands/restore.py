from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from apps.accounts.models import User
from apps.chat.starters import forgo_starters
from apps.domains.commands import SiteCommand
from apps.domains.models import Domain
from apps.jobs.models import Presence
from qgsite.backups.archive import BadBackup
from qgsite.backups.restoring import restore


class Command(SiteCommand):
    help = "Puts a backup into the database and the storage that the settings name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete what the site holds")

    def handle(self, *args: Any, **options: Any) -> None:
        if running := Presence.objects.alive().first():
            raise CommandError(f"The site is running on {running.host}. Stop it first.")
        if not options["replace"] and (Domain.objects.exists() or User.objects.exists()):
            raise CommandError("This site has domains or users. Give --replace to delete them.")
        try:
            contents = restore(options["file"])
        except BadBackup as error:
            raise CommandError(f"Nothing was restored: {error}") from error
        forgo_starters()
        self.stdout.write(f"Restored {contents}.")
        call_command("prepare", starting=True)
