import os
import signal
import time
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connection

from apps.accounts.setup import setup_path
from apps.domains.commands import SiteCommand
from qgsite import processes
from qgsite.processes import Address, Process

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RESTART_SECONDS = 2


class Command(SiteCommand):
    help = "Prepares the models, then runs the site and its worker until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        address = Address(options["host"], options["port"])
        _check_free(address)
        children: dict[str, Process] = {}
        for number in STOP_SIGNALS:
            # A hang-up that nohup has switched off stays off.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        try:
            self.serve(address, children)
        except KeyboardInterrupt:
            self.stderr.write("Stopping.", style_func=str)
        finally:
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            processes.stop(children.values())

    def serve(self, address: Address, children: dict[str, Process]) -> None:
        children["preparation"] = processes.start_preparation()
        if children["preparation"].wait():
            raise SystemExit(1)
        _check_free(address)
        children["web"] = processes.start_web(address)
        children["worker"] = processes.start_worker()
        announced = False
        while children["web"].poll() is None:
            if not announced and address.is_healthy():
                self.announce(address)
                announced = True
            if children["worker"].poll() is not None:
                time.sleep(RESTART_SECONDS)
                self.stderr.write("The worker stopped; starting it again.")
                children["worker"] = processes.start_worker()
            time.sleep(0.25)
        raise CommandError("The web server stopped.")

    def announce(self, address: Address) -> None:
        self.stdout.write(f"Wenqu is ready at {address.url}/ (Ctrl-C stops it)")
        if path := setup_path():
            self.stdout.write(f"Create the admin with this one-time link: {address.url}{path}")
        self.stdout.flush()
        connection.close()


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
