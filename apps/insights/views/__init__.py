"""Pages. The log and the dashboard are shown for one domain, or for all that someone edits."""
