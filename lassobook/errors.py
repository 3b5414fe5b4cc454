"""What goes wrong in a book, and how it is told to the author."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from lassobook.frozen import frozen


@frozen
class Problem:
    """One mistake: where it is, what it is, and what to do about it."""

    file: Path
    line: int | None
    message: str

    def __str__(self) -> str:
        here = Path.cwd()
        file = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{file}:{self.line}: {self.message}" if self.line else f"{file}: {self.message}"


class ContentError(Exception):
    """The book, or the place it should go, is at fault. The exit status is 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(Exception):
    """The command line is at fault. The exit status is 2."""


class BadState(ValueError):
    """A lab returned something that cannot be published. It becomes a Problem at the lab."""


class Problems:
    """Gathers the mistakes of a build, so that the author hears of all of them at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, file: Path, line: int | None, message: str) -> None:
        self.found.append(Problem(file, line, message))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Keep the problems that the body raises, and carry on after it."""
        try:
            yield
        except ContentError as error:
            self.found.extend(error.problems)

    @contextmanager
    def at(self, file: Path, line: int) -> Iterator[None]:
        """Keep the body's ValueError as a mistake on this line, and carry on after it."""
        try:
            yield
        except ValueError as error:
            self.add(file, line, str(error))

    def check(self) -> None:
        """Raise everything found so far, in the order of files and lines."""
        if self.found:
            unique = dict.fromkeys(self.found)
            raise ContentError(*sorted(unique, key=lambda p: (p.file, p.line or 0)))


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the likeliest intended one."""
    names = sorted(known)
    message = f'unknown {kind} "{name}".'
    if close := get_close_matches(name, names, n=1):
        return f'{message} Did you mean "{close[0]}"?'
    if 0 < len(names) <= 12:
        return f"{message} Choose from: {', '.join(names)}."
    return message


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
