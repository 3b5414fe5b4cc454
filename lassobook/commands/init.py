"""Start a book: copy the starter or the chapter, with what it needs to be published."""

import os
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from lassobook.errors import ContentError, Problem
from lassobook.files import PACKAGE, book_files, is_litter

STARTER = PACKAGE / "starter"
# Kept under plain names, so that git and packaging tools do not act on them.
SCAFFOLD = {
    Path(".gitignore"): STARTER / "gitignore",
    Path(".github/workflows/pages.yml"): STARTER / "pages.yml",
}


def start_book(folder: Path, *, chapter: bool) -> None:
    """Write a book into `folder`, or raise ContentError and write nothing."""
    source = chapter_folder() if chapter else STARTER / "book"
    copies = {file.relative_to(source): file for file in book_files(source)} | SCAFFOLD
    write_book(folder, {name: file.read_bytes() for name, file in copies.items()})


def write_book(folder: Path, files: Mapping[Path, bytes]) -> None:
    check_vacant(folder, files)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def chapter_folder() -> Path:
    """A wheel carries the chapter inside the package; a checkout has it beside the package."""
    return PACKAGE / "chapter" if (PACKAGE / "chapter").is_dir() else PACKAGE.parent / "content"


def check_vacant(folder: Path, names: Iterable[Path]) -> None:
    """Hidden files may be there already, such as those of a fresh `git init`."""
    if not folder.exists():
        return
    if folder.is_dir():
        present = [path.name for path in folder.iterdir() if not is_litter(path.name)]
        present += [name.as_posix() for name in names if os.path.lexists(folder / name)]
        if not present:
            return
        obstacle = f'this folder already holds "{min(present)}"'
    else:
        obstacle = "this is a file"
    message = f"{obstacle}, so nothing was written. Choose a new or empty folder."
    raise ContentError(Problem(folder.absolute(), None, message))


def next_steps(folder: Path, *, chapter: bool) -> str:
    return (
        f"Started a book in {folder.resolve()}.\n\n{commands_for(folder, draft=chapter)}\n"
        f"To publish it on GitHub Pages, see the top of {folder / '.github/workflows/pages.yml'}"
    )


def commands_for(folder: Path, *, draft: bool) -> str:
    """Commands that work from where the author stands."""
    book = quoted(folder.as_posix())
    return (
        "Preview it while you edit its pages/ and labs/:\n"
        f"    lassobook serve {book}{' --draft' if draft else ''}\n"
        f"Build it, then open {Path('site/index.html')}:\n"
        f"    lassobook build {book}"
    )


def quoted(text: str) -> str:
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
