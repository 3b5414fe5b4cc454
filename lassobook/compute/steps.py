"""Steps: the small, pure stages of a build, each taken again only if what it used has changed.

A step's function may use the book's settings, the values of earlier steps, and what it `look`s at.
Those it uses are noted as it runs. Anything else that can vary has to be `given` first. A step that
gives the same value as last time ends the change there.

Only a build that succeeds is noted, so a mistake is always found afresh. Outside `stepping`, each
function here simply does its work.
"""

import os
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

from lassobook.authors.installation import digest, installation_stats
from lassobook.compute.cache import keep_only, store
from lassobook.compute.calls import digest_of, reusing
from lassobook.compute.journal import Journal
from lassobook.compute.stored import DamagedCache, Stored
from lassobook.config import Book

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# A larger value gets a file of its own, which is read only if the value is wanted.
SMALL_BYTES = 1000

_Look = tuple[Callable[[str], object], str]
# Of each value: its digest, and its pickle or the name of the file that has it.
_Held = dict[str, tuple[bytes, bytes | str]]
# The values that a step used, what it saw, its files and its values. Every build loads all notes,
# so they are plain tuples.
_Note = tuple[tuple[str, ...], dict[_Look, object], tuple[str, ...], _Held]
_NO_NOTE: _Note = (), {}, (), {}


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

    def __init__(self, name: str, steps: Mapping[K, Step[T]]) -> None:
        self._steps = given(name, steps)

    def __getitem__(self, key: K) -> T:
        return self._steps.value[key].value

    def __contains__(self, key: object) -> bool:
        return key in self._steps.value

    def __iter__(self) -> Iterator[K]:
        return iter(self._steps.value)

    def __len__(self) -> int:
        return len(self._steps.value)


