"""Questions asked in another language than the domain's."""
