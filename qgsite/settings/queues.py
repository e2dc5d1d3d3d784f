"""The broker, and the cache that shares its Redis."""

from typing import Any

from qgsite.settings.databases import SERVER_PREFIX
from qgsite.settings.folders import BROKER_DIR, env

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
