"""Who changed what. It watches the database, so no page or endpoint has to report to it."""
