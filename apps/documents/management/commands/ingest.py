from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from apps.documents.actions.upload import clean_name
from apps.documents.indexing import sync_index
from apps.documents.ingest_paths import Ingested, ingest_file, name_files
from apps.documents.progress import progress_bar
from apps.documents.templatetags.unread import unread_notice
from apps.domains.commands import SiteCommand, models_required
from apps.domains.models import MAX_NAME_LENGTH, Domain, slug_of
from wenqu.packs import languages


class Command(SiteCommand):
    help = "Adds documents, sheets or folders to a domain, making the domain if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domain")
        parser.add_argument("paths", nargs="+", type=Path, metavar="path")
        parser.add_argument("--json", action="store_true", help="print a line of JSON per file")
        parser.add_argument("--public", action="store_true", help="let anyone ask this domain")
        parser.add_argument("--language", help="the language of a new domain (default: zh)")

    def handle(self, *args: Any, **options: Any) -> None:
        files = name_files(options["paths"])
        if not any(file.is_file() for file in files):
            given = ", ".join(map(str, options["paths"]))
            raise CommandError(f"There are no files at {given}.")
        domain = self.find_or_create(options["domain"], options["language"], options["public"])
        failed = False
        for path, name in files.items():
            with progress_bar(name) as progress:
                result = ingest_file(domain, path, name, progress)
            self.report(clean_name(name), result, options["json"])
            failed |= not result.ok
        with models_required(), progress_bar("Indexing") as progress:
            sync_index(domain, progress=progress)
        if failed:
            raise SystemExit(1)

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

    def report(self, name: str, result: Ingested, as_json: bool) -> None:
        if not result.ok:
            self.stderr.write(f"{name}: {result.message}")
        elif as_json:
            self.write_json({"file": name, **result.summary})
            for place, reason in result.refusals:
                self.stderr.write(f"{name}: row {place} was left out. {reason}")
        else:
            self.stdout.write(f"{name}: {result.message}")
        if pages := result.summary.get("unread_pages"):
            self.stderr.write(f"{name}: {unread_notice(pages)}")
        self.stdout.flush()
