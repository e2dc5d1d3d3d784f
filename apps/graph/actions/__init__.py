"""What editors do with a graph. Each keeps the names and the entries in step."""