def step(name: str, make: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> Step[T]:
    """`make(*args)`, whose arguments are steps, or else follow from `name`."""
    if not (ledger := _LEDGER.get()):
        return _Known(make(*args, **options))
    ledger.take(name, lambda: make(*args, **options))
    return Step(name)


def given(name: str, value: T, essence: object = None) -> Step[T]:
    """A value from outside. With an `essence`, it counts as changed only when that does."""
    if not (ledger := _LEDGER.get()):
        return _Known(value)
    ledger.notes[name] = (), {}, (), {name: (ledger.settle(name, value, essence), b"")}
    return Step(name)


def given_each(
    name: str, values: Mapping[K, T], essence: Callable[[T], object] = lambda _: None
) -> Mapping[K, T]:
    return Each(name, {k: given(f"{name} {k}", v, essence(v)) for k, v in values.items()})


def depend_on(*steps: Step[object]) -> None:
    """For a step that has their values by another way."""
    if (ledger := _LEDGER.get()) and ledger.takings:
        ledger.takings[-1].uses.update(each.name for each in steps)


def apart(label: str, value: T, essence: object = None) -> Step[T]:
    """A part of a step's value, for others to depend on by itself."""
    if not (ledger := _LEDGER.get()):
        return _Known(value)
    ledger.put(name := f"{ledger.takings[-1].name}\0{label}", value, essence)
    return Step(name)


def look(ask: Callable[[str], T], path: str | Path) -> T:
    """`ask(path)`, for a step to depend on the answer."""
    ledger, question = _LEDGER.get(), (ask, str(path))
    if not (ledger and ledger.takings):
        return ask(str(path))
    answer = ledger.takings[-1].looks[question] = ledger.relied_on[question] = ledger.ask(question)
    return cast(T, answer)


def file_digest(path: str) -> bytes | None:
    """What a step has to `look` at before it reads a file."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs as much again)
            return sha256(file.read()).digest()
    except OSError:
        return b"" if os.path.lexists(path) else None


def keep(data: bytes) -> bytes | Stored:
    """A file of the site, which later builds need not even read."""
    ledger = _LEDGER.get()
    return ledger.keep(data) if ledger else data


@contextmanager
def stepping(book: Book, *, draft: bool) -> Iterator[None]:
    """Steps taken in here are noted in the cache, unless the body raises."""
    folder = book.cache / "steps" / ("draft" if draft else "whole")
    ledger = _Ledger(folder, digest(installation_stats(), folder, book, book.words))
    token = _LEDGER.set(ledger)
    try:
        yield
    finally:
        _LEDGER.reset(token)
    ledger.save()


def forget_steps(book: Book) -> None:
    keep_only(book.cache / "steps", ())


class _Taking:
    """A step while its function runs."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.uses: set[str] = set()
        self.looks: dict[_Look, object] = {}
        self.files: list[str] = []
        self.held: _Held = {}


class _Ledger:
    """The steps of the last build that succeeded, and those of this one."""

    def __init__(self, folder: Path, key: str) -> None:
        self.journal, self.folder = Journal[_Note](folder, key), folder / "values"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.present = set(os.listdir(self.folder))  # noqa: PTH208
        self.notes: dict[str, _Note] = {}
        self.unchanged: set[str] = set()
        self.values: dict[str, object] = {}
        self.makers: dict[str, Callable[[], object]] = {}
        self.answers: dict[_Look, object] = {}
        self.relied_on: dict[_Look, object] = {}
        self.takings: list[_Taking] = []

    def take(self, name: str, make: Callable[[], object]) -> None:
        assert not (self.takings or name in self.notes), f"{name} is inside a step, or repeated"
        self.makers[name] = make
        if (note := self.journal.last.get(name)) and self.holds(note):
            self.notes[name] = note
            self.unchanged.update(note[3])
        else:
            self.make(name)

    def holds(self, note: _Note) -> bool:
        uses, looks, files, _ = note
        if not (self.unchanged.issuperset(uses) and self.present.issuperset(files)):
            return False
        return not looks or all(self.ask(each) == answer for each, answer in looks.items())

    def make(self, name: str) -> None:
        of_calls, earlier = f"{name}\0calls", {}
        with suppress(KeyError, DamagedCache):
            earlier = self.load(self.journal.last[name][3][of_calls][1])
        self.takings.append(taking := _Taking(name))
        try:
            with reusing(earlier) as calls:
                self.put(name, self.makers[name]())
            if calls:
                taking.held[of_calls] = b"", self.hold(calls)
        finally:
            self.takings.pop()
        uses = tuple(taking.uses - taking.held.keys())
        self.notes[name] = uses, taking.looks, tuple(taking.files), taking.held

    def put(self, name: str, value: object, essence: object = None) -> None:
        self.takings[-1].held[name] = self.settle(name, value, essence), self.hold(value)

    def hold(self, value: object) -> bytes | str:
        data = pickle.dumps(value)
        return data if len(data) <= SMALL_BYTES else self.keep(data).digest

    def settle(self, name: str, value: object, essence: object) -> bytes:
        """Take up a value, and return its digest."""
        self.values[name], now = value, digest_of(value if essence is None else essence)
        last = self.journal.last.get(_whole(name), _NO_NOTE)[3]
        if name in last and last[name][0] == now:
            self.unchanged.add(name)
        return now

    def keep(self, data: bytes) -> Stored:
        stored = store(self.folder, data)
        self.takings[-1].files.append(stored.digest)
        return stored

    def open(self, name: str) -> object:
        if self.takings:
            self.takings[-1].uses.add(name)
        if name not in self.values:
            try:
                self.values[name] = self.load(self.notes[_whole(name)][3][name][1])
            except DamagedCache:
                self.make(_whole(name))
        return self.values[name]

    def load(self, held: bytes | str) -> Any:
        if isinstance(held, str):
            held = Stored(f"{self.folder}/{held}", held, 0).read()
        return pickle.loads(held)

    def ask(self, question: _Look) -> object:
        if question not in self.answers:
            self.answers[question] = question[0](question[1])
        return self.answers[question]

    def save(self) -> None:
        # A file that was saved during the build may have been read before that, or after.
        if all(ask(path) == answer for (ask, path), answer in self.relied_on.items()):
            self.journal.save(self.notes)
            for name in self.present.difference(*(note[2] for note in self.notes.values())):
                (self.folder / name).unlink(missing_ok=True)


def _whole(name: str) -> str:
    """The step that a value is of."""
    return name.partition("\0")[0]


_LEDGER: ContextVar[_Ledger | None] = ContextVar("ledger", default=None)
