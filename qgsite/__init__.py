"""The site as a whole: settings, URLs and the commands that run it."""
