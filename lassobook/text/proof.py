"""A page that has been written out, and waits only for what other pages have to say."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from lassobook.compute.steps import Step
from lassobook.frozen import frozen
from lassobook.text.anchors import Target
from lassobook.text.galley import Links, Mention, Terms, Written
from lassobook.text.page import Place


@frozen
class Face:
    """What other pages can know of a page."""

    source: Path
    place: Place
    title: str
    whole: bool
    ids: list[str]
    targets: dict[str, Target]
    mentions: list[Mention]
    terms: Terms

    def without_lines(self) -> "Face":
        """Lines move with any edit, and serve only to report a mistake.

        But whether two definitions share a line decides if they are one.
        """
        lines = [definition.line for definition in self.terms.defined]
        return replace(
            self,
            targets={name: replace(target, line=0) for name, target in self.targets.items()},
            mentions=[replace(mention, line=0) for mention in self.mentions],
            terms=Terms(
                [replace(entry, line=0) for entry in self.terms.entries],
                [replace(each, line=lines.index(each.line)) for each in self.terms.defined],
            ),
        )


@frozen
class Cover:
    title_marks: str
    subtitle: str
    authors: list[str]
    description: str
    listed: bool
    minutes: int


@frozen
class Inside:
    """What matters to the page alone."""

    cover: Cover
    written: Written
    headings: list[tuple[int, str, str]]
    links: Links


@frozen
class Proof:
    face: Step[Face]
    inside: Step[Inside]
    keys: Step[Counter[str]]
    """How many of its questions, and those of earlier pages, have each key."""
