"""What is gathered about a page while it is written out, before other pages are known."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lassobook.errors import Problems
from lassobook.text.cell_results import PageCells
from lassobook.text.claims import Facts, NoFactsError
from lassobook.text.maths import Macros, TexError
from lassobook.text.notes import Notes
from lassobook.text.page import LabUse

LABEL = re.compile(r"\s?\\label\{([^{}]*)\}")
MENTION_SLOT = re.compile("\ufdd2(\\d+)\ufdd3")
_TEMPLATE_IDS = ("main", "all-pages", "link-preview")
UNKNOWN = "\ufdd6"  # Stands in an address for a value that could not be had.
NONCHARACTERS = re.compile("[\x02\x03\ufdd0-\ufdd6]")


@dataclass
class Target:
    """Something that a `\\ref` can point to: "Figure", "3.1", and the HTML of its preview."""

    id: str
    line: int
    word: str = ""
    number: str = ""
    preview: str = ""
    may_repeat: bool = False
    """A heading's `{#sec-name}` may be on several pages, as long as nothing refers to it."""

    @property
    def name(self) -> str:
        return f"{self.word} {self.number}"

    def figure(self, text: str, html: str) -> str:
        """`html` with this number and a caption. That becomes its preview too."""
        caption = f'<figcaption><span class="figure-label">{self.name}.</span> {text}</figcaption>'
        inner = caption + html if self.word == "Table" else html + caption
        self.preview = f"<figure>{inner}</figure>"
        return f'<figure class="numbered" id="{self.id}">{inner}</figure>'


@dataclass(frozen=True)
class Mention:
    """A `\\ref`, `\\cite`, `\\term` or the like, which waits until every page has been read."""

    command: str
    key: str
    line: int
    word_before: str = ""


@dataclass(frozen=True)
class Entry:
    """A term of a glossary. Those of its names that are `automatic` are looked for in the text."""

    id: str
    line: int
    names: tuple[str, ...]
    automatic: tuple[str, ...]
    preview: str


@dataclass(frozen=True)
class Definition:
    """A `\\define`, which marks where a term is explained."""

    id: str
    line: int
    name: str


@dataclass
class Galley:
    source: Path
    url: str
    folder: Path
    urls: Mapping[Path, str]
    macros: Macros
    facts: Facts
    problems: Problems
    keys_in_book: Counter[str] = field(default_factory=Counter)
    """How many questions have had each key, on this page and on those before it."""
    works: Container[str] = ()
    """The keys that can be cited."""
    number: int | None = None
    numeral: str = ""
    """That of the part which the page opens."""
    title: str = ""
    body: str = ""
    whole: bool = True
    """False if a block was left out for want of facts, with whatever it defines and uses."""
    counts: Counter[str] = field(default_factory=Counter)
    ids: set[str] = field(default_factory=lambda: set(_TEMPLATE_IDS))
    targets: list[Target] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    defined: list[Definition] = field(default_factory=list)
    headings: list[tuple[int, str, str]] = field(default_factory=list)
    labs: list[LabUse] = field(default_factory=list)
    questions: list[list[str]] = field(default_factory=list)
    links: list[tuple[int, str]] = field(default_factory=list)
    anchor_links: list[tuple[int, str, str]] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)
    made: dict[str, bytes] = field(default_factory=dict)
    cells: PageCells = field(default_factory=PageCells)
    previews: dict[str, str] = field(default_factory=dict)

    @property
    def is_pandoc(self) -> bool:
        """Whether Pandoc's reading holds where it differs from GitHub's."""
        return self.source.suffix.lower() == ".qmd"

    def report(self, line: int | None, message: str) -> None:
        self.problems.add(self.source, line, message)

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
        self.mentions.append(mention)
        return f"\ufdd2{len(self.mentions) - 1}\ufdd3"

    def fresh_id(self, wanted: str) -> str:
        found = wanted
        while found in self.ids:
            self.counts[f"#{wanted}"] += 1
            found = f"{wanted}-{self.counts[f'#{wanted}']}"
        self.ids.add(found)
        return found

    def term_id(self, prefix: str, name: str) -> str:
        return self.fresh_id("-".join([prefix, *re.findall(r"\w+", name.lower())]))

    def chosen_id(self, name: str, line: int) -> str:
        """An anchor that the author named, and so must get exactly."""
        if not re.fullmatch(r"[\w:.-]+", name):
            self.report(line, f'"{name}" cannot be a label. Use letters, digits and : . _ -')
            return self.fresh_id("label")
        if name in self.ids:
            self.report(line, f'"{name}" is already an anchor of this page. Choose another name.')
        return self.fresh_id(name)

    def target(self, label: str | None, line: int, word: str = "", anchor: str = "") -> Target:
        """The next Figure, Table and so on; or, without a word, something that has no number."""
        number = ""
        if word:
            self.counts[word] += 1
            page = self.number or self.numeral
            number = f"{page}.{self.counts[word]}" if page else str(self.counts[word])
        if label is None:
            anchor = anchor or f"{word.lower()}-{self.counts[word]}"
            return Target(self.fresh_id(anchor), line, word, number)
        target = Target(self.chosen_id(label.strip(), line), line, word, number)
        if target.id == label.strip():
            self.targets.append(target)
        return target


def take_label(text: str) -> tuple[str, str | None]:
    """`text` without its `\\label{...}`, and that label. One inside code is only code."""
    found = [m for m in LABEL.finditer(text) if text.count("`", 0, m.start()) % 2 == 0]
    if not found:
        return text, None
    return (text[: found[0].start()] + text[found[0].end() :]).strip(), found[0][1]
