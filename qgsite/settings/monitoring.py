"""Metrics and the log."""

from qgsite.settings.folders import env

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
