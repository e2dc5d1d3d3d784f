"""Adding a web page by its address. The worker fetches it, as the first step of its job."""

import hashlib
from functools import partial

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction

from apps.accounts.models import Visitor
from apps.documents.actions.upload import clean_name, with_job
from apps.documents.capped import capped
from apps.documents.models import Version
from apps.documents.reasons import refusal
from apps.domains.models import Domain
from apps.jobs.running import Run
from wenqu.parsing import UnreadableFile

FETCH_SECONDS = 120


def add_address(
    domain: Domain, address: str, by: Visitor | None = None, background: bool = True
) -> Version:
    """An address that was added before replaces its document."""
    from wenqu.parsing.web import checked_url

    try:
        url = checked_url(address)._replace(fragment=None).url
    except UnreadableFile as error:
        raise refusal(error) from error
    earlier = domain.documents.filter(versions__address=url, versions__is_current=True).first()
    version = Version(domain=domain, document=earlier, address=url, name=clean_name(url), size=0)
    return with_job(version, by, background, overwrite=False, for_graph=False)


def download(address: str, run: Run) -> tuple[str, bytes]:
    from wenqu.parsing.web import fetch

    terms = (settings.FETCH_ALLOW, settings.MAX_UPLOAD_BYTES)
    found = capped(fetch, address, *terms, progress=run.report, seconds=FETCH_SECONDS)
    return clean_name(found.name), found.data


def keep_download(version: Version, name: str, data: bytes) -> None:
    if earlier := version.file.name:
        transaction.on_commit(partial(version.file.storage.delete, earlier))
    version.name, version.size, version.sha256 = name, len(data), hashlib.sha256(data).hexdigest()
    version.file.save(name, ContentFile(data))
