"""A table's file, and what the author has said about reading it."""

import json
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from lassobook.errors import ContentError, Problem


@dataclass(frozen=True)
class Source:
    file: Path
    response: str
    _: KW_ONLY
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    missing: Sequence[str] = ()  # Further ways of writing that a cell has no value.
    leave_out: Sequence[str] = ()
    words: Sequence[str] = ()  # Columns of categories, even if they are written as numbers.
    numbers: Sequence[str] = ()  # Columns of measurements, even if they look like identifiers.

    def __post_init__(self) -> None:
        """One text is a list of one, not of its letters. A code such as -999 may be a number."""
        for name in ("missing", "leave_out", "words", "numbers"):
            given = getattr(self, name)
            texts = [given] if isinstance(given, str) else given
            object.__setattr__(self, name, tuple(map(str, texts)))

    def refusal(self, message: str, line: int | None = None) -> ContentError:
        return ContentError(Problem(self.file.absolute(), line, message))

    def option(self, name: str, value: str) -> str:
        """What to type to set one of the fields above."""
        listed = isinstance(getattr(self, name), tuple)
        return f"{name}={literal([value] if listed else value)} in study.py"

    def again(self, name: str, value: str) -> str:
        """All that it takes to try again with one more option."""
        return self.option(name, value)


def literal(value: str | Sequence[str]) -> str:
    """Text, or a list of texts, as both Python and TOML read it."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
