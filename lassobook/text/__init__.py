"""Markdown to HTML: pages with maths, values, blocks and cross-references."""

from lassobook.text.cells.finding import find_cells
from lassobook.text.maths import inline, plain
from lassobook.text.page import Heading, LabUse, Page, PartWanted, parts_wanted
from lassobook.text.read import read_pages
from lassobook.text.values import format_value

__all__ = [
    "Heading",
    "LabUse",
    "Page",
    "PartWanted",
    "find_cells",
    "format_value",
    "inline",
    "parts_wanted",
    "plain",
    "read_pages",
]
