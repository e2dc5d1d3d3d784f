"""The bot on other sites and in other programs."""
