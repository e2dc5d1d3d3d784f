"""The names and the path that the site is served at, and the proxies in front."""

import re

from qgsite.settings.folders import env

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
