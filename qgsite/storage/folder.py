import tempfile
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class Folder(FileSystemStorage):
    def _save(self, name: str, content: File) -> str:
        try:
            return str(super()._save(name, content))  # type: ignore[misc]
        except OSError:
            # Django leaves the part that it wrote, which would keep a full disk full.
            self.delete(name)
            raise

    def probe(self) -> None:
        Path(self.location).mkdir(exist_ok=True)
        with tempfile.TemporaryFile(dir=self.location, buffering=0) as file:
            file.write(b"probe")
