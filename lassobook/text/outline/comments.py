"""HTML comments, which are taken out of a page before its structure is read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lassobook.frozen import frozen
from lassobook.text.outline.node import Report
from lassobook.text.outline.verbatim import MARGIN, Verbatim
from lassobook.text.tags import COMMENT, NEVER_CLOSED, TAG, TICKS

GAP = "<!---->"
"""Left for a comment that stands alone, which parts two lists, as it does on GitHub."""

_NEW_BLOCK = r"\n[ \t>]*+(?:\n|[-+*][ \t]|\d+[.)][ \t]|#+[ \t]|:::|```|~~~|<!--|\|)"
_TOKEN = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<unclosed><!--)|(?P<end>\n)"
    # What follows only looks like a comment if it holds one: an escape, code, or an attribute.
    r"|\\[^\n]"
    rf"|(?P<ticks>{TICKS})(?:(?!{_NEW_BLOCK}).)+?(?<!`)(?P=ticks)(?!`)|`++"
    r"|(?i:<(?P<raw>script|style|textarea)\b(?:(?!<(?P=raw)).)*?</(?P=raw)>)"
    rf"|{TAG}",
    re.S,
)
_STRAY_END = re.compile(r"(?:(?!<!--).)*?-->", re.S)


@frozen
class Line:
    """`rest` is what follows a comment of several lines, which ends on the line `last`."""

    number: int
    text: str
    had_comment: bool = False
    rest: str = ""
    last: int = 0


def without_comments(lines: list[str], first_line: int, report: Report) -> list[Line]:
    page = "\n".join(lines) + "\n"
    if "<!--" not in page:
        return [Line(number, text) for number, text in enumerate(lines, first_line)]
    kept: list[Line] = []
    verbatim = Verbatim()
    for line in _lines(page, first_line, verbatim, report):
        if not line.had_comment or line.text.strip(" \t>"):
            kept.append(line)
            verbatim.feed(line.text)
        elif kept and not kept[-1].text.strip(" \t>") and verbatim.leaves_list(line.text):
            kept.append(replace(line, text=line.text + GAP))
    return kept


def _lines(page: str, number: int, verbatim: Verbatim, report: Report) -> Iterator[Line]:
    """One at a time, so that `verbatim` can answer from those that came before."""
    position = 0
    while position < len(page):
        source = page[position : page.index("\n", position)]
        if not re.search("[`<]", source) or verbatim.is_code(source):
            yield Line(number, source)
            number, position = number + 1, position + len(source) + 1
            continue
        text, first, had_comment, resumed = "", number, False, None
        for found in _TOKEN.finditer(page, position):
            before, position = page[position : found.start()], found.end()
            if had_comment and before[:1].isspace() and (not text or text[-1].isspace()):
                before = before.lstrip(" \t")
            text += before
            if found["end"]:
                break
            if found["unclosed"]:
                report(number, NEVER_CLOSED)
                return
            if not found["comment"]:
                for row in (rows := found[0].split("\n"))[:-1]:
                    yield Line(first, text + row)
                    text, resumed = "", None
                    first = number = number + 1
                text += rows[-1]
                continue
            if "<!--" in found[0][4:] and _STRAY_END.match(page, position):
                report(number, 'comments do not nest: the first "-->" would end both. Remove it.')
            number, had_comment = number + found[0].count("\n"), True
            if MARGIN.fullmatch(text):
                first = number
            elif page[position] in ".,;:!?)":
                text = text.rstrip()
            if number > first:
                resumed = len(text)
        rest = "" if resumed is None else text[resumed:].partition(" ")[2]
        if re.search(r"^\s*[a-z]+:|\|", text):
            rest = ""  # An option or a table's row must stay on one line.
        text = text if MARGIN.fullmatch(text) else text.rstrip(" \t")
        yield Line(first, text, had_comment, rest.rstrip(" \t"), number)
        number += 1
