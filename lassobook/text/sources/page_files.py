"""The files in pages/: which of them are pages, and which only look it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from lassobook.compute.steps import Step, given, look, step, step_each
from lassobook.config import Book
from lassobook.errors import Problems
from lassobook.files import is_litter
from lassobook.text.dialect.attributes import take_attributes
from lassobook.text.page import Page, Place
from lassobook.text.sources.front_matter import read_source
from lassobook.text.sources.places import Flags, is_index, place_pages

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


def find_places(book: Book, problems: Problems) -> Step[dict[str, Place]]:
    """Of each page but the drafts, by its file, in reading order."""
    flags = step_each("flags", page_files(book), lambda file: _flags(file, book, problems))
    return step("places", _places, book.folder / "pages", flags, problems)


def _flags(file: str, book: Book, problems: Problems) -> Flags | None:
    """None is for a draft."""
    with problems.gathering():
        source = read_source(Path(file), book, problems)
        numbered = source.flag("numbered", default=not _is_unnumbered(source.lines))
        return None if source.is_draft else Flags(numbered, source.flag("listed"))
    return Flags()


def _is_unnumbered(lines: list[str]) -> bool:
    """Whether a page opens with a title such as `# Preface {.unnumbered}`."""
    first = next(filter(None, lines), "")
    return first.startswith("# ") and "unnumbered" in take_attributes(first)[1].classes


def _places(top: Path, flags: Mapping[str, Flags | None], problems: Problems) -> dict[str, Place]:
    files = sorted(map(Path, flags), key=_reading_order)
    published = {file: own for file in files if (own := flags[str(file)])}
    if not published:
        advice = "Every one is a draft." if flags else "Add a Markdown file, such as index.md."
        problems.add(top, None, f"there are no pages. {advice}")
    return {str(file): place for file, place in place_pages(top, published, problems).items()}


def report_unbuilt(book: Book, pages: Mapping[str, Page], problems: Problems) -> None:
    """Report each document that no reader would get, as a page or as a download.

    One that shares its name with a page or a linked file is taken for the source of that.
    """
    files = given("files", look(_files, book.folder / "pages"))
    step("unbuilt", _report_unbuilt, book, files, pages, problems)


def _report_unbuilt(
    book: Book, names: Step[list[str]], pages: Mapping[str, Page], problems: Problems
) -> None:
    files = [Path(name) for name in names.value if not _is_page(name)]
    if not any(file.suffix.lower() in _NOT_BUILT for file in files):
        return
    linked = [file for page in pages.values() for file in page.files.values()]
    used = {Path(file).with_suffix("") for file in (*filter(_is_page, names.value), *linked)}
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


def page_files(book: Book) -> Step[dict[str, None]]:
    return given("page files", look(_page_files, book.folder / "pages"))


def _page_files(top: str) -> dict[str, None]:
    return dict.fromkeys(filter(_is_page, look(_files, top)))


def _files(top: str) -> list[str]:
    """As strings, since each build lists them all, and a Path is slow."""
    found = []
    for root, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [f"{root}{os.sep}{name}" for name in names if not is_litter(name)]
    return sorted(found)


def _is_page(file: str) -> bool:
    """To Quarto, `_name.qmd` is a fragment."""
    name = file.rpartition(os.sep)[2].lower()
    return name.endswith(SUFFIXES) and not (name.endswith(".qmd") and name.startswith("_"))


def _reading_order(file: Path) -> tuple[str, Path]:
    """A folder's index comes first, and page 2 before page 10, with or without a leading zero."""
    path = f"{file.parent.as_posix()}/{'' if is_index(file) else file.stem}"
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path).casefold(), file
