"""One pass over a passage, which offers each place in it to the rules, in their order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from lassobook.frozen import frozen
from lassobook.text.galley import UNKNOWN, Galley

# Python-Markdown ends a bare address at "\x03", as it does at its own placeholders.
SLOT = re.compile("\x03(\\d+)\ufdd1")


@frozen
class Passage:
    galley: Galley
    text: str
    line: int
    tags: bool
    markdown: bool
    prose: Callable[..., str]
    """Makes the HTML of a passage inside this one."""


@frozen
class Piece:
    """What a rule makes of its text. Unless it is `in_address`, that stays as typed in one."""

    html: str
    in_address: str | None = None
    kind: str = "word"
    """Or "text" (its quotes and brackets count), "formula" or "tag"."""
    attributes: tuple[tuple[str, str], ...] | None = None
    """For the link or image before it, which then takes its place."""
    end: int | None = None
    """Where its text ends in the passage, if the rule read on past its pattern."""


NOTHING = Piece("")
"""Takes the space before it too, so that it leaves no gap before a full stop."""
_FAILED = Piece("?", UNKNOWN)


@frozen
class Spot:
    """Where a rule's pattern matched."""

    passage: Passage
    found: re.Match[str]
    line: int

    @property
    def galley(self) -> Galley:
        return self.passage.galley

    def before(self, length: int) -> str:
        return self.passage.text[max(0, self.found.start() - length) : self.found.start()]

    def after(self, length: int) -> str:
        return self.passage.text[self.found.end() : self.found.end() + length]

    def prose(self, text: str, *, tags: bool = True) -> str:
        return self.passage.prose(self.galley, text, self.line, tags=tags and self.passage.tags)


@dataclass(frozen=True, eq=False)
class Rule:
    """A piece of syntax, which begins with one of the characters `starts`.

    `read` may raise ValueError for a mistake, or return None to leave the place to later rules.
    A pattern that can fail far from its start should stop at the next opener, to stay linear.
    """

    starts: str
    pattern: str
    read: Callable[[Spot], Piece | None]
    in_raw_html: bool = True

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.S | re.M)


def lift(passage: Passage, rules: tuple[Rule, ...]) -> tuple[str, list[Piece]]:
    """The passage with a slot for each piece, and those pieces."""
    text, kept, pieces, done = passage.text, list[str](), list[Piece](), 0
    for found, piece in _pieces(passage, rules):
        before, done = text[done : found.start()], piece.end or found.end()
        if piece is NOTHING:
            kept.append(before if text[done : done + 1].isalnum() else before.rstrip())
        else:
            kept.append(f"{before}\x03{len(pieces)}\ufdd1")
            address = text[found.start() : done] if piece.in_address is None else piece.in_address
            pieces.append(replace(piece, in_address=address))
    lifted = "".join([*kept, text[done:]]).strip()
    return re.sub(r"\n\n+", "\n", lifted), pieces  # Comments leave empty lines.


def _pieces(passage: Passage, rules: tuple[Rule, ...]) -> Iterator[tuple[re.Match[str], Piece]]:
    starts, rules_at = _by_start(rules, passage.markdown)
    text, line, counted, position = passage.text, passage.line, 0, 0
    while start := starts.search(text, position):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        position = start.end()
        for rule in rules_at[start[0]]:
            if found := rule.compiled.match(text, start.start()):
                piece: Piece | None = _FAILED
                with passage.galley.at(line):
                    piece = rule.read(Spot(passage, found, line))
                if piece:
                    yield found, piece
                    position = piece.end or found.end()
                    break


@cache
def _by_start(
    rules: tuple[Rule, ...], markdown: bool
) -> tuple[re.Pattern[str], dict[str, list[Rule]]]:
    rules_at: dict[str, list[Rule]] = {}
    for rule in rules:
        for start in rule.starts if markdown or rule.in_raw_html else "":
            rules_at.setdefault(start, []).append(rule)
    return re.compile(f"[{re.escape(''.join(rules_at))}]"), rules_at
