"""Knowing before publishing: whether an answer is right, and where sources disagree."""
