"""Where the code and the data are."""

from pathlib import Path

import environ
from platformdirs import user_data_path

from qgsite.secret import secret_key

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parents[2]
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
