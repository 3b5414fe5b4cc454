"""Rules for Markdown's own marks: code, escapes and HTML."""

import re
from html import escape

from lassobook.text.links import LINKING_TAG, publish_tags
from lassobook.text.prose.lifting import NOTHING, Piece, Rule, Spot
from lassobook.text.tags import CODE_SPAN, COMMENT, NEVER_CLOSED, TAG

_IN_ADDRESS = r"""<[^<>]*>|\s"[^"]*"|\s'[^']*'|[^()]"""
_ADDRESS = rf"(?:{_IN_ADDRESS}|\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\))*+\)"


def _code(spot: Spot) -> Piece:
    text = spot.found["code"].replace("\n", " ")
    if text.strip() and text[0] == text[-1] == " ":
        text = text[1:-1]
    return Piece(f"<code>{escape(text)}</code>")


def _escape(spot: Spot) -> Piece | None:
    character = spot.found[1]
    if not spot.passage.markdown and character != "$":
        return None
    if character == "\n":
        return Piece("<br>", character, "tag")
    return Piece(escape(character), character, "text")


def _comment(spot: Spot) -> Piece | None:
    """Most have gone before now, but not one in the front matter."""
    if re.fullmatch(COMMENT, spot.found[0]):
        return NOTHING
    if spot.passage.tags:
        raise ValueError(NEVER_CLOSED)
    return None


def _tag(spot: Spot) -> Piece | None:
    if not spot.passage.tags:
        return None
    return Piece(publish_tags(spot.galley, spot.found[0], spot.line), kind="tag")


CODE = Rule("`", CODE_SPAN, _code, in_raw_html=False)
ESCAPE = Rule("\\", r"\\([!-/:-@\[-`{-~\n])", _escape)
HTML_COMMENT = Rule("<", rf"{COMMENT}|<!--.*", _comment)
HTML_TAG = Rule("<", rf"(?<!\]\(){TAG}", _tag)
# In a block of raw HTML, a tag with attributes that we do not know is still a tag.
ODD_TAG = Rule("<", LINKING_TAG, lambda spot: None if spot.passage.markdown else _tag(spot))
# From each such bracket, Python-Markdown would search the rest of the passage.
OPEN_ADDRESS = Rule("(", rf"(?<=\])\((?!{_ADDRESS})", lambda _: Piece("(", kind="text"))
