"""Python-Markdown, set up for the text inside one paragraph: emphasis, links and images."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from lassobook.compute.calls import reused
from lassobook.frozen import frozen

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from markdown import Markdown

_MARKUP = re.compile(r"[*_\[<~@]|://|www\.")
_STARS = re.compile(r"(?P<closing>(?<=[\w\ufdd1)])\*++(?![^\s,.;:!?)]))|(?<!\*)\*++(?=\S)")
_STRUCK = r"(~~)(?=[^\s~])((?:(?!~~).)++)(?<=\S)~~"
_DEEPEST = 20
_STRETCH = 5000
_JOINTS = re.compile(
    r"(?P<opens>\[|(?<=\])\(|(?<![^\s(\[])[*_~]++(?=\S))|[\])\s]|(?<=\S)[*_~]++(?!\w)"
)
_PLAIN_STAR = "\x0242\x03"


@frozen
class Tag:
    """Such as "a", "/a" or "img"."""

    name: str
    attributes: tuple[tuple[str, str], ...] = ()


@cache
def _markdown() -> "Markdown":
    from markdown import Markdown
    from markdown.inlinepatterns import SimpleTagInlineProcessor

    from lassobook.text.prose.bare_links import BareLink

    markdown = Markdown()
    markdown.inlinePatterns.register(BareLink(), "bare", 85)
    markdown.inlinePatterns.register(SimpleTagInlineProcessor(_STRUCK, "del"), "struck", 65)
    for name in ("backtick", "escape", "html", "linebreak", "entity"):  # These are ours to find.
        markdown.inlinePatterns.deregister(name)
    for name in ("reference", "image_reference"):  # On GitHub, "[one] [two]" is two links.
        markdown.inlinePatterns[name].RE_LINK = re.compile(r"\[([^\[\]]*)\]")  # type: ignore[attr-defined]
    return markdown


@reused
def parse(text: str, definitions: tuple[tuple[str, str, str], ...]) -> tuple[str | Tag, ...]:
    """`definitions` are the page's `[name]: address "title"` lines."""
    if not _MARKUP.search(text):
        return (text,)
    from xml.etree.ElementTree import Element, SubElement

    markdown, root = _markdown().reset(), Element("div")
    markdown.references.update({name: (url, title) for name, url, title in definitions})
    for stretch in _stretches(text):
        SubElement(root, "p").text = _keep_lone_stars(stretch)
    if _bracket_depth(text) <= _DEEPEST:
        with suppress(RecursionError):
            markdown.treeprocessors["inline"].run(root)
            return _joined(token for part in root for token in _tokens(part))
    raise ValueError(
        "brackets or emphasis nest too deeply here. Put data between backticks, or in a fence."
    )


def _stretches(text: str) -> Iterator[str]:
    """Python-Markdown copies its text for each link, so a huge one is cut where nothing is open."""
    start, awaited = 0, list[str]()
    for joint in _JOINTS.finditer(text) if len(text) > _STRETCH else ():
        mark, is_due = joint[0][0], joint.start() - start > _STRETCH * (2 if awaited else 1)
        if is_due and (mark.isspace() or text.startswith(")[", joint.start() - 1)):
            yield text[start : joint.start()]
            start, awaited = joint.start(), []
        if joint["opens"]:
            awaited.append({"[": "]", "(": ")"}.get(mark, mark))
        elif awaited[-1:] == [mark]:
            awaited.pop()
    yield text[start:]


def _joined(tokens: Iterable[str | Tag]) -> tuple[str | Tag, ...]:
    runs = groupby(tokens, lambda token: isinstance(token, str))
    return tuple(t for is_text, run in runs for t in (["".join(map(str, run))] if is_text else run))


def _bracket_depth(text: str) -> int:
    """Of those in pairs. Python-Markdown reads the inside of each pair anew."""
    deepest, inside = 0, list[int]()  # For each open bracket, the depth of the pairs in it.
    for bracket in re.findall(r"[\[\]]", text):
        if bracket == "[":
            inside.append(0)
        elif inside:
            depth = inside.pop() + 1
            deepest = max(deepest, depth)
            inside[-1:] = [max(depth, outer) for outer in inside[-1:]]
    return deepest


def _keep_lone_stars(text: str) -> str:
    """In "p*, q*" neither star can open emphasis, but Python-Markdown would pair them."""
    opened = 0

    def keep(stars: re.Match[str]) -> str:
        nonlocal opened
        if stars["closing"] and opened <= 0:
            return _PLAIN_STAR * len(stars[0])
        opened += -len(stars[0]) if stars["closing"] else len(stars[0])
        return stars[0]

    return _STARS.sub(keep, text)


def _tokens(parent: "Element") -> Iterator[str | Tag]:
    yield _as_typed(parent.text)
    for child in parent:
        yield Tag(child.tag, tuple((name, _as_typed(value)) for name, value in child.items()))
        if child.tag != "img":
            yield from _tokens(child)
            yield Tag(f"/{child.tag}")
        yield _as_typed(child.tail)


def _as_typed(text: str | None) -> str:
    """A lone star comes as its code, and so does each letter of an e-mail address."""
    plain = re.sub(
        "\x02amp\x03#(\\d+);|\x02(\\d+)\x03", lambda m: chr(int(m[1] or m[2])), text or ""
    )
    return plain.replace("\x02amp\x03", "&")
