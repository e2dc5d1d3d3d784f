"""Run with `celery --app worker.app worker`; `manage.py start` does."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("wenqu", include=["worker.tasks", "worker.chores"])
app.config_from_object("django.conf:settings", namespace="CELERY")
