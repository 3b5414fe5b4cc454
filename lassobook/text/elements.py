"""Whole elements of finished HTML, found by their opening tags."""

import re

from lassobook.compute.calls import reused

ANY_TAG = r"""<[a-zA-Z/!](?:[^<>"']|"[^"]*"|'[^']*')*+>"""


def opening(names: str, classes: str = "", attributes: str = "") -> re.Pattern[str]:
    """The opening tag of an element with any of these names, classes or attributes."""
    tests = [rf"(?i:{names.replace(' ', '|')})[\s>]"]
    if classes:
        tests.append(rf'[^<>]*? class="(?:[^"]* )?(?:{classes.replace(" ", "|")})[ "]')
    if attributes:
        tests.append(rf"""(?:[^<>"]|"[^"]*")*?\s(?:{attributes.replace(" ", "|")})[\s=>]""")
    return re.compile(rf"(?=<(\w+))(?=<(?:{'|'.join(tests)})){ANY_TAG}")


_OPENED_BY_A_CLICK = opening('details sup(?=><a.class="footnote-mark")')


def split(html: str, wanted: re.Pattern[str]) -> list[str]:
    """As `re.split` with a group: the outermost elements that open so are at the odd places."""
    parts, done = [], 0
    while found := wanted.search(html, done):
        end = _end(html, found[1], found.end())
        parts += [html[done : found.start()], html[found.start() : end]]
        done = end
    return [*parts, html[done:]]


@reused
def inert(html: str) -> str:
    """For a preview or a link: with nothing to click or focus, and no id that the page has too."""
    html = "".join(split(html, _OPENED_BY_A_CLICK)[::2])
    return re.sub(ANY_TAG, lambda tag: _inert_tag(tag[0]), html)


def _inert_tag(tag: str) -> str:
    if re.match(r"</?a[\s>]", tag):
        return ""
    return re.sub(r' (?:id|tabindex|role|aria-label)="[^"]*"', "", tag)


def _end(html: str, name: str, start: int) -> int:
    """An element that is never closed, such as an image, ends with its opening tag."""
    depth = 1
    for tag in re.compile(rf"<(/?){name}(?:\s[^<>]*)?>", re.I).finditer(html, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return start
