"""Bounds on one file, set above real use. docs/documents.md states them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
TEXT_BYTES = 20 * MEGABYTE
EXPANDED_XML_BYTES = 100 * MEGABYTE
PAGES = 3000
PAGE_BYTES = 20 * MEGABYTE
TABLE_CELLS = 1_000_000
# Captions, headers and merged cells are repeated in every row, so output can outgrow input.
TABLE_CHARACTERS = 30_000_000
