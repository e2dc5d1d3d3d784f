"""Uploads, their passages and the search index over them."""
