"""The works that a book cites. How a page asks for one is in prose/citations.py."""

from lassobook.text.citing.bibliography import Bibliography, Citation, Cited, work_anchor
from lassobook.text.citing.works import Work

__all__ = ["Bibliography", "Citation", "Cited", "Work", "work_anchor"]
