"""Bounds on one file, set above real use. docs/documents.md states them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
TEXT_BYTES = 20 * MEGABYTE
EXPANDED_XML_BYTES = 100 * MEGABYTE
PAGES = 3000
SCANNED_PAGES = 500
PIXELS = 120_000_000
PAGE_BYTES = 20 * MEGABYTE
TABLE_CELLS = 2_500_000
# Captions, headers and merged cells are repeated in every row, so output can outgrow input.
TABLE_CHARACTERS = 60_000_000
FIGURE_BYTES = 50 * MEGABYTE

ARCHIVE_FILES = 2000
ARCHIVE_BYTES = 500 * MEGABYTE
ARCHIVE_DEPTH = 3

# For one file, or for one page of a file that has pages.
STEP_SECONDS = 300
