"""A domain is one bot, with its members and their roles."""
