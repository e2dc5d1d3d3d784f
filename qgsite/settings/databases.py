"""The database and the search engine."""

import hashlib
import re
from typing import Any

from qgsite.settings.folders import DATA_DIR, env

_database = env.str("DATABASE_URL", "")
if _database and not _database.startswith(("postgres://", "postgresql://", "sqlite://")):
    raise SystemExit("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if _database
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "wenqu.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that comes to write fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        "application_name": "wenqu",
        # By default libpq waits minutes for a host that is gone, and hours on an open connection.
        "connect_timeout": 10,
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "tcp_user_timeout": 60_000,
        **DATABASES["default"].get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Begins this site's names on servers that it may share with other sites.
_prefix = env.str("WENQU_PREFIX", "")
if not re.fullmatch(r"([a-z][a-z0-9_]{0,60})?", _prefix):
    raise SystemExit("WENQU_PREFIX must be a word of small Latin letters, digits and underscores.")
_digest = hashlib.sha256(str(DATABASES["default"]["NAME"]).encode()).hexdigest()
SERVER_PREFIX = _prefix or f"wenqu_{_digest[:8]}"

ELASTICSEARCH_URLS = env.list("ELASTICSEARCH_URL", default=[])
if not all(re.fullmatch(r"https?://.+:\d+(/.*)?", url) for url in ELASTICSEARCH_URLS):
    raise SystemExit("ELASTICSEARCH_URL must look like https://USER:PASSWORD@HOST:9200.")
ELASTICSEARCH_OPTIONS = {
    option: value
    for option in ("api_key", "ca_certs")
    if (value := env.str(f"ELASTICSEARCH_{option.upper()}", ""))
}
