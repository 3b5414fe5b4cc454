"""A page's structure: from its lines to a tree of nodes, each of which knows its line."""

from lassobook.text.outline.node import Node
from lassobook.text.outline.tree import TooDeepError, outline

__all__ = ["Node", "TooDeepError", "outline"]
