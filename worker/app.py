"""Run with `celery --app worker.app worker`; `manage.py start` does."""

import os
from pathlib import Path

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

TASKS = sorted(f"worker.{path.stem}" for path in Path(__file__).parent.glob("*tasks.py"))

app = Celery("wenqu", include=TASKS)
app.config_from_object("django.conf:settings", namespace="CELERY")
