import os
import signal
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from apps.accounts.setup import setup_path
from apps.domains.commands import SiteCommand
from apps.jobs import hosts
from apps.jobs.chores import repeat
from apps.jobs.models import Presence
from apps.jobs.outages import waiting_out_outages
from qgsite import processes
from qgsite.management.options import add_languages
from qgsite.processes import Address, Process

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RESTART_SECONDS = 2


class Command(SiteCommand):
    help = "Prepares the models, then runs the site and its worker until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--only",
            nargs="+",
            choices=[hosts.WEB, *settings.QUEUES],
            help="run only the pages, or only the workers of these queues",
        )
        add_languages(parser, "whose models to prepare first")

    def handle(self, *args: Any, **options: Any) -> None:
        roles = list(dict.fromkeys(options["only"] or [hosts.WEB, *settings.QUEUES]))
        address = Address(options["host"], options["port"]) if hosts.WEB in roles else None
        if address:
            _check_free(address)
        children: dict[str, Process] = {}
        for number in STOP_SIGNALS:
            # A hang-up that nohup has switched off stays off.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        try:
            children["preparation"] = processes.start_preparation(
                options["language"], starters=not options["only"]
            )
            if children["preparation"].wait():
                raise SystemExit(1)
            self.serve(address, [role for role in roles if role != hosts.WEB], children)
        except KeyboardInterrupt:
            self.stderr.write("Stopping.", style_func=str)
        finally:
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            processes.stop(children.values())
            with waiting_out_outages():
                hosts.withdraw(roles)

    def serve(
        self, address: Address | None, queues: Sequence[str], children: dict[str, Process]
    ) -> None:
        if address:
            _check_free(address)
            web = children["web"] = processes.start_web(address)
        # One worker for all queues saves memory; one for each can leave work to other hosts.
        workers = queues if settings.HAS_REDIS or not queues else [",".join(queues)]
        for name in workers:
            children[name] = processes.start_worker(name, yielding=bool(address))
        if not address:
            self.say(f"Wenqu is working on: {', '.join(queues)} (Ctrl-C stops it)")
        greeted = False
        while not address or web.poll() is None:
            if address and not greeted and address.is_healthy():
                self.greet(address)
                repeat(partial(hosts.announce, [hosts.WEB]), Presence.EVERY_SECONDS)
                greeted = True
            for name in workers:
                if children[name].poll() is not None:
                    time.sleep(RESTART_SECONDS)
                    self.stderr.write("The worker stopped; starting it again.")
                    children[name] = processes.start_worker(name, yielding=bool(address))
            time.sleep(0.25)
        raise CommandError("The web server stopped.")

    def greet(self, address: Address) -> None:
        hosts.announce([hosts.WEB])
        # Behind TLS the site's own address would only redirect.
        public = f"https://{settings.ALLOWED_HOSTS[-1]}"
        origin = public if settings.SECURE_SSL_REDIRECT else address.url
        home = f"{address.url}{settings.FORCE_SCRIPT_NAME or ''}/"
        self.say(f"Wenqu is ready at {home} (Ctrl-C stops it)")
        if path := setup_path():
            self.say(f"Create the admin with this one-time link: {origin}{path}")
        connection.close()

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _check_free(address: Address) -> None:
    if not 0 < address.port < 2**16:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        address.try_binding()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        raise CommandError(
            f"Cannot listen on {address.host}:{address.port}: {reason}. Use --port or --host."
        ) from error
