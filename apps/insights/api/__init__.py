"""The REST API for logs, the dashboard, checks, conflicts and dates in force."""
