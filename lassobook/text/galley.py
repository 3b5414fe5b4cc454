"""What is gathered about a page while it is written out, before other pages are known."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import field
from functools import cached_property
from pathlib import Path

from lassobook.errors import Problems
from lassobook.frozen import frozen, mutable
from lassobook.text.anchors import Anchors, Target
from lassobook.text.cells.results import PageCells
from lassobook.text.claims import Facts, NoFactsError
from lassobook.text.maths import Macros, TexError
from lassobook.text.notes import Notes
from lassobook.text.page import LabUse, Place

MENTION_SLOT = re.compile("\ufdd2(\\d+)\ufdd3")
UNKNOWN = "\ufdd6"  # Stands in an address for a value that could not be had.
NONCHARACTERS = re.compile("[\x02\x03\ufdd0-\ufdd6]")


@frozen
class Mention:
    """A `\\ref`, `\\cite`, `\\term` or the like, which waits until every page has been read."""

    command: str
    key: str
    line: int
    word_before: str = ""


def add_mention(mentions: list[Mention], mention: Mention) -> str:
    """Returns its slot."""
    mentions.append(mention)
    return f"\ufdd2{len(mentions) - 1}\ufdd3"


@frozen
class Entry:
    """A term of a glossary. Those of its names that are `automatic` are looked for in the text."""

    id: str
    line: int
    names: tuple[str, ...]
    automatic: tuple[str, ...]
    preview: str


@frozen
class Definition:
    """A `\\define`, which marks where a term is explained."""

    id: str
    line: int
    name: str


@frozen
class Terms:
    entries: list[Entry] = field(default_factory=list)
    defined: list[Definition] = field(default_factory=list)


@frozen
class Links:
    """What a page points to, for later stages to check or to publish."""

    to_labs: list[tuple[int, str]] = field(default_factory=list)
    """The line and the address of each."""
    to_anchors: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, the page and the anchor of each."""
    files: dict[str, Path] = field(default_factory=dict)
    made: dict[str, bytes] = field(default_factory=dict)
    """Files that its cells made."""


@mutable
class Written:
    """The page so far. Its HTML has a slot for each mention."""

    title: str = ""
    body: str = ""
    whole: bool = True
    """False if a block was left out for want of facts, with whatever it defines and uses."""
    labs: list[LabUse] = field(default_factory=list)
    questions: list[list[str]] = field(default_factory=list)
    previews: dict[str, str] = field(default_factory=dict)


@frozen
class Surroundings:
    """What the pages of a book share."""

    folder: Path
    urls: Mapping[str, str]
    works: Container[str]
    """The keys that can be cited."""
    problems: Problems
    keys_in_book: Counter[str] = field(default_factory=Counter)
    """How many questions have had each key, on the pages so far."""


@mutable
class Galley:
    book: Surroundings
    source: Path
    place: Place

    # What the text can use at the point being written.
    macros: Macros
    facts: Facts
    cells: PageCells = field(default_factory=PageCells)
    notes: Notes = field(default_factory=Notes)
    is_jekyll: bool = False

    # What it has given so far.
    written: Written = field(default_factory=Written)
    links: Links = field(default_factory=Links)
    terms: Terms = field(default_factory=Terms)
    mentions: list[Mention] = field(default_factory=list)

    @cached_property
    def anchors(self) -> Anchors:
        page = self.place.number or (self.place.opens and self.place.opens.numeral)
        return Anchors(f"{page}." if page else "", self.report)

    @property
    def is_pandoc(self) -> bool:
        """Whether Pandoc's reading holds where it differs from GitHub's."""
        return self.source.suffix.lower() == ".qmd"

    def report(self, line: int | None, message: str) -> None:
        self.book.problems.add(self.source, line, message)

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Report the body's ValueError as a mistake on `line`, and carry on after it."""
        outer, self.cells.line = self.cells.line, line
        try:
            yield
        except TexError as error:
            self.report(line + error.lines, str(error))
        except ValueError as error:
            self.report(line, str(error))
        except NoFactsError:
            pass
        finally:
            self.cells.line = outer

    @contextmanager
    def within(self, prefix: str, line: int) -> Iterator[None]:
        """Let the body use the facts under `prefix` by their short names."""
        outer = self.facts
        if prefix:
            self.facts = Facts(None)  # After a wrong prefix, every name would be wrong too.
            with self.at(line):
                self.facts = outer.within(prefix)
        try:
            yield
        finally:
            self.facts = outer

    def mention(self, mention: Mention) -> str:
        return add_mention(self.mentions, mention)

    def as_plain_text(self, html: str) -> str:
        """With mentions that will print their words alone, as an attribute or a link needs."""
        return MENTION_SLOT.sub(lambda slot: self.mention(Mention("plain", slot[1], 0)), html)

    def target(self, label: str | None, line: int, word: str = "", anchor: str = "") -> Target:
        return self.anchors.target(label, line, word, anchor)
