"""What a page knows of its cells while it is written, and the facts that they add."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import field
from itertools import chain

from lassobook.authors.outputs import CellResult, Unusable
from lassobook.frozen import frozen, mutable
from lassobook.text.claims import FactTable


@frozen
class Option:
    values: tuple[str, ...]
    line: int


@mutable
class PageCells:
    defaults: Mapping[str, Option] = field(default_factory=dict)
    results: Mapping[int, CellResult] = field(default_factory=dict)
    line: int = 0  # The one being written, which says how many cells have run.


class CellFacts(FactTable):
    """The book's facts and the cells' names, as the cells above the current line left them.

    Above the cell that defines it, a name that is no fact of the book has its first value.
    """

    def __init__(self, book: FactTable, cells: PageCells) -> None:
        self.book, self.cells = book, cells
        self.history: dict[str, dict[int, object]] = defaultdict(dict)
        for line, result in cells.results.items():
            for name, value in result.facts.items():
                self.history[name][line] = value

    def __iter__(self) -> Iterator[str]:
        return chain(self.book, (name for name in self.history if name not in self.book))

    def __len__(self) -> int:
        return len(self.book.keys() | self.history.keys())

    def under(self, start: str) -> list[str]:
        own = (name for name in self.history if name.startswith(start) and name not in self.book)
        return [*self.book.under(start), *own]

    def __contains__(self, name: object) -> bool:
        return not isinstance(self._find(str(name)), KeyError)

    def __getitem__(self, name: str) -> object:
        if isinstance(value := self._find(name), Exception):
            raise value
        return value

    def _find(self, name: str) -> object:
        value = self._now(name)
        if isinstance(value, KeyError):  # As `model.alpha_` is, where `model` is no fact.
            name = name.partition(".")[0]
            value = whole if isinstance(whole := self._now(name), Unusable) else value
        if isinstance(value, Unusable):
            return ValueError(f'"{name}" is not a fact here, because {value.reason}')
        return value

    def _now(self, name: str) -> object:
        values = self.history.get(name, {})
        if above := [line for line in values if line <= self.cells.line]:
            return values[above[-1]]
        return self.book.get(name, next(iter(values.values()), KeyError(name)))
