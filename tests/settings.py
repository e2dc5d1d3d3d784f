"""The site's own settings, on a data folder that lasts as long as the test run."""

import os
import tempfile
import uuid

_folder = tempfile.TemporaryDirectory(prefix="wenqu-test-", ignore_cleanup_errors=True)
for _name in list(os.environ):
    if _name.startswith("WENQU_") and _name not in ("WENQU_MODELS", "WENQU_SERVERS"):
        del os.environ[_name]
os.environ["WENQU_DATA"] = _folder.name
# Keeps the run apart from whatever else is on a Redis or an Elasticsearch that it is given.
os.environ["WENQU_PREFIX"] = f"test_{uuid.uuid4().hex[:8]}"

from qgsite.settings import *  # noqa: E402, F403
from qgsite.settings import DATA_DIR, DATABASES  # noqa: E402

LANGUAGE_CODE = "en"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On disk, so that threads meet the same locking as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
