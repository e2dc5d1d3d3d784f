import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_key(path: Path) -> str:
    """The key kept at `path`, made on first use and readable only by its owner."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # A link appears whole or not at all, so processes starting together agree on one key.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
