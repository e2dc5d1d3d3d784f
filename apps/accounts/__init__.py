"""Signing in, and the first admin."""
