"""The contents: the listed pages in their parts, and the share of them that each page carries."""

from collections.abc import Iterator, Sequence
from dataclasses import field

from markupsafe import Markup, escape

from lassobook.frozen import frozen, mutable
from lassobook.text import Page
from lassobook.text.page import BookPart

# In a longer book a page's menu holds only what is near it, or the site would grow as the square.
WHOLE_MENU = 40
NEIGHBOURS = 10


@mutable
class Entry:
    """A page, or a part with its entries. A part has a `page` only if its own is listed."""

    title: str
    title_html: Markup
    page: Page | None = None
    part: BookPart | None = None
    entries: list["Entry"] = field(default_factory=list)

    @property
    def url(self) -> str:
        return self.page.url if self.page else self.entries[0].url

    @property
    def minutes(self) -> int:
        own = self.page.minutes if self.page and self.page.number else 0
        return own + sum(entry.minutes for entry in self.entries)


@frozen
class Item:
    """A line of a page's menu. Without an entry, it stands for those that are left out."""

    entry: Entry | None
    items: Sequence["Item"] = ()


class Contents:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.listed = listed = [page for page in pages if page.listed]
        self.pages = {page.url: page for page in pages}
        self._places = {page.url: place for place, page in enumerate(listed)}
        self.abridged = len(listed) > WHOLE_MENU
        self.numbered = max((page.number or 0 for page in pages), default=0)
        self.entries: list[Entry] = []
        self._openers = {page.place.opens: page for page in pages if page.place.opens}
        self._parts: dict[BookPart, Entry] = {}
        self._positions: dict[BookPart | str, int] = {}
        for page in listed:
            self._add(page)

    def neighbours(self, page: Page) -> tuple[Page | None, Page | None]:
        """The listed pages before and after it."""
        if (place := self._places.get(page.url)) is None:
            return None, None
        after = self.listed[place + 1] if place + 1 < len(self.listed) else None
        return self.listed[place - 1] if place else None, after

    def parts_of(self, page: Page) -> list[Entry]:
        """Those that hold it, from the outermost in."""
        return [self._parts[part] for part in page.place.parts if part in self._parts]

    def below(self, page: Page) -> list[Entry]:
        """What the part that `page` opens holds."""
        part = page.place.opens
        return self._parts[part].entries if part in self._parts else []

    def menu(self, page: Page) -> list[Item]:
        trail = [*page.place.parts, page.place.opens or page.url]
        return list(self._items(self.entries, trail))

    def _items(self, entries: list[Entry], trail: list[BookPart | str]) -> Iterator[Item]:
        here = self._positions.get(trail[0]) if trail else None
        shown = 2 * NEIGHBOURS + 1 if self.abridged else len(entries)
        start = max(0, min((here or 0) - NEIGHBOURS, len(entries) - shown))
        if start:
            yield Item(None)
        for position, entry in enumerate(entries[start : start + shown], start):
            is_open = position == here or not self.abridged
            inner = entry.entries if is_open else []
            yield Item(entry, list(self._items(inner, trail[1:] if position == here else [])))
        if start + shown < len(entries):
            yield Item(None)

    def _add(self, page: Page) -> None:
        entries = self.entries
        for part in filter(None, (*page.place.parts, page.place.opens)):
            if part not in self._parts:
                self._positions[part] = len(entries)
                self._parts[part] = self._part_entry(part)
                entries.append(self._parts[part])
            entries = self._parts[part].entries
        if not page.place.opens:
            self._positions[page.url] = len(entries)
            entries.append(Entry(page.title, page.title_html, page))

    def _part_entry(self, part: BookPart) -> Entry:
        if not (page := self._openers.get(part)):
            return Entry(part.name, escape(part.name), part=part)
        return Entry(page.title, page.title_html, page if page.listed else None, part)
