"""Headings and their anchors."""

import re
import unicodedata
from html import escape, unescape

from lassobook.frozen import frozen
from lassobook.text.anchors import take_label
from lassobook.text.dialect.attributes import BRACKETED, take_attributes
from lassobook.text.galley import Galley
from lassobook.text.outline import Node
from lassobook.text.prose import prose
from lassobook.text.typography import keep_compounds

# Values are left out of an anchor, so that it outlives a change of facts.
_UNSEEN = re.compile(
    r"\\(?:term|define)\{(?:[^{}]*?:\s)?|\\(?:val|claim)\{[^{}]*\}"
    rf"|\]\([^()]*(?:\([^()]*)?\)|\[\^[^\[\]]*\]|\^\[{BRACKETED}\]|</?\w+>"
)
_UNLISTED = {"unlisted", "no_toc"}


@frozen
class WrittenHeading:
    id: str
    html: str
    classes: tuple[str, ...]
    text: str
    """As typed, without its label or attributes."""
    is_named: bool


def slug(text: str) -> str:
    return "-".join(re.sub(r"[^\w\s-]", "", _UNSEEN.sub("", text)).lower().split()) or "section"


def github_slug(text: str) -> str:
    """Unlike ours, it has a hyphen for every space, and keeps the vowel signs of Indic scripts."""
    seen = unescape(re.sub(r"\b_{1,2}([^_`]+)_{1,2}\b(?!`)", r"\1", _UNSEEN.sub("", text)))
    kept = (c for c in seen.lower().strip() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return unicodedata.normalize("NFC", "".join(kept).replace(" ", "-"))


def read_heading(galley: Galley, node: Node, *, tags: bool = True) -> WrittenHeading:
    text, label = take_label(node.text)
    text, given = take_attributes(text)
    html = prose(galley, text, node.line, tags=tags)
    with galley.at(node.line):
        given.check(())
    if not html:
        galley.report(node.line, "this heading is empty. Give it a text, or remove it.")
    may_repeat = label is None
    if given.id and label is not None:
        galley.report(node.line, f"a \\label is an anchor too. Remove {{#{given.id}}}.")
    elif given.id and given.id.startswith(("sec-", "sec:")):
        label = given.id
    elif given.id:
        return WrittenHeading(
            galley.anchors.chosen(given.id, node.line), html, given.classes, text, True
        )
    target = galley.target(label, node.line, anchor=slug(text))
    target.preview, target.may_repeat = html, may_repeat
    return WrittenHeading(target.id, html, given.classes, text, label is not None)


def other_anchor(galley: Galley, name: str) -> str:
    """One more name for a place, unless something else has it."""
    return (
        f'<a id="{galley.anchors.fresh(name)}"></a>'
        if name and name not in galley.anchors.ids
        else ""
    )


def section_heading(galley: Galley, node: Node) -> str:
    heading = read_heading(galley, node)
    level = max(len(node.name), 2)  # The title is a page's only h1.
    if level <= 3 and not _UNLISTED & set(heading.classes):
        galley.anchors.headings.append((level, heading.id, heading.html))
    own = " ".join(name for name in heading.classes if name not in ("unnumbered", *_UNLISTED))
    attributes = f'id="{heading.id}"' + f' class="{escape(own)}"' * bool(own)
    alias = "" if heading.is_named else other_anchor(galley, github_slug(heading.text))
    return f"<h{level} {attributes}>{alias}{keep_compounds(heading.html)}</h{level}>"
