"""What players and editors do with riddles."""
