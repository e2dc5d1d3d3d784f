"""Where the code, the data and the uploads are."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from platformdirs import user_data_path

from qgsite.secret import secret_key


class Environment(environ.Env):
    """An empty variable counts as unset, and a bad one ends the program with one line."""

    def get_value(self, var: str, *args: Any, **kwargs: Any) -> Any:
        if not os.environ.get(var) and kwargs.get("default", self.NOTSET) is not self.NOTSET:
            return kwargs["default"]
        try:
            return super().get_value(var, *args, **kwargs)
        except ValueError as error:
            raise SystemExit(f"{var} cannot be read: {error}.") from error


env = Environment()

BASE_DIR = Path(__file__).resolve().parents[2]
IS_CHECKOUT = (BASE_DIR / "scripts" / "start").exists()
DEFAULT_DATA_DIR = BASE_DIR / "data" if IS_CHECKOUT else user_data_path("wenqu")
DATA_DIR = Path(env.str("WENQU_DATA", "") or DEFAULT_DATA_DIR).expanduser().resolve()
BROKER_DIR = DATA_DIR / "broker"
INDEX_DIR = DATA_DIR / "indexes"
MEDIA_ROOT = DATA_DIR / "uploads"
SECRET_KEY_FILE = DATA_DIR / "secret-key"
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    BROKER_DIR.mkdir(exist_ok=True)
    SECRET_KEY = env.str("WENQU_SECRET_KEY", "") or secret_key(SECRET_KEY_FILE)
    # Paths do not tell whether two hosts, or two containers, see the same folder; a mark does.
    DATA_MARK = FILES_MARK = secret_key(DATA_DIR / "mark")
except OSError as error:
    raise SystemExit(f"Cannot use {DATA_DIR} as the data folder: {error.strerror}.") from error

_files = env.str("WENQU_FILES", "")
_storage: dict[str, Any] = {"BACKEND": "qgsite.storage.folder.Folder"}
if _files.startswith("s3://"):
    # Or, finding no key, the client would look for a cloud's metadata service.
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    _url, FILES_MARK = urlsplit(_files), _files.rstrip("/")
    _storage = {
        "BACKEND": "qgsite.storage.bucket.Bucket",
        "OPTIONS": {"bucket_name": _url.netloc, "location": _url.path.strip("/")},
    }
elif "://" in _files:
    raise SystemExit("WENQU_FILES must be a folder or s3://BUCKET/PREFIX.")
elif _files:
    MEDIA_ROOT = Path(_files).expanduser().resolve()
    try:
        FILES_MARK = secret_key(MEDIA_ROOT / ".mark")
    except OSError as error:
        raise SystemExit(f"Cannot keep uploads in {MEDIA_ROOT}: {error.strerror}.") from error
STORAGES = {**global_settings.STORAGES, "default": _storage}
