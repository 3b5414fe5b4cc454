"""A chart's titles. Vega neither sets their maths nor breaks their lines."""

import textwrap
from collections.abc import Callable
from typing import Any

from lassobook.exhibit.model import Spec
from lassobook.exhibit.slots import check_backslashes

_WORDS = {"title", "subtitle", "text"}
_DATA = {"data", "datasets", "params", "transform"}


def with_plain_titles(node: Any, plain: Callable[[str], str], *, words: bool = False) -> Any:
    """A copy of a spec. The fixed text of a mark counts as a title."""
    if isinstance(node, list):
        return [with_plain_titles(child, plain, words=words) for child in node]
    if isinstance(node, dict):
        return {
            key: child
            if key in _DATA
            else with_plain_titles(child, plain, words=key in _WORDS or (words and key == "value"))
            for key, child in node.items()
        }
    if words and isinstance(node, str) and node.count("$") > 1:
        check_backslashes(node)
        return plain(node)
    return node


def wrap_title(view: Spec, room: float) -> None:
    """Break its title and subtitle into lines of about `room` pixels."""
    title = view.get("title")
    holder, keys = (title, ("text", "subtitle")) if isinstance(title, dict) else (view, ("title",))
    for key in keys:
        if isinstance(text := holder.get(key), str) and text.strip():
            holder[key] = textwrap.wrap(text, max(12, int(room / 7)))
