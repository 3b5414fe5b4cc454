"""Read an author's table as people save it, and say what was done to make numbers of it."""

from lassobook.table.cells import read_file
from lassobook.table.design import Changes, Design, read_design
from lassobook.table.header import distinct
from lassobook.table.source import Source

__all__ = ["Changes", "Design", "Source", "distinct", "read_design", "read_file"]
