"""Every setting that an operator may change is read from the environment: see docs/install.md."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any

import environ
from django.conf import global_settings
from platformdirs import user_data_path

from qgsite.secret import secret_key

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
IS_CHECKOUT = (BASE_DIR / "scripts" / "start").exists()
DEFAULT_DATA_DIR = BASE_DIR / "data" if IS_CHECKOUT else user_data_path("wenqu")
DATA_DIR = Path(env.str("WENQU_DATA", "") or DEFAULT_DATA_DIR).expanduser().resolve()
BROKER_DIR = DATA_DIR / "broker"
INDEX_DIR = DATA_DIR / "indexes"
MEDIA_ROOT = DATA_DIR / "uploads"
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    BROKER_DIR.mkdir(exist_ok=True)
    SECRET_KEY = env.str("WENQU_SECRET_KEY", "") or secret_key(DATA_DIR / "secret-key")
except OSError as error:
    raise SystemExit(f"Cannot use {DATA_DIR} as the data folder: {error.strerror}.") from error

DEBUG = env.bool("WENQU_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("WENQU_HOSTS", default=[])]
PROXIES = env.int("WENQU_PROXIES", 0)
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = env.bool("WENQU_HTTPS", False)

INSTALLED_APPS = [
    "qgsite",
    "apps.accounts",
    "apps.domains",
    "apps.jobs",
    "apps.documents",
    "apps.bank",
    "apps.graph",
    "apps.chat",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "qgsite.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "qgsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", "")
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
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
# By name alone a stranger could lock anyone out; by address alone, one typist a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "apps.accounts.address.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = env.str("WENQU_TIME_ZONE", "Asia/Shanghai")

MAX_UPLOAD_BYTES = env.int("WENQU_MAX_UPLOAD_MB", 50) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
FILE_UPLOAD_HANDLERS = ["qgsite.uploads.SizeLimit", *global_settings.FILE_UPLOAD_HANDLERS]

# Holds the rate limit's count for each address; the default would forget all but 300.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
ASK_RATE = env.str("WENQU_ASK_RATE", "") or "60/minute"
if not re.fullmatch(r"[0-9]+/(second|minute|hour|day)", ASK_RATE):
    raise SystemExit("WENQU_ASK_RATE must be a number per second, minute, hour or day: 60/minute.")
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        # First, so that a 401 names Bearer: Basic would make a browser ask for a password.
        "apps.bank.api.authentication.DomainTokenAuthentication",
        "apps.accounts.authentication.PasswordAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["qgsite.api_errors.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_RATES": {"anon": ASK_RATE},
    "EXCEPTION_HANDLER": "qgsite.api_errors.handle",
    "NUM_PROXIES": PROXIES,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Wenqu API",
    "DESCRIPTION": "Cited answers from an organisation's own documents.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
}

# The host means nothing to a folder, but Kombu warns if there is none.
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "filesystem://localhost"
if CELERY_BROKER_URL.startswith("filesystem://"):
    CELERY_BROKER_TRANSPORT = "apps.jobs.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(BROKER_DIR),
        "data_folder_out": str(BROKER_DIR),
        "control_folder": str(BROKER_DIR / "control"),
        "polling_interval": 0.25,
    }
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in ("default", "gpu")
}
CELERY_TASK_ROUTES = {"generate*": {"queue": "gpu"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "worker.lanes:Lanes"
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
