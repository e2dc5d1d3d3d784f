"""Files of rows: reading them into tables, finding what the columns mean, and writing them."""

from wenqu.sheets.reading import SUFFIXES, read_tables
from wenqu.sheets.table import BadSheet, Row, Table

__all__ = ["SUFFIXES", "BadSheet", "Row", "Table", "read_tables"]
