"""Run with `celery --app worker.app worker`; `manage.py start` does."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qgsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

TASKS = ["worker.tasks", "worker.bank_tasks", "worker.graph_tasks"]

app = Celery("wenqu", include=[*TASKS, "worker.sweeper"])
app.config_from_object("django.conf:settings", namespace="CELERY")
