"""The files in pages/: which of them are pages, and which only look it."""

import re
from collections.abc import Collection
from pathlib import Path

from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.files import is_litter
from lassobook.text.sources.front_matter import Source, read_source
from lassobook.text.sources.places import is_index

SUFFIXES = (".md", ".markdown", ".qmd")
_PANDOC = 'Convert it with `pandoc "{name}" -o "{stem}.md"`'
_RENAME = 'Rename it to "{stem}.qmd"'
_NOT_BUILT = {
    ".ipynb": 'Convert it with `quarto convert "{name}"` or `jupytext --to qmd "{name}"`',
    **dict.fromkeys((".rmd", ".rmarkdown", ".mdx", ".myst", ".mdown", ".mkd", ".jmd"), _RENAME),
    **dict.fromkeys((".rst", ".tex", ".docx", ".odt", ".rtf", ".org", ".typ"), _PANDOC),
    **dict.fromkeys((".html", ".htm", ".textile"), _PANDOC),
    **dict.fromkeys((".doc", ".adoc", ".asciidoc", ".rnw", ".lyx"), "Save it as Markdown"),
}


def read_sources(book: Book, problems: Problems) -> dict[Path, Source | None]:
    """Each page but the drafts, in reading order. None stands for one that cannot be read."""
    sources: dict[Path, Source | None] = {}
    for file in sorted(page_files(book), key=_reading_order):
        sources[file] = None
        with problems.gathering():
            sources[file] = read_source(file, book, problems)
    published = {file: s for file, s in sources.items() if not (s and s.is_draft)}
    if not published:
        advice = "Every one is a draft." if sources else "Add a Markdown file, such as index.md."
        problems.add(book.folder / "pages", None, f"there are no pages. {advice}")
    return published


def report_unbuilt(book: Book, linked: Collection[Path], problems: Problems) -> None:
    """Report each document that no reader would get, as a page or as a download.

    One that shares its name with a page or a linked file is taken for the source of that.
    """
    files = _files(book)
    used = {file.with_suffix("") for file in (*filter(_is_page, files), *linked)}
    for file in files:
        advice = _NOT_BUILT.get(file.suffix.lower())
        set_aside = any(name[0] == "_" for name in file.relative_to(book.folder).parts)
        if advice and not set_aside and file.with_suffix("") not in used:
            message = (
                f"a {file.suffix} file is not built: pages are .md or .qmd. "
                f"{advice.format(name=file.name, stem=file.stem)}. To offer it as a download, "
                'link to it from a page. To leave it out, start its name with "_".'
            )
            problems.add(file, None, message)


def page_files(book: Book) -> list[Path]:
    return list(filter(_is_page, _files(book)))


def _files(book: Book) -> list[Path]:
    folder = book.folder / "pages"
    return [
        file
        for file in folder.rglob("*")
        if not any(map(is_litter, file.relative_to(folder).parts)) and not file.is_dir()
    ]


def _is_page(file: Path) -> bool:
    """To Quarto, `_name.qmd` is a fragment."""
    suffix = file.suffix.lower()
    return suffix in SUFFIXES and not (suffix == ".qmd" and file.name.startswith("_"))


def _reading_order(file: Path) -> tuple[str, Path]:
    """A folder's index comes first, and page 2 before page 10, with or without a leading zero."""
    path = f"{file.parent.as_posix()}/{'' if is_index(file) else file.stem}"
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path).casefold(), file
