"""Where a displayed formula runs over several lines, which are then no Markdown."""

import re

from lassobook.text.maths import ENVIRONMENTS
from lassobook.text.outline.comments import Line
from lassobook.text.outline.verbatim import Verbatim, split_margin
from lassobook.text.tags import CODE_SPAN

_MARK = re.compile(rf"{CODE_SPAN}|(?P<mark>\$\$|\\[\[\]]|\\(?:begin|end)\{{{ENVIRONMENTS}\}})|\\.")
_ANY_MARK = re.compile(r"\$\$|\\(?:[\[\]]|begin|end)")  # Quick to look for, and few lines have one.
_CLOSERS = {"$$": "$$", "\\[": "\\]"}
_MAY_OPEN = re.compile(r"^\$\$|\$\$$|[\\=^_]")  # "Pay $$ now" does not.
_ONLY_TEX = re.compile(r"\{[^{}]*\}|\\[a-zA-Z]+|\\.|%.*")
_PROSE = re.compile(
    r"^(?:#|:::|~~~|\| .* \|$)|[`$]|\b[^\W\d_]{3,},? [^\W\d_]{2,}\b|[^\W\d_]{4}[.:]$"
)


def awaited(text: str, closer: str) -> str:
    """What would close the display that is open after `text`, given that before it."""
    for found in _MARK.finditer(text) if _ANY_MARK.search(text) else ():
        mark = found["mark"] or ""
        if mark == closer:
            closer = ""
        elif not closer and mark.startswith("\\begin"):
            closer = mark.replace("begin", "end")
        elif not closer:
            closer = _CLOSERS.get(mark, "")
    return closer


def close_up_displays(lines: list[Line]) -> list[Line]:
    """Without the blank lines inside a display. One that runs into prose was never closed."""
    verbatim, closer, blanks, dropped = Verbatim(), "", list[int](), set[int]()
    for index, line in enumerate(lines):
        text = split_margin(line.text)[1]
        inside, ends, _ = text.partition(closer) if closer else ("", "", "")
        if closer and not line.text.strip(" \t>"):
            blanks.append(index)
        elif (blanks or text.startswith(":::")) and _PROSE.search(_ONLY_TEX.sub("", inside)):
            closer, blanks = "", []
        elif ends:
            dropped.update(blanks)
            blanks = []
        if closer or (_MAY_OPEN.search(text) and not verbatim.is_code(line.text)):
            closer = awaited(text, closer)
        verbatim.feed(line.text)
        if verbatim.is_open:
            closer, blanks = "", []
    return [line for index, line in enumerate(lines) if index not in dropped]
