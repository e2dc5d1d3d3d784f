"""What all of Wenqu's management commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation

from apps.documents.progress import progress_bar
from apps.domains.models import Domain
from apps.jobs.locks import site_lock
from apps.jobs.outages import outage

LINES_AT_ONCE = 16


class SiteCommand(BaseCommand):
    """Works on an empty data folder, speaks English and fails with one line."""

    # The checks import every view, which doubles the time that a short command takes.
    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:

            def error(message: str) -> NoReturn:
                sys.exit(f"{subcommand}: {message} (see --help)")

            parser.error = error  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with translation.override("en"):
                _migrate()
                return super().execute(*args, **options)
        except OperationalError as error:
            raise CommandError(f"The database failed: {' '.join(str(error).split())}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except BrokenPipeError:
            # The reader has what it wanted, as in `export | head`; flushing would fail again.
            sys.stdout = sys.stderr
            sys.exit(141)
        except OSError as error:
            if not outage(error):
                raise
            raise CommandError(" ".join(str(error).split())) from error

    def write_json(self, row: dict[str, Any]) -> None:
        # An id is echoed as it came, even with half a surrogate pair in it.
        line = json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace")
        self.stdout.write(line.decode())
        self.stdout.flush()

    def reply_to_lines(self, reply: Callable[[bytes], dict[str, Any]], label: str) -> None:
        """A row for each line of stdin, in order. Fails at the end if any has an `error`."""
        from wenqu.runtime.model import on_all_cores

        lines = filter(bytes.strip, sys.stdin.buffer)
        done = failed = 0
        with models_required(), progress_bar(label) as progress:
            # The first goes alone, so that models and dictionaries are loaded by one thread.
            while chunk := list(islice(lines, LINES_AT_ONCE if done else 1)):
                for row in on_all_cores(reply, chunk):
                    failed += "error" in row
                    self.write_json(row)
                progress(done := done + len(chunk), 0)
        if failed:
            raise CommandError(f"Lines that could not be read: {failed}.")


def existing_domain(name: str) -> Domain:
    domain = Domain.objects.called(name).first()
    if domain is None:
        known = ", ".join(Domain.objects.values_list("slug", flat=True)) or "none yet"
        raise CommandError(f"There is no domain {name!r} (domains: {known}).")
    return domain


@contextmanager
def models_required() -> Iterator[None]:
    from wenqu.runtime.cache import ModelUnavailable

    try:
        yield
    except ModelUnavailable as error:
        raise CommandError(error) from error


def _migrate() -> None:
    with site_lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
