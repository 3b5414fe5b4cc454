"""A passage's text, tags and pieces, joined into HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from itertools import accumulate, pairwise

from lassobook.text.galley import MENTION_SLOT
from lassobook.text.links import publish
from lassobook.text.maths import plain_html
from lassobook.text.prose.emphasis import Tag
from lassobook.text.prose.lifting import SLOT, Passage, Piece
from lassobook.text.typography import curl_as, dashes

Token = str | Tag | Piece

_LITERAL_TAG = re.compile(r"<(/?)(?:code|kbd|samp|pre|math|script|style|textarea)\b", re.I)
_ENTITY = r"&(?:#\d+|#[xX][\da-fA-F]+|[a-zA-Z\d]+);"
_STICKS_BEFORE = re.compile(r"[(\[“‘„‚«¿¡\u202f\"]{0,3}\Z")
_STICKS_AFTER = re.compile(r"(?:[-'’]?[^\W\d_]+)?[.,;:!?)\]’”“‘»\u202f\"]*")


def write(passage: Passage, parsed: Sequence[str | Tag], pieces: list[Piece]) -> str:
    tokens = list(_with_pieces(parsed, pieces))
    _give_attributes(tokens)
    if passage.markdown and passage.galley.is_pandoc:
        tokens = [dashes(t) if isinstance(t, str) else t for t in tokens]
    if passage.markdown:
        tokens = [_escape(t) if isinstance(t, str) else t for t in _curl(tokens)]
    _keep_formulas_with_punctuation(tokens)
    tags, html, link = _Tags(passage, pieces), list[str](), 0
    for token in tokens:
        if not isinstance(token, Tag):
            html.append(token if isinstance(token, str) else token.html)
            continue
        link = len(html) if token.name == "a" else link
        if token.name == "/a" and "<math" in (words := "".join(html[link + 1 :])):
            # Browsers leave formulas out of a link's accessible name, so it is spelt out.
            html[link] = f'{html[link][:-1]} aria-label="{escape(_plain(words))}">'
        if token.name == "/a":  # Links cannot nest.
            html[link + 1 :] = map(passage.galley.as_plain_text, html[link + 1 :])
        html.append(tags.write(token))
    return "".join(html).strip()


def _with_pieces(parsed: Sequence[str | Tag], pieces: list[Piece]) -> Iterator[Token]:
    """Each piece has a text on either side, if only an empty one."""
    for token in parsed:
        if isinstance(token, Tag):
            yield token
        else:
            for place, part in enumerate(SLOT.split(token)):
                yield pieces[int(part)] if place % 2 else part


def _give_attributes(tokens: list[Token]) -> None:
    opened: dict[str, tuple[int, Tag]] = {}
    for index, token in enumerate(tokens):
        if isinstance(token, Tag):
            opened[token.name] = index, token
        elif isinstance(token, Piece) and token.attributes is not None and index > 1:
            before = tokens[index - 2]
            if isinstance(before, Tag) and before.name in ("img", "/a") and not tokens[index - 1]:
                place, tag = opened[before.name.lstrip("/")]
                tokens[place] = Tag(
                    tag.name, tuple(dict(tag.attributes + token.attributes).items())
                )
                tokens[index] = ""


def _escape(text: str) -> str:
    return re.sub(rf"(?!{_ENTITY})[&<>]", lambda found: escape(found[0]), text)


def _plain(html: str) -> str:
    return plain_html(MENTION_SLOT.sub("", html))


def _curl(tokens: list[Token]) -> list[Token]:
    """A quote opens or closes by what the reader sees beside it, whatever tags lie between."""
    if not any(isinstance(token, str) and re.search("['\"]", token) for token in tokens):
        return tokens
    seen, is_literal = [], False
    for token in tokens:
        if isinstance(token, str):
            seen.append("x" * len(token) if is_literal else token)
        elif isinstance(token, Tag):
            seen.append("\0")
        elif token.kind == "tag" and (literal := _LITERAL_TAG.match(token.html)):
            seen.append("x")
            is_literal = not literal[1]
        else:
            seen.append({"text": token.html, "tag": "\0"}.get(token.kind, "x"))
    parts = [t if isinstance(t, str) else other for t, other in zip(tokens, seen, strict=True)]
    curled = curl_as("".join(parts), "".join(seen))
    spans = pairwise(accumulate(map(len, parts), initial=0))
    return [
        "".join(curled[start:end]) if isinstance(token, str) else token
        for token, (start, end) in zip(tokens, spans, strict=True)
    ]


def _keep_formulas_with_punctuation(tokens: list[Token]) -> None:
    """A browser would break the line between a formula and the comma that follows it."""
    for index, token in enumerate(tokens):
        if isinstance(token, Piece) and token.kind == "formula":
            before, after = str(tokens[index - 1]), str(tokens[index + 1])
            tokens[index - 1] = kept = before[:-3] + _STICKS_BEFORE.sub("", before[-3:])
            tokens[index + 1] = rest = _STICKS_AFTER.sub("", after, 1)
            html = before.removeprefix(kept) + token.html + after.removesuffix(rest)
            if html != token.html:
                wide = " wide" * token.html.startswith("<span")
                tokens[index] = Piece(f'<span class="unbroken{wide}">{html}</span>')


class _Tags:
    """Writes a passage's tags in turn, and keeps its place in the source, for a link's line."""

    def __init__(self, passage: Passage, pieces: list[Piece]) -> None:
        self.passage, self.pieces = passage, pieces
        self.position, self.line = 0, passage.line

    def write(self, tag: Tag) -> str:
        values = [(name, self.value(name, text)) for name, text in sorted(tag.attributes)]
        return "".join([f"<{tag.name}", *(f' {name}="{value}"' for name, value in values), ">"])

    def value(self, name: str, text: str) -> str:
        text = re.sub(_ENTITY, lambda entity: unescape(entity[0]), text)
        if name not in ("href", "src"):
            text = SLOT.sub(lambda slot: plain_html(self.pieces[int(slot[1])].html), text)
            return self.passage.galley.as_plain_text(escape(text))
        address = SLOT.sub(lambda slot: self.pieces[int(slot[1])].in_address or "", text)
        self.find(SLOT.split(text)[0].removeprefix("mailto:").removeprefix("http://"))
        return escape(publish(self.passage.galley, address, self.line))

    def find(self, typed: str) -> None:
        """An address that was given by name is not there, and takes the line of the last."""
        found = self.passage.text.find(typed, self.position, self.position + 10_000)
        if found >= 0:
            self.line += self.passage.text.count("\n", self.position, found)
            self.position = found + bool(typed)
