"""The bookkeeping behind `steps.py`: what each step used and gave, last time and now."""

import os
import pickle
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from lassobook.compute.cache import store
from lassobook.compute.calls import digest_of, reuse_whole, reusing
from lassobook.compute.journal import Journal
from lassobook.compute.stored import DamagedCache, Stored

# A larger value gets a file of its own, which is read only if the value is wanted.
SMALL_BYTES = 1000
# So many steps of a family share a note. While that holds, their own are not even read.
BATCH = 32
# In the name of a value: before the key of a family's step, and before the label of a part.
KEY, LABEL = "\1", "\0"

_Look = tuple[Callable[[str], object], str]
# Of each value: its digest, and its pickle or the name of the file that has it.
_Held = dict[str, tuple[bytes, bytes | str]]
# The values that a step used, what it saw, its files and its values. Tuples are quick to load.
_Note = tuple[tuple[str, ...], dict[_Look, object], tuple[str, ...], _Held]
_NO_NOTE: _Note = (), {}, (), {}


class _Taking:
    """A step while its function runs."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.uses: set[str] = set()
        self.looks: dict[_Look, object] = {}
        self.files: list[str] = []
        self.held: _Held = {}

    def include(self, note: _Note) -> None:
        self.uses.update(note[0])
        self.looks |= note[1]
        self.files += note[2]

    def note(self) -> _Note:
        return tuple(self.uses - self.held.keys()), self.looks, tuple(self.files), self.held


class _Family(NamedTuple):
    keys: Sequence[str]
    make: Callable[[str], object]


class Ledger:
    """The steps of the last build that succeeded, and those of this one."""

    def __init__(self, folder: Path, key: str) -> None:
        self.journal, self.folder = Journal[_Note](folder, key), folder / "values"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.present = set(os.listdir(self.folder))  # noqa: PTH208
        self.last = dict(self.journal.last)
        self.notes: dict[str, _Note] = {}
        # The values that have changed, or are not yet known not to have.
        self.doubted = {name for note in self.last.values() for name in note[3]}
        self.values: dict[str, object] = {}
        self.makers: dict[str, Callable[[], object]] = {}
        self.families: dict[str, _Family] = {}
        self.answers: dict[_Look, object] = {}
        self.relied_on: dict[_Look, object] = {}
        self.takings: list[_Taking] = []

    def give(self, name: str, value: object, essence: object) -> None:
        self.notes[name] = (), {}, (), {name: (self.settle(name, value, essence), b"")}

    def take(self, name: str, make: Callable[[], object]) -> None:
        assert not (self.takings or name in self.notes), f"{name} is inside a step, or repeated"
        self.makers[name] = make
        if not self.recall(name):
            self.make(name)

    def take_each(self, kind: str, of: str, make: Callable[[str], object]) -> None:
        """A step for each key in the value `of`."""
        keys, _ = self.families[kind] = _Family(list(self.open(of)), make)
        if have_moved := of in self.doubted:
            for batch in [name for name in self.last if name.startswith(f"{kind} #")]:
                self.reopen(batch)
        for start in range(0, len(keys), BATCH):
            batch = f"{kind} #{start}"
            if not have_moved:
                if self.recall(batch):
                    continue
                self.reopen(batch)
            members = {f"{kind}{KEY}{key}": key for key in keys[start : start + BATCH]}
            for name, key in members.items():
                self.take(name, partial(make, key))
            self.bundle(batch, {name: self.notes[name] for name in members})

    def take_part(self, key: Hashable, make: Callable[[], object], inherits: bool) -> object:
        def noted() -> tuple[_Note, object]:
            self.takings.append(part := _Taking(whole.name))
            part.uses.update(whole.uses if inherits else ())
            try:
                value = make()
            finally:
                self.takings.pop()
            assert not part.held, "a substep has no values apart"
            return part.note(), value

        whole = self.takings[-1]
        note, value = reuse_whole(key, noted, lambda kept: self.holds(kept[0]))
        whole.include(note)
        return value

    def recall(self, name: str) -> bool:
        """Take up the last build's note, if it holds."""
        if not ((note := self.last.get(name)) and self.holds(note)):
            return False
        self.notes[name] = note
        self.doubted.difference_update(note[3])
        return True

    def holds(self, note: _Note) -> bool:
        uses, looks, files, _ = note
        if not (self.doubted.isdisjoint(uses) and self.present.issuperset(files)):
            return False
        return all(self.ask(question) == answer for question, answer in looks.items())

    def make(self, name: str) -> None:
        of_calls, earlier = f"{name}{LABEL}calls", {}
        with suppress(KeyError, DamagedCache):
            earlier = self.load(self.last[name][3][of_calls][1])
        kind, _, key = name.partition(KEY)
        make = self.makers.get(name) or partial(self.families[kind].make, key)
        self.takings.append(taking := _Taking(name))
        try:
            with reusing(earlier) as calls:
                self.put(name, make())
            if calls:
                taking.held[of_calls] = b"", self.hold(calls, taking)
        finally:
            self.takings.pop()
        self.notes[name] = taking.note()

    def bundle(self, batch: str, members: dict[str, _Note]) -> None:
        whole = _Taking(batch)
        for note in members.values():
            whole.include(note)
        whole.held[batch] = b"", self.hold(members, whole)
        self.notes[batch] = whole.note()

    def members(self, batch: str) -> dict[str, _Note]:
        """Their notes as the last build left them. If those are lost, each is taken again."""
        members: dict[str, _Note] = {}
        with suppress(KeyError, DamagedCache):
            members = self.load(self.last[batch][3][batch][1])
        self.last |= members
        return members

    def reopen(self, batch: str) -> None:
        self.doubted.update(*(note[3] for note in self.members(batch).values()))

    def put(self, name: str, value: object, essence: object = None) -> None:
        taking = self.takings[-1]
        taking.held[name] = self.settle(name, value, essence), self.hold(value, taking)

    def hold(self, value: object, taking: _Taking) -> bytes | str:
        data = pickle.dumps(value)
        return data if len(data) <= SMALL_BYTES else self.keep(data, taking).digest

    def keep(self, data: bytes, taking: _Taking) -> Stored:
        stored = store(self.folder, data)
        taking.files.append(stored.digest)
        return stored

    def settle(self, name: str, value: object, essence: object) -> bytes:
        """Take up a value, and return its digest."""
        self.values[name], now = value, digest_of(value if essence is None else essence)
        last = self.last.get(name.partition(LABEL)[0], _NO_NOTE)[3]
        if name in last and last[name][0] == now:
            self.doubted.discard(name)
        else:
            self.doubted.add(name)
        return now

    def open(self, name: str) -> Any:
        if self.takings:
            self.takings[-1].uses.add(name)
        if name not in self.values:
            step = name.partition(LABEL)[0]
            if step not in self.notes:  # Its batch was recalled whole.
                kind, _, key = step.partition(KEY)
                place = self.families[kind].keys.index(key)
                for member, note in self.members(f"{kind} #{place - place % BATCH}").items():
                    self.notes.setdefault(member, note)
            try:
                self.values[name] = self.load(self.notes[step][3][name][1])
            except (KeyError, DamagedCache):
                self.make(step)
        return self.values[name]

    def load(self, held: bytes | str) -> Any:
        if isinstance(held, str):
            held = Stored(f"{self.folder}/{held}", held, 0).read()
        return pickle.loads(held)

    def look(self, question: _Look) -> object:
        answer = self.ask(question)
        if self.takings:
            self.takings[-1].looks[question] = self.relied_on[question] = answer
        return answer

    def ask(self, question: _Look) -> object:
        if question not in self.answers:
            self.answers[question] = question[0](question[1])
        return self.answers[question]

    def save(self) -> None:
        # A file that was saved during the build may have been read before that, or after.
        if all(ask(path) == answer for (ask, path), answer in self.relied_on.items()):
            self.journal.save({name: n for name, n in self.notes.items() if KEY not in name})
            for name in self.present.difference(*(note[2] for note in self.notes.values())):
                (self.folder / name).unlink(missing_ok=True)
