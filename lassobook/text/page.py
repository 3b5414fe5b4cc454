"""A finished page, as the later stages of a build see it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

INDEX = "index.html"
# Places are held by Unicode noncharacters, which no text contains.
LAB_SLOT = re.compile("\ufdd4(\\d+)\ufdd5")


def lab_slot(index: int) -> str:
    return f"\ufdd4{index}\ufdd5"


@dataclass(frozen=True)
class Heading:
    level: int
    id: str
    html: Markup
    text: str


@dataclass(frozen=True)
class PartWanted:
    """The part of a lab that a block's options ask for. Its setting's values are as typed."""

    chart: str | None
    controls: tuple[str, ...]
    readouts: tuple[str, ...]
    setting: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class LabUse:
    """One `::: lab` block. Without a `part` it shows the whole lab."""

    name: str
    line: int
    id: str
    label: Markup
    caption: Markup
    part: PartWanted | None
    option_lines: dict[str, int]


@dataclass(frozen=True)
class BookPart:
    """A folder of pages. Without a page of its own at `url`, its title is its `name`."""

    folder: str
    name: str
    numeral: str
    url: str | None


@dataclass(frozen=True)
class Place:
    """Where a page stands in the book."""

    url: str
    short_url: str
    """The address that it would have, if no other page had its name."""
    name: str
    """The title that its file's name suggests."""
    number: int | None
    parts: tuple[BookPart, ...]
    """Those that hold it, from the outermost in."""
    opens: BookPart | None


@dataclass(frozen=True)
class Page:
    source: Path
    place: Place
    url: str
    title: str
    title_html: Markup
    title_marks: Markup
    """Of the footnotes in its title, which show only on the page itself."""
    number: int | None
    subtitle: Markup
    authors: list[str]
    description: str
    listed: bool
    minutes: int
    headings: list[Heading]
    labs: list[LabUse]
    questions: list[list[str]]
    """For each exercise and prediction, the keys of its versions."""
    links: list[tuple[int, str]]
    """Line and published address of each link that only the labs can vouch for."""
    files: dict[str, Path]
    """Linked files, by their path in the site."""
    made: dict[str, bytes]
    """The pictures that its cells drew, likewise."""
    body: str

    @property
    def whole_labs(self) -> list[LabUse]:
        """Those that links and the address can speak to."""
        return [use for use in self.labs if use.part is None]

    def html(self, render_lab: Callable[[LabUse], str]) -> Markup:
        """The page without its title, with each lab as `render_lab` draws it."""
        return Markup(LAB_SLOT.sub(lambda slot: render_lab(self.labs[int(slot[1])]), self.body))


def parts_wanted(pages: Sequence[Page], lab: str) -> list[PartWanted]:
    """In an order of their own, so that moving a block changes nothing."""
    parts = {use.part for page in pages for use in page.labs if use.part and use.name == lab}
    return sorted(parts, key=repr)
