import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from apps.bank.actions.import_wishes import typed_columns, wish_for
from apps.documents.actions.upload import clean_name
from apps.documents.indexing import sync_index
from apps.documents.ingest_paths import Ingested, ingest_address, ingest_path, name_files
from apps.documents.progress import progress_bar
from apps.documents.warnings import warnings_of
from apps.domains.commands import SiteCommand, models_required
from apps.domains.models import MAX_NAME_LENGTH, Domain, slug_of
from wenqu.packs import languages
from wenqu.sheets.headers import EVERY_TABLE, NO_HEADERS, Layout
from wenqu.sheets.records import Kind, Wish

ADDRESS = re.compile("https?://", re.IGNORECASE)
COLUMNS_HINT = " Name them with --columns, such as question=B,answer=D, or use --as document."
LANGUAGE_HINT = "To make such a domain, ingest it under a new name with --language {}."


class Command(SiteCommand):
    help = "Adds documents, sheets or folders to a domain, making the domain if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domain")
        parser.add_argument(
            "paths", nargs="+", metavar="path", help="a file, folder or web address"
        )
        parser.add_argument("--json", action="store_true", help="print a line of JSON per file")
        parser.add_argument("--public", action="store_true", help="let anyone ask this domain")
        parser.add_argument("--language", help="the language of a new domain (default: zh)")
        parser.add_argument("--columns", help="a sheet's columns, such as question=B,answer=D")
        parser.add_argument(
            "--header-row", type=int, metavar="N", help="with --columns: their row, or 0 for none"
        )
        parser.add_argument(
            "--as",
            dest="kind",
            choices=["faq", "triples", "document"],
            default="",
            help="what the sheets are (default: told from their content)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        addresses = [given for given in options["paths"] if ADDRESS.match(given)]
        files = name_files(Path(given) for given in options["paths"] if given not in addresses)
        if not addresses and not any(file.is_file() for file in files):
            raise CommandError(f"There are no files at {', '.join(options['paths'])}.")
        wish = self.wish(options["kind"], options["columns"], options["header_row"])
        domain = self.find_or_create(options["domain"], options["language"], options["public"])
        failed = False
        for name, result in self.outcomes(domain, files, addresses, wish):
            self.report(domain, clean_name(name), result, options["json"])
            failed |= not result.ok
        with models_required(), progress_bar("Indexing") as progress:
            sync_index(domain, progress=progress)
        if failed:
            raise SystemExit(1)

    def outcomes(
        self, domain: Domain, files: dict[Path, str], addresses: list[str], wish: Wish
    ) -> Iterator[tuple[str, Ingested]]:
        for path, name in files.items():
            with progress_bar(name) as progress:
                results = list(ingest_path(domain, path, name, progress, wish))
            yield from results
        for address in addresses:
            with progress_bar(address) as progress:
                result = ingest_address(domain, address, progress, wish)
            yield address, result

    def wish(self, kind: Kind, columns: str | None, header_row: int | None) -> Wish:
        if columns is None:
            if header_row is not None:
                raise CommandError("--header-row needs --columns.")
            return Wish(kind)
        try:
            row = NO_HEADERS if header_row == 0 else header_row
            return wish_for({EVERY_TABLE: Layout(typed_columns(columns), row)})
        except ValidationError as error:
            raise CommandError(f"--columns: {error.messages[0]}") from error

    def find_or_create(self, name: str, language: str | None, public: bool) -> Domain:
        if language and language not in languages():
            installed = ", ".join(languages())
            raise CommandError(f"There is no language pack {language!r} (packs: {installed}).")
        slug = slug_of(name)
        if not slug or max(len(slug), len(name)) > MAX_NAME_LENGTH:
            raise CommandError(f"A domain's name needs 1 to {MAX_NAME_LENGTH} letters or digits.")
        domain, _created = Domain.objects.get_or_create(
            slug=slug, defaults={"name": clean_name(name), "language": language or "zh"}
        )
        if language and language != domain.language:
            raise CommandError(f"The language of {slug} is {domain.language}, not {language}.")
        if public:
            Domain.objects.filter(pk=domain.pk).update(is_public=True)
        return domain

    def report(self, domain: Domain, name: str, result: Ingested, as_json: bool) -> None:
        if not result.ok:
            hint = COLUMNS_HINT if result.summary.get("previews") else ""
            self.stderr.write(f"{name}: {result.message}{hint}")
        elif as_json:
            summary = {
                key: value for key, value in result.summary.items() if key != "rows_left_out"
            }
            self.write_json({"file": name, **summary})
        else:
            self.stdout.write(f"{name}: {result.message}")
        for place, reason in result.refusals:
            self.stderr.write(f"{name}: row {place} was left out. {reason}")
        for warning in warnings_of(result.summary, domain):
            self.stderr.write(f"{name}: {warning}")
        if (found := result.summary.get("foreign_language")) in languages():
            self.stderr.write(f"{name}: {LANGUAGE_HINT.format(found)}")
        self.stdout.flush()
