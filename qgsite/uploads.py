from django.conf import settings
from django.core.files.uploadhandler import FileUploadHandler, SkipFile


class SizeLimit(FileUploadHandler):
    """Keeps only enough of an oversized file for it to be refused, so it cannot fill the disk."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes | None:
        # The CSRF check reads the whole form, on any page, before a view can turn a stranger away.
        if not (self.request and self.request.user.is_authenticated):
            raise SkipFile
        return raw_data if start <= settings.MAX_UPLOAD_BYTES else None

    def file_complete(self, file_size: int) -> None:
        return None
