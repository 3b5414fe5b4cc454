"""Run an author's Python: from fresh source, with the book's own modules first, and watched."""

import builtins
import importlib
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from lassobook.authors import activity
from lassobook.authors.layout import own_modules
from lassobook.authors.watch import Watch, unseen
from lassobook.errors import BadState, ContentError, Problem
from lassobook.files import read_if_present

_import, _get_code = builtins.__import__, SourceFileLoader.get_code
# A module of the book whose name is taken by an installed one lives in this package.
_BOOK = "lassobook_book"


class Loader:
    """Imports a book's modules apart from those of any other lab, book or build."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.watch = folder, Watch(folder)
        self.owns = self.watch.owns
        # Each file is read once, so that what runs is what is fingerprinted.
        self.source = cache(self._read)
        # The first text of each warning, by its kind and the line that gave it.
        self.warnings: dict[tuple[str, str, int], str] = {}
        self._given: dict[Path, bytes] = {}
        self._roots = [str(folder / "labs"), str(folder)]
        self._rivalled = set(filter(self._is_taken, own_modules(folder)))
        self._modules = {_BOOK: ModuleType(_BOOK)}
        self._modules[_BOOK].__path__ = self._roots

    def load(self, file: Path) -> ModuleType:
        """Import a file of the book by its path there: labs/a/lab.py is the module labs.a.lab."""
        name = ".".join(file.relative_to(self.folder).with_suffix("").parts)
        importlib.invalidate_caches()
        with self.running(lambda: Problem(file, None, "")):
            return importlib.import_module(self._book_first(name))

    def main_module(self, file: Path, source: bytes) -> ModuleType:
        """An empty module for code that is only a part of `file`. The rest of it does not count."""
        self._given[file] = source
        module = self._modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(file)
        return module

    @contextmanager
    def running(self, blame: Callable[[], Problem]) -> Iterator[None]:
        """Let the book's code run, in its folder. What it raises becomes a problem at its line.

        `blame` says what is being done, and where to point if no line of the book is involved.
        """
        activity.announce(blame())
        try:
            with self._installed(), chdir(self.folder), self.watch.watching():
                yield
        except ContentError:
            raise
        except (Exception, SystemExit) as error:
            raise ContentError(self._explain(error, blame())) from None

    def values(self) -> Iterator[object]:
        """Of every name in the author's modules."""
        names = (item for module in self._modules.values() for item in vars(module).items())
        return (value for name, value in names if name != "__file__")

    @contextmanager
    def _installed(self) -> Iterator[None]:
        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            return (
                self._compile(Path(loader.path), name)
                if self.owns(loader.path)
                else _get_code(loader, name)
            )

        others = set(sys.modules)
        sys.modules.update(self._modules)
        # Last, so that no library finds a module of the book in place of one that it needs.
        sys.path += self._roots
        with ExitStack() as stack:
            for owner, name, value in [
                (builtins, "__import__", self._import),
                (SourceFileLoader, "get_code", get_code),
                (warnings, "showwarning", self._warned),
            ]:
                stack.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
            try:
                yield
            finally:
                new = sys.modules.keys() - others
                for name in [n for n in new if n in self._modules or self._is_authors(n)]:
                    self._modules[name] = sys.modules.pop(name)
                for root in self._roots:
                    sys.path.remove(root)

    def _is_authors(self, name: str) -> bool:
        spec = getattr(sys.modules[name], "__dict__", {}).get("__spec__")
        return bool(spec) and any(map(self.owns, _places(spec)))

    def _read(self, file: Path) -> bytes | None:
        if file in self._given:
            return self._given[file]
        with unseen():
            self.watch.note_path("module", file)
            return read_if_present(file)

    def _compile(self, file: Path, name: str) -> CodeType:
        """Never from bytecode, which misses an edit that keeps a file's size within one second."""
        with unseen():
            place = name.removeprefix(f"{_BOOK}.").split(".")
            if file.with_suffix("") not in [
                Path(r, *place, end) for r in self._roots for end in ("", "__init__")
            ]:
                # No import statement of the book leads here, so all of it has to count.
                self.watch.note_path("code", file)
            return compile(self.source(file) or b"", file, "exec", dont_inherit=True)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """`import`, which in the author's own files looks in the book first."""
        if not self.owns(globals.get("__file__") if isinstance(globals, dict) else None):
            return _import(name, globals, locals, fromlist, level)
        wanted = name if level else self._book_first(name)
        try:
            module = _import(wanted, globals, locals, fromlist, level)
        except ImportError:  # If the author catches it, a new file could change the outcome.
            self.watch.note("matches", "<modules>")
            raise
        return module if wanted == name or fromlist else getattr(module, name.partition(".")[0])

    def _is_taken(self, name: str) -> bool:
        if name in sys.modules:
            return True
        spec = find_spec(name)
        return any(not Path(place).is_relative_to(self.folder) for place in _places(spec))

    def _book_first(self, name: str) -> str:
        return f"{_BOOK}.{name}" if name.partition(".")[0] in self._rivalled else name

    def _warned(self, message: object, category: type, file: str, line: int, *_: object) -> None:
        place = f" ({Path(file).name}:{line})" if self.owns(file) else ""
        self.warnings.setdefault(
            (category.__name__, file, line), f"{category.__name__}{place}: {message}"
        )

    def _explain(self, error: BaseException, blame: Problem) -> Problem:
        if isinstance(error, SyntaxError) and self.owns(error.filename):
            return Problem(Path(str(error.filename)), error.lineno, f"SyntaxError: {error.msg}")
        linecache.checkcache()
        frames = [f for f in traceback.extract_tb(error.__traceback__) if self.owns(f.filename)]
        cause = error if isinstance(error, BadState) else f"{type(error).__name__}: {error}"
        message = f"{blame.message}{cause}".replace(f"{_BOOK}.", "")
        if isinstance(error, FileNotFoundError) and not Path(str(error.filename or "/")).root:
            message += ". A relative path starts at the folder that holds book.toml."
        if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
            message += _advice_on_missing(error.name)
        if not frames:
            return Problem(blame.file, blame.line, message)
        lines = [f"    {Path(f.filename).name}:{f.lineno}  {f.line}" for f in frames[-5:]]
        return Problem(Path(frames[-1].filename), frames[-1].lineno, "\n".join([message, *lines]))


def _advice_on_missing(module: str) -> str:
    if module == "IPython":
        return ". Cells need no Jupyter: remove the import, and display() still works."
    return (
        ". If it is a library, install it where lassobook is: `pip install`, or `uv run --with`, "
        "and its name."
    )


def _places(spec: ModuleSpec | None) -> list[str]:
    """A module's file, or the folders of a package that has none."""
    return (
        ([spec.origin] if spec.origin else [*(spec.submodule_search_locations or ())])
        if spec
        else []
    )
