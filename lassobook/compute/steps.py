"""Steps: the small, pure stages of a build, each taken again only if what it used has changed.

A step's function may use the book's settings, the values of earlier steps, and what it `look`s at.
Those it uses are noted as it runs. Anything else that can vary has to be `given` first. A step that
gives the same value as last time ends the change there.

Only a build that succeeds is noted, so a mistake is always found afresh. Outside `stepping`, each
function here simply does its work.
"""

import os
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar, cast

from lassobook.authors.installation import digest, installation_stats
from lassobook.compute.cache import keep_only
from lassobook.compute.ledger import BATCH, KEY, LABEL, Ledger
from lassobook.compute.stored import Stored
from lassobook.config import Book
from lassobook.files import book_files

P = ParamSpec("P")
K = TypeVar("K")
R = TypeVar("R")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Step(Generic[T_co]):
    """Stands for a value. A step that asks for the value comes to depend on it."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def value(self) -> T_co:
        ledger = _LEDGER.get()
        assert ledger, "the build has ended"
        return cast(T_co, ledger.open(self.name))


class _Known(Step[T]):
    def __init__(self, value: T) -> None:
        self._value = value

    @property
    def value(self) -> T:
        return self._value


class Each(Mapping[K, T]):
    """The values of several steps. Only those that are looked up count as used."""

    def __init__(self, names: Step[Collection[K]], value_of: Callable[[K], T]) -> None:
        self.names, self._value_of = names, value_of

    def __getitem__(self, key: K) -> T:
        if key not in self:
            raise KeyError(key)
        return self._value_of(key)

    def __contains__(self, key: object) -> bool:
        return key in self.names.value

    def __iter__(self) -> Iterator[K]:
        return iter(self.names.value)

    def __len__(self) -> int:
        return len(self.names.value)


def step(name: str, make: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> Step[T]:
    """`make(*args)`, whose arguments are steps, or else follow from `name`."""
    if not (ledger := _LEDGER.get()):
        return _Known(make(*args, **options))
    ledger.take(name, lambda: make(*args, **options))
    return Step(name)


def step_each(kind: str, keys: Step[Collection[str]], make: Callable[[str], T]) -> Each[str, T]:
    """A family of steps, such as one for each page. Those that hold cost next to nothing."""
    if not (ledger := _LEDGER.get()):
        return Each(keys, {key: make(key) for key in keys.value}.__getitem__)
    ledger.take_each(kind, keys.name, make)
    return Each(keys, lambda key: cast(T, ledger.open(f"{kind}{KEY}{key}")))


def in_batches(name: str, values: Mapping[K, T], join: Callable[[dict[K, T]], R]) -> list[R]:
    """For what needs all of a family's values, and should not open each after an edit to one."""

    def batch(start: int) -> R:
        return join({key: values[key] for key in islice(values, start, start + BATCH)})

    return [step(f"{name} {i}", batch, i).value for i in range(0, len(values), BATCH)]


def given(name: str, value: T, essence: object = None) -> Step[T]:
    """A value from outside. With an `essence`, it counts as changed only when that does."""
    if not (ledger := _LEDGER.get()):
        return _Known(value)
    ledger.give(name, value, essence)
    return Step(name)


def given_each(
    name: str, values: Mapping[K, T], essence: Callable[[T], object] = lambda _: None
) -> Mapping[K, T]:
    steps = {key: given(f"{name} {key}", value, essence(value)) for key, value in values.items()}
    return Each(given(name, dict.fromkeys(values)), lambda key: steps[key].value)


def depend_on(*steps: Step[object]) -> None:
    """For a step that has their values by another way."""
    if (ledger := _LEDGER.get()) and ledger.takings:
        ledger.takings[-1].uses.update(each.name for each in steps)


def apart(label: str, value: T, essence: object = None) -> Step[T]:
    """A part of a step's value, for others to depend on by itself."""
    if not (ledger := _LEDGER.get()):
        return _Known(value)
    ledger.put(name := f"{ledger.takings[-1].name}{LABEL}{label}", value, essence)
    return Step(name)


def substep(key: Hashable, make: Callable[[], T], *, inherits: bool = False) -> T:
    """A part of a step's work. While what it used is unchanged, it outlasts the rest.

    One that `inherits` counts as using every value that its step has used so far.
    """
    ledger = _LEDGER.get()
    return cast(T, ledger.take_part(key, make, inherits)) if ledger and ledger.takings else make()


def look(ask: Callable[[str], T], path: str | Path) -> T:
    """`ask(path)`, for a step to depend on the answer. A build asks each question once."""
    ledger = _LEDGER.get()
    return cast(T, ledger.look((ask, str(path)))) if ledger else ask(str(path))


def file_digest(path: str) -> bytes | None:
    """What a step has to `look` at before it reads a file."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs as much again)
            return sha256(file.read()).digest()
    except OSError:
        return b"" if os.path.lexists(path) else None


def folder_digest(folder: str) -> str:
    """The same, of every file in a folder. Empty if there is none."""
    files = sorted(map(str, {*book_files(Path(folder)), *Path(folder).rglob("*")}))
    return digest([(file, file_digest(file)) for file in files]) if files else ""


def keep(data: bytes) -> bytes | Stored:
    """A file of the site, which later builds need not even read."""
    ledger = _LEDGER.get()
    return ledger.keep(data, ledger.takings[-1]) if ledger else data


@contextmanager
def stepping(book: Book, *, draft: bool) -> Iterator[None]:
    """Steps taken in here are noted in the cache, unless the body raises."""
    folder = book.cache / "steps" / ("draft" if draft else "whole")
    ledger = Ledger(folder, digest(installation_stats(), folder, book, book.words))
    token = _LEDGER.set(ledger)
    try:
        yield
    finally:
        _LEDGER.reset(token)
    ledger.save()


def forget_steps(book: Book) -> None:
    keep_only(book.cache / "steps", ())


_LEDGER: ContextVar[Ledger | None] = ContextVar("ledger", default=None)
