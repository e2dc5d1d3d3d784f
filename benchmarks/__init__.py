"""Measurements. README.md says which modules are commands, and whose figures they give."""
