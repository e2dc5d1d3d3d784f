"""Who may sign in and call the API, and how often."""

import re
from datetime import timedelta

from qgsite.settings.address import PROXIES
from qgsite.settings.folders import env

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
AXES_FAILURE_LIMIT = "apps.accounts.lockout.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=10)
# By name alone a stranger could lock anyone out; by address alone, one typist a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "apps.accounts.address.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

PASSWORD_RESET_TIMEOUT = 24 * 3600
_mail_url, DEFAULT_FROM_EMAIL = env.str("WENQU_MAIL_URL", ""), env.str("WENQU_MAIL_FROM", "")
SENDS_MAIL = bool(_mail_url)
if SENDS_MAIL:
    if not re.fullmatch(r"smtp(\+tls|\+ssl)?://[^/]+:[0-9]{1,5}/?", _mail_url):
        raise SystemExit("WENQU_MAIL_URL must look like smtp+ssl://USER:PASSWORD@HOST:465.")
    if "@" not in DEFAULT_FROM_EMAIL:
        raise SystemExit("WENQU_MAIL_FROM must be the address that mail is sent from.")
    vars().update(env.email_url_config(_mail_url))
EMAIL_TIMEOUT = 10

# 0 keeps the audit trail for ever.
AUDIT_DAYS = env.int("WENQU_AUDIT_DAYS", 0)
if not 0 <= AUDIT_DAYS <= 36_500:
    raise SystemExit("WENQU_AUDIT_DAYS must be a number of days, or 0 for no limit.")

ASK_RATE = env.str("WENQU_ASK_RATE", "") or "60/minute"
if not re.fullmatch(r"[0-9]+/(second|minute|hour|day)", ASK_RATE):
    raise SystemExit("WENQU_ASK_RATE must be a number per second, minute, hour or day: 60/minute.")
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        # First, so that a 401 names Bearer: Basic would make a browser ask for a password.
        "apps.keys.authentication.KeyAuthentication",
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
