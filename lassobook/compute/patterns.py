"""Compiled regular expressions, kept between builds as bytecode is.

Python compiles each anew in every process, and for ours and our libraries' that would be a quarter
of a rebuild. So we note what its compiler hands to the matching engine, and hand that over again.
"""

import re
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lassobook.compute.cache import locked, read_entry, write_entry
from lassobook.config import Book
from lassobook.patching import replaced

# Past this many, those that the last build did not use are forgotten.
MOST = 1000

_COMPILER: Any = vars(re)["_compiler"]
_translate, _assemble = _COMPILER.compile, _COMPILER._sre.compile


@contextmanager
def keeping_patterns(book: Book) -> Iterator[None]:
    """Enter it before the imports. A build that fails notes nothing."""
    kept = read_entry(file := book.cache / "patterns", sys.version) or {}
    used: dict[tuple[Any, int], tuple[Any, ...]] = {}
    made: dict[int, tuple[Any, ...]] = {}

    def assemble(pattern: Any, flags: int, code: list[int], *groups: Any) -> Any:
        compiled = _assemble(pattern, flags, code, *groups)
        made[id(compiled)] = int(flags), array("I", code).tobytes(), *groups
        return compiled

    def translate(pattern: Any, flags: int = 0) -> Any:
        if (key := (pattern, int(flags))) in kept:
            flags, code, *groups = used[key] = kept[key]
            return _assemble(pattern, flags, array("I", code).tolist(), *groups)
        compiled = _translate(pattern, flags)
        used[key] = made.pop(id(compiled))
        return compiled

    with replaced(_COMPILER, "compile", translate), replaced(_COMPILER._sre, "compile", assemble):
        yield
    # markdown-it spells one short pattern anew in each process, which is not worth a write.
    if sum(len(pattern) for pattern, _ in used.keys() - kept.keys()) > 100:
        with locked(book):
            write_entry(file, used if len(kept) > MOST else kept | used, sys.version)
