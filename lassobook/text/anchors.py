"""The places on a page that can be linked to: their ids, their numbers and their labels."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field
from string import ascii_lowercase

from lassobook.frozen import mutable
from lassobook.text.outline.node import Report
from lassobook.text.tags import phrase

LABEL = re.compile(r"\s?\\label\{([^{}]*)\}")
_TEMPLATE_IDS = ("main", "all-pages", "link-preview")


@mutable
class Target:
    """Something that a `\\ref` can point to: "Figure", "3.1", and the HTML of its preview."""

    id: str
    line: int
    word: str = ""
    number: str = ""
    preview: str = ""
    may_repeat: bool = False
    """A heading's `{#sec-name}` may be on several pages, as long as nothing refers to it."""
    letter: str = ""
    """Such as "(a)", of a figure inside another."""

    @property
    def name(self) -> str:
        """As HTML, in the book's language. `word` is English in any book."""
        return phrase("numbered", word=phrase(self.word.lower()), number=self.number)

    def figure(self, text: str, html: str) -> str:
        """`html` with this number and a caption. That becomes its preview too."""
        kind, name = ("letter", self.letter) if self.letter else ("label", f"{self.name}.")
        caption = f'<figcaption><span class="figure-{kind}">{name}</span> {text}</figcaption>'
        inner = caption + html if self.word == "Table" else html + caption
        self.preview = f"<figure>{inner}</figure>"
        return f'<figure class="numbered" id="{self.id}">{inner}</figure>'


@mutable
class Anchors:
    prefix: str
    """Of each number: "3." on page 3."""
    report: Report
    ids: set[str] = field(default_factory=lambda: set(_TEMPLATE_IDS))
    counts: Counter[str] = field(default_factory=Counter)
    """Of each word, such as "Figure", and of the repeats of each "#id"."""
    targets: list[Target] = field(default_factory=list)
    headings: list[tuple[int, str, str]] = field(default_factory=list)
    """The level, id and HTML of those that the contents list."""
    whole: Target | None = None
    """The figure or table whose parts are being written."""

    def fresh(self, wanted: str) -> str:
        found = wanted
        while found in self.ids:
            self.counts[f"#{wanted}"] += 1
            found = f"{wanted}-{self.counts[f'#{wanted}']}"
        self.ids.add(found)
        return found

    def for_term(self, prefix: str, name: str) -> str:
        return self.fresh("-".join([prefix, *re.findall(r"\w+", name.lower())]))

    def chosen(self, name: str, line: int) -> str:
        """An anchor that the author named, and so must get exactly."""
        if not re.fullmatch(r"[\w:.-]+", name):
            self.report(line, f'"{name}" cannot be a label. Use letters, digits and : . _ -')
            return self.fresh("label")
        if name in self.ids:
            self.report(line, f'"{name}" is already an anchor of this page. Choose another name.')
        return self.fresh(name)

    def target(self, label: str | None, line: int, word: str = "", anchor: str = "") -> Target:
        """The next Figure, Table and so on; or, without a word, something that has no number."""
        number = letter = ""
        if self.whole and word == self.whole.word:
            self.counts[f"in {self.whole.id}"] += 1
            place = self.counts[f"in {self.whole.id}"]
            letter = f"({ascii_lowercase[place - 1] if place <= 26 else place})"
            number = self.whole.number + letter
        elif word:
            self.counts[word] += 1
            number = f"{self.prefix}{self.counts[word]}"
        if label is None:
            anchor = anchor or f"{word.lower()}-{self.counts[word]}"
            return Target(self.fresh(anchor), line, word, number, letter=letter)
        target = Target(self.chosen(label.strip(), line), line, word, number, letter=letter)
        if target.id == label.strip():
            self.targets.append(target)
        return target

    @contextmanager
    def parts_of(self, whole: Target) -> Iterator[None]:
        """Letter the figures of a figure, or the tables of a table: (a), (b)."""
        outer, self.whole = self.whole, whole
        try:
            yield
        finally:
            self.whole = outer


def take_label(text: str) -> tuple[str, str | None]:
    """`text` without its `\\label{...}`, and that label. One inside code is only code."""
    found = [m for m in LABEL.finditer(text) if text.count("`", 0, m.start()) % 2 == 0]
    if not found:
        return text, None
    return (text[: found[0].start()] + text[found[0].end() :]).strip(), found[0][1]
