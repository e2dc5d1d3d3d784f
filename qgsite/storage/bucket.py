import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from apps.jobs.outages import FilesUnavailable

logger = logging.getLogger(__name__)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise FilesUnavailable(f"S3: {error}") from error


class Bucket(S3Storage):
    """The key, region and endpoint come from the usual `AWS_*` variables."""

    # Beyond this a file that is read goes to disk; by default it never does.
    max_memory_size = 2**20
    client_config = Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard", "total_max_attempts": 2},
        # Many stores other than Amazon's refuse the checksums that it would add.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )

    def _open(self, name: str, mode: str = "rb") -> Any:
        with _reaching():
            file = super()._open(name, mode)
            file.seek(0)  # which downloads it
            return file

    def _save(self, name: str, content: File) -> str:
        with _reaching():
            return str(super()._save(name, content))

    def exists(self, name: str) -> bool:
        with _reaching():
            return bool(super().exists(name))

    def delete(self, name: str) -> None:
        """Its row is gone by now, so raising would only report a failure that did not happen."""
        try:
            with _reaching():
                super().delete(name)
        except FilesUnavailable as error:
            logger.error("%s is no longer used, but stays in the bucket: %s", name, error)

    def probe(self) -> None:
        with _reaching():
            self.connection.meta.client.head_bucket(Bucket=self.bucket_name)
