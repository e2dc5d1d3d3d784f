"""Files of rows: reading them into tables, finding what the columns mean, and writing them."""

from wenqu.sheets.reading import SUFFIXES, read_tables
from wenqu.sheets.table import BadSheet, Merge, Row, Table

__all__ = ["SUFFIXES", "BadSheet", "Merge", "Row", "Table", "read_tables"]
