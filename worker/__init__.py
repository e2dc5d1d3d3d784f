"""The Celery app with its thin tasks and periodic chores."""
