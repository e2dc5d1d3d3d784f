"""From a question to a cited reply."""
