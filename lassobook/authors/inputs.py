"""Everything that a result of an author's code depends on, beyond what could be watched."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from lassobook.authors.fingerprint import TRANSPARENT, Fingerprint, fingerprint
from lassobook.authors.loader import Loader
from lassobook.authors.reads import SUFFIXES, Reads, is_followed, matching

# These read files in compiled code, by names that may be put together anywhere.
_READERS = {"cffi", "duckdb", "h5py", "netCDF4", "polars", "pyarrow", "rpy2", "tables"}


class Inputs:
    """Of one name of a module that `loader` has loaded, or of all its names.

    `transparent` names more libraries that are known to have opened no file unseen.
    """

    def __init__(
        self, loader: Loader, file: Path, name: str | None, transparent: Iterable[str] = ()
    ) -> None:
        self._transparent = TRANSPARENT.union(transparent)
        self.loader, self.watch, self.folder = loader, loader.watch, loader.folder
        self._file, self._name = file, name
        self._guessed: set[str] = set()
        self._followed: Reads = {}

    @cached_property
    def code(self) -> Fingerprint:
        return fingerprint(self._file, self._name, self.folder, self.loader.source)

    def take_up(self, known: Fingerprint) -> None:
        """Use another process's fingerprint as `code`, if this one has loaded the same bytes."""
        loaded = {self.folder / name for kind, name in self.watch.reads if kind == "module"}
        sources, read = known.sources, self.loader.source
        if {self._file, *loaded} <= sources.keys() and all(read(f) == sources[f] for f in sources):
            self.code = known

    @cached_property
    def _codes(self) -> dict[Path, Fingerprint]:
        return {self._file: self.code}

    def everything(self) -> Reads:
        """All that has been read so far. Modules count by their bytes, which is quick to check."""
        while self._followed != self.watch.reads:
            self._followed = dict(self.watch.reads)
            self._follow()
        return self._followed

    def beyond_the_code(self) -> Reads:
        """The same, without the modules that `code` stands for."""
        return {read: known for read, known in self.everything().items() if read[0] != "module"}

    def _follow(self) -> None:
        """Note what the reads so far imply."""
        for kind, name in self._followed:
            file = self.folder / name
            if kind == "module" and not any(file in code.files for code in self._codes.values()):
                self.watch.note("code", name)
            elif kind == "code" and file not in self._codes:
                self._codes[file] = fingerprint(file, None, self.folder, self.loader.source)
        libraries = {name for code in self._codes.values() for name in code.libraries}
        for name in libraries & _READERS:
            self.watch.note("unfollowed", name)
        # Compiled code opens files unseen, so count whatever a string names.
        texts = [text for code in self._codes.values() for text in code.strings]
        guesses = _file_names(self.watch.commands)
        if libraries - self._transparent or not is_followed(self.watch.reads):
            texts += [value for value in self.loader.values() if type(value) is str]
            guesses.add("<data>")
        guesses |= {name for name in _file_names(texts) if not name.endswith(".py")}
        for name in guesses - self._guessed:
            self._guess(name)

    def _guess(self, name: str) -> None:
        self._guessed.add(name)
        files: Iterable[Path] = [self.folder / name]
        if "*" in name or name in SUFFIXES:
            self.watch.note("matches", name)
            files = matching(name, self.folder)
        for file in files:
            self.watch.note_path("code" if file.suffix == ".py" else "file", file)


def _file_names(texts: Iterable[str]) -> set[str]:
    """Those texts, and the parts of commands and queries in them, that could name a file."""
    words = {word for text in texts for word in (text, *re.split("['\"]", text), *text.split())}
    return {
        re.sub(r"\*+", "*", w) for w in words if re.fullmatch(r"[^\0\n]{1,250}\.[A-Za-z]\w*", w)
    }
