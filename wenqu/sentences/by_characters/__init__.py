"""The check for languages that write no spaces between their words."""
