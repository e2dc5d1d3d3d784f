"""Where this site keeps its indexes, and keeping all of them in step."""
