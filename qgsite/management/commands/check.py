from typing import Any

from django.core import checks
from django.core.management.commands import check

from qgsite.checks import check_site


class Command(check.Command):
    help = "Tries the settings and every server, and explains what is wrong."

    def handle(self, *args: Any, **options: Any) -> None:
        # Only here: other commands run the registered checks too, and need no server to be up.
        checks.register(check_site, "servers")
        super().handle(*args, **options)
