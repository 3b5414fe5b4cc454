"""An edit leaves most passages of a page as they were, and they need not be read again.

Each is first written on a blank galley. If it leaves nothing there but mentions and links to labs,
those and its HTML are all there is to it. Any other, as one with a footnote, is written every time.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from lassobook.compute.steps import substep
from lassobook.errors import Problems
from lassobook.text.galley import Galley, Mention, Surroundings
from lassobook.text.notes import Notes

Write = Callable[[Galley], str]


class _Kept(NamedTuple):
    html: str
    line: int
    mentions: list[Mention]
    to_labs: list[tuple[int, str]]


def recalled(galley: Galley, line: int, passage: Hashable, write: Write) -> str:
    """What `write` gives for the passage that starts on `line`."""
    kept = substep(
        (passage, _context(galley, line)), lambda: _by_itself(galley, line, write), inherits=True
    )
    if kept is None:
        return write(galley)
    moved = line - kept.line
    galley.mentions += [replace(m, line=m.line and m.line + moved) for m in kept.mentions]
    galley.links.to_labs.extend((at + moved, address) for at, address in kept.to_labs)
    return kept.html


def _context(galley: Galley, line: int) -> Hashable:
    """What the rest of its page can change of how a passage reads."""
    return (
        galley.macros,
        galley.facts.values is not None and galley.facts.prefixes,
        sum(opening <= line for opening in galley.cells.results),
        galley.notes.digest_of_addresses,
        galley.is_jekyll,
        len(galley.mentions),
    )


def _by_itself(galley: Galley, line: int, write: Write) -> _Kept | None:
    trial, before = _blank(galley), len(galley.mentions)
    kept = _Kept(write(trial), line, galley.mentions[before:], trial.links.to_labs[:])
    del galley.mentions[before:], trial.links.to_labs[:]
    is_blank = not (trial.book.problems.found or "anchors" in vars(trial))
    blank = replace(_blank(galley), book=trial.book)
    return kept if is_blank and trial == blank else None


def _blank(galley: Galley) -> Galley:
    book = galley.book
    return Galley(
        Surroundings(book.folder, book.urls, book.works, Problems()),
        *(galley.source, galley.place, galley.macros, galley.facts, galley.cells),
        notes=Notes(galley.notes.addresses),
        is_jekyll=galley.is_jekyll,
        mentions=galley.mentions,
    )
