"""Addresses that stand in a sentence without brackets, found as on GitHub."""

import re
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

# An address ends at a placeholder, whether Python-Markdown's or ours.
_WEB = r"""(?<![^\s*_~(\['"“„«\x03])(?:https?://|ftps?://|www\.)[^\W_][^\s<\x02\x03]*+"""
_MAIL = r"(?<![\w.+/@-])[\w.+-]++@[a-z\d-]++(?:\.[a-z\d-]++)++(?<=[a-z])(?!@)"
_OPENERS = {")": "(", "]": "["}


class BareLink(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self) -> None:
        super().__init__(rf"(?i:(?P<web>{_WEB})|(?P<mail>{_MAIL}))")

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        text = _trimmed(m["web"]) if m["web"] else m["mail"].lstrip("_")
        scheme = "mailto:" if m["mail"] else "http://" * text.lower().startswith("www.")
        link = Element("a", href=scheme + text)
        link.text = AtomicString(text)
        start = m.start() if m["web"] else m.end() - len(text)
        return link, start, start + len(text)


def _trimmed(address: str) -> str:
    """Without the sentence's punctuation, or a bracket that was opened before it."""
    spare = {end: address.count(end) - address.count(start) for end, start in _OPENERS.items()}
    length = len(address)
    while (last := address[length - 1]) in "?!.,:;*_~'\"”“»’" or spare.get(last, 0) > 0:
        spare[last] = spare.get(last, 0) - 1
        length -= 1
    return address[:length]
