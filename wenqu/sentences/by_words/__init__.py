"""The check for languages that set their words apart, and say who does what by their order."""
