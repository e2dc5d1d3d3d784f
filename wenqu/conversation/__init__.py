"""What a turn means, given the one before it."""
