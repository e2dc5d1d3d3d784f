"""The riddle game."""
