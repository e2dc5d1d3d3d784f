"""The address served, and the database, search engine, cache, broker and log behind it."""

import hashlib
import re
from typing import Any

import wenqu.runtime  # noqa: F401  (it turns libraries' telemetry off, for child processes too)
from qgsite.settings.folders import BROKER_DIR, DATA_DIR, env

DEBUG = env.bool("WENQU_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("WENQU_HOSTS", default=[])]
PROXIES = env.int("WENQU_PROXIES", 0)
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = env.bool("WENQU_HTTPS", False)
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and in browsers' own lists, would bind an organisation's other sites too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

if _path := env.str("WENQU_PATH", "").strip("/"):
    if not re.fullmatch(r"[\w/.~-]+", _path, re.ASCII):
        raise SystemExit("WENQU_PATH must be a path of Latin letters and digits, such as /ask.")
    FORCE_SCRIPT_NAME = f"/{_path}"
    SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"/{_path}/"
SECURE_REDIRECT_EXEMPT = [f"^({re.escape(_path)}/)?(healthz|livez|readyz|metrics)$"]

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

# Holds the rate limit's count for each address; the default would forget all but 300.
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

QUEUES = ("default", "gpu")
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in QUEUES}
CELERY_TASK_ROUTES = {
    slow: {"queue": "gpu"} for slow in ("generate*", "conceptnet", "check", "conflicts")
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# The host means nothing to a folder, but Kombu warns if there is none.
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "filesystem://localhost")
HAS_REDIS = CELERY_BROKER_URL.startswith(("redis://", "rediss://"))
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if HAS_REDIS:
    CACHES = {
        "local": CACHES["default"],
        "default": {
            "BACKEND": "qgsite.cache.SharedCache",
            "LOCATION": CELERY_BROKER_URL,
            "KEY_PREFIX": f"{SERVER_PREFIX}:cache",
            "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
        },
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # A message is only a job's id, which would mean another job to another site.
        "global_keyprefix": f"{SERVER_PREFIX}:",
        # A longer job's message is delivered again, and finds its job claimed.
        "visibility_timeout": 600,
        # There are none by default, so a server that hangs would hang every upload.
        "socket_timeout": 10,
        "socket_connect_timeout": 5,
        "socket_keepalive": True,
    }
    # A worker takes one message at a time, which leaves the rest for any worker that is free.
    CELERY_WORKER_POOL, CELERY_WORKER_CONCURRENCY = "solo", 1
    CELERY_TASK_ACKS_LATE, CELERY_WORKER_PREFETCH_MULTIPLIER = True, 1
    CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
    CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP, CELERY_BROKER_CONNECTION_MAX_RETRIES = True, None
    CELERY_BROKER_CHANNEL_ERROR_RETRY = True
elif CELERY_BROKER_URL.startswith("filesystem://"):
    CELERY_BROKER_TRANSPORT = "apps.jobs.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(BROKER_DIR),
        "data_folder_out": str(BROKER_DIR),
        "control_folder": str(BROKER_DIR / "control"),
        "polling_interval": 0.25,
    }
    CELERY_WORKER_POOL, CELERY_WORKER_PREFETCH_MULTIPLIER = "worker.lanes:Lanes", 0
else:
    raise SystemExit("CELERY_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0.")

METRICS_TOKEN = env.str("WENQU_METRICS_TOKEN", "")

LOG_FORMAT = env.str("WENQU_LOG_FORMAT", "plain")
if LOG_FORMAT not in ("plain", "json"):
    raise SystemExit("WENQU_LOG_FORMAT must be plain or json.")
_level = env.str("WENQU_LOG_LEVEL", "info" if LOG_FORMAT == "json" else "warning").upper()
if _level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise SystemExit("WENQU_LOG_LEVEL must be debug, info, warning or error.")
_formats = {
    "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    "json": {"()": "qgsite.monitoring.logs.Formatter"},
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": _formats[LOG_FORMAT]},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{own: {"level": _level} for own in ("apps", "qgsite", "wenqu", "worker")},
        # The client logs a traceback for each try, and then raises what it has logged.
        **{noisy: {"level": "ERROR"} for noisy in ("django.request", "elastic_transport")},
    },
}
