"""Logs, dashboards and checks."""
