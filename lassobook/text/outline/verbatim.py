"""Which lines are code, for the two things that must be found before a page's structure is.

Those are its comments, which may span anything, and the `:::` that closes a block.
"""

import re
from functools import lru_cache

from lassobook.text.tags import VERBATIM_START

MARGIN = re.compile(r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])[ \t])*+")
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+)\s*(.*)")


class Verbatim:
    """Is fed a page's lines in turn, and says what the next would be."""

    def __init__(self) -> None:
        self.fence = self.language = self.fence_margin = self.end_tag = ""
        self.column: int | None = 0  # Where the last prose began. A block's body may be anywhere.
        self.in_paragraph = False

    @property
    def is_open(self) -> bool:
        """Whether a fence or an element such as <pre> has yet to end."""
        return bool(self.fence or self.end_tag)

    def is_code(self, line: str) -> bool:
        if self.is_open:
            return bool(self.fence) and self.language != "math"
        margin, text = split_margin(line)
        if self.in_paragraph or self.column is None or text.startswith(":::"):
            return False
        return " " * (self.column + 4) in _inside_quotes(margin)

    def leaves_list(self, margin: str) -> bool:
        """Whether a line with this margin lies to the left of the last prose."""
        return not self.is_open and len(_inside_quotes(margin.expandtabs(4))) < (self.column or 0)

    def feed(self, line: str) -> None:
        margin, text = split_margin(line)
        if self.fence:
            self.fence = "" if self._closes_fence(margin, text) else self.fence
        elif self.end_tag:
            self.end_tag = "" if self.end_tag in line.lower() else self.end_tag
        elif not text or self.is_code(line):
            self.in_paragraph = False
        else:
            self._start(margin, text)

    def _closes_fence(self, margin: str, text: str) -> bool:
        return (
            text.startswith(self.fence)
            and not text.strip(self.fence[0])
            and margin.replace(" ", "") == ">" * self.fence_margin.count(">")
            and len(_inside_quotes(margin)) < (self.column or 0) + 4
        )

    def _start(self, margin: str, text: str) -> None:
        if found := _FENCE.match(text):
            self.fence, self.language, self.fence_margin = found[1], found[2], margin
        elif (found := VERBATIM_START.match(text)) and f"</{found[1]}>" not in text:
            self.end_tag = f"</{found[1].lower()}>"
        if text.startswith(":::"):
            self.column = None
        elif found or margin.strip() or not self.in_paragraph:
            self.column = max(margin.find(">"), len(_inside_quotes(margin)))
        self.in_paragraph = not (found or text.startswith((":::", "#")))


def _inside_quotes(margin: str) -> str:
    return re.sub(r".*> ?", "", margin, count=1) if ">" in margin else margin


@lru_cache(maxsize=4096)
def split_margin(line: str) -> tuple[str, str]:
    """A line's indentation with its markers of lists and quotations, and the rest."""
    text = MARGIN.sub("", line, 1)
    return line[: len(line) - len(text)].expandtabs(4), text
