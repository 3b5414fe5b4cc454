"""A finished page, as the later stages of a build see it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from markupsafe import Markup

from lassobook.compute.steps import Step
from lassobook.compute.stored import Files
from lassobook.frozen import frozen

INDEX = "index.html"
# Places are held by Unicode noncharacters, which no text contains.
LAB_SLOT = re.compile("\ufdd4(\\d+)\ufdd5")


def lab_slot(index: int) -> str:
    return f"\ufdd4{index}\ufdd5"


@frozen
class Heading:
    level: int
    id: str
    html: Markup
    text: str


@frozen
class PartWanted:
    """The part of a lab that a block's options ask for. Its setting's values are as typed."""

    chart: str | None
    controls: tuple[str, ...]
    readouts: tuple[str, ...]
    setting: tuple[tuple[str, str], ...]


@frozen
class LabUse:
    """One `::: lab` block. Without a `part` it shows the whole lab."""

    name: str
    line: int
    id: str
    label: Markup
    caption: Markup
    part: PartWanted | None
    option_lines: dict[str, int]

    def without_lines(self) -> "LabUse":
        return replace(self, line=0, option_lines={})


@frozen
class BookPart:
    """A folder of pages. Without a page of its own at `url`, its title is its `name`."""

    folder: str
    name: str
    numeral: str
    url: str | None


@frozen
class Place:
    """Where a page stands in the book."""

    file: str
    """Its path in pages/, since two parts may each have an intro.md."""
    url: str
    short_url: str
    """The address that it would have, if no other page had its name."""
    name: str
    """The title that its file's name suggests."""
    number: int | None
    parts: tuple[BookPart, ...]
    """Those that hold it, from the outermost in."""
    opens: BookPart | None


@frozen
class Tally:
    """What the book as a whole needs of a page. An edit of its prose seldom changes this."""

    whole_labs: dict[str, str]
    """The id of each by its name. Links and the address can speak only to these."""
    parts: list[tuple[str, PartWanted]]
    questions: list[list[str]]
    """For each exercise and prediction, the keys of its versions."""
    files: dict[str, Path]
    """Linked files, by their path in the site."""
    made: Files
    """The pictures that its cells drew, likewise."""


@frozen
class Text:
    source: Path
    headings: list[Heading]
    labs: list[LabUse]
    links: list[tuple[int, str]]
    """Line and published address of each link that only the labs can vouch for."""

    def without_lines(self) -> "Text":
        """Lines move with any edit, and serve only to report a mistake."""
        labs = [lab.without_lines() for lab in self.labs]
        return replace(self, labs=labs, links=[(0, address) for _, address in self.links])


@frozen
class Page:
    """Any page may show what this holds itself. The rest is read only when it is asked for."""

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
    reading_time: Step[int]
    tally: Step[Tally]
    text: Step[Text]
    written: Step[str]

    minutes = property(attrgetter("reading_time.value"))
    whole_labs = property(attrgetter("tally.value.whole_labs"))
    questions = property(attrgetter("tally.value.questions"))
    files = property(attrgetter("tally.value.files"))
    made = property(attrgetter("tally.value.made"))
    source = property(attrgetter("text.value.source"))
    headings = property(attrgetter("text.value.headings"))
    labs = property(attrgetter("text.value.labs"))
    links = property(attrgetter("text.value.links"))
    body = property(attrgetter("written.value"))

    def html(self, render_lab: Callable[[LabUse], str]) -> Markup:
        """The page without its title, with each lab as `render_lab` draws it."""
        return Markup(LAB_SLOT.sub(lambda slot: render_lab(self.labs[int(slot[1])]), self.body))


def parts_wanted(pages: Iterable[Page]) -> dict[str, list[PartWanted]]:
    """By lab, and in an order of their own, so that moving a block changes nothing."""
    parts = {each for page in pages for each in page.tally.value.parts}
    wanted: dict[str, list[PartWanted]] = {}
    for name, part in sorted(parts, key=repr):
        wanted.setdefault(name, []).append(part)
    return wanted
