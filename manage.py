#!/usr/bin/env python3
import os
import sys
from importlib.metadata import version

from django.core.management import ManagementUtility, get_commands


class Wenqu(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Wenqu's own commands, which would be lost among Django's."""
        if commands_only:
            return super().main_help_text(commands_only)
        own = [name for name, app in get_commands().items() if app.startswith(("apps.", "qgsite"))]
        lines = [f"  {name:17}{self.fetch_command(name).help}" for name in sorted(own)]
        usage = f"Usage: {self.prog_name} COMMAND [--help]"
        others = f"`{self.prog_name} help --commands` lists Django's too, such as changepassword."
        return "\n".join([usage, "", *lines, "", others])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgsite.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("wenqu"))
    else:
        Wenqu().execute()


if __name__ == "__main__":
    main()
