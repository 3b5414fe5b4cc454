"""The works of a book, from both of its files, and the HTML that cites and lists them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from lassobook.compute.steps import file_digest, look
from lassobook.config import Book
from lassobook.errors import Problems, unknown
from lassobook.frozen import frozen
from lassobook.text.citing.bibtex import BibFile
from lassobook.text.citing.works import Work, read_works
from lassobook.text.galley import Mention
from lassobook.text.proof import Face

EVERY_WORK = "*"


@frozen
class Cited:
    """A work, and the HTML around it. One with no key is only that HTML."""

    key: str
    before: str = ""
    after: str = ""
    named: bool = True
    """False for the year alone."""


@frozen
class Citation(Mention):
    """Its command is one of natbib's, such as "citep", or "citetitle", "fullcite" or "nocite"."""

    works: tuple[Cited, ...] = ()


def work_anchor(key: str) -> str:
    return "work-" + re.sub(r"[^\w:.-]", lambda odd: f"_{ord(odd[0]):x}_", key)


class Bibliography:
    """Works are cited and listed from the one that `gathered` gives."""

    def __init__(self, book: Book, problems: Problems) -> None:
        self.folder, self.macros = book.folder, book.macros
        for name in ("references.toml", "references.bib"):
            look(file_digest, book.folder / name)
        listed = read_works(book.folder / "references.toml", problems)
        self.works = dict(listed or {})
        """Those of references.toml and the cited ones of references.bib; None for one at fault."""
        self.bib: BibFile | None = None
        with problems.gathering():
            self.bib = BibFile(book.folder / "references.bib")
        self.whole = listed is not None and self.bib is not None
        """False if a file could not be read: any unknown key may be in it."""
        self.in_bib = self.bib.places if self.bib else {}

    def __contains__(self, key: object) -> bool:
        return key in self.works or key in self.in_bib

    @property
    def keys(self) -> dict[str, None]:
        return dict.fromkeys([*self.works, *self.in_bib])

    def cited_on(self, page: Face) -> set[str]:
        citations = [mention for mention in page.mentions if isinstance(mention, Citation)]
        keys = {cited.key for citation in citations for cited in citation.works}
        return set(self.keys) if EVERY_WORK in keys else keys

    def gathered(self, pages: Iterable[Face], problems: Problems) -> "Bibliography":
        """With those works of references.bib that the pages cite."""
        whole = copy(self)
        whole.works = dict(self.works)
        keys = sorted(self.in_bib.keys() & set().union(*map(self.cited_on, pages)))
        for key in keys:
            whole.works[key] = None
            with problems.gathering():
                whole.works[key] = self.read(key, in_toml=key in self.works)
        whole.tell_apart(set(keys))
        return whole

    def read(self, key: str, in_toml: bool) -> Work:
        from lassobook.text.citing.bib_works import work_of

        assert self.bib
        first, *repeats = self.bib.entries(key)
        if in_toml:
            raise first.fault("", "references.toml has this key too. Remove or rename one.")
        work = work_of(first, self.macros)
        for entry in repeats:
            if work_of(entry, self.macros) != work:
                raise entry.fault("", f"line {first.line} has this key too. Remove or rename one.")
        return work

    def tell_apart(self, from_bib: set[str]) -> None:
        """2020a and 2020b, in the order of their keys. references.toml has its years as typed."""
        alike: dict[tuple[str, str], dict[str, Work]] = defaultdict(dict)
        for key, work in sorted(self.works.items()):
            if work:
                alike[work.names, work.year][key] = work
        for works in alike.values():
            if len(works) > 1 and works.keys() & from_bib:
                for place, (key, work) in enumerate(works.items()):
                    letter = "z" * (place // 26) + ascii_lowercase[place % 26]
                    year = work.year + (letter if work.year.isdigit() else f"-{letter}")
                    self.works[key] = replace(work, year=year)

    def find(self, key: str) -> Work | None:
        if self.whole and key not in self:
            raise ValueError(f"{unknown('work', key, self.keys)} {self.advice()}")
        return self.works.get(key)

    def advice(self) -> str:
        other = None if self.in_bib else min(self.folder.glob("*.[bB][iI][bB]"), default=None)
        if other and other.name != "references.bib":
            return f"Rename {other.name} to references.bib."
        return "Works are described in references.bib or references.toml, beside book.toml."

    def cite(self, citation: Citation, link: Callable[[str, Work, str], str]) -> str:
        """`link` makes a link to a work from its key, the work and a text."""
        command, parts = citation.command, []
        for cited in citation.works:
            if not cited.key:
                parts.append(cited.before + cited.after)
            elif cited.key != EVERY_WORK and (work := self.find(cited.key)):
                parts.append(_cite(command, cited, work, partial(link, cited.key, work)))
        if command in ("citep", "citeyearpar"):
            return f"({'; '.join(parts)})"
        return "" if command == "nocite" else ("; " if command == "citealp" else ", ").join(parts)

    def listing(self, keys: set[str] | None = None) -> str:
        """These works, or else all. Empty if there are none."""
        works = [
            (k, work) for k, work in self.works.items() if work and (keys is None or k in keys)
        ]
        works.sort(key=lambda pair: pair[1].order)
        items = "".join(f'<li id="{work_anchor(key)}">{work.entry}</li>\n' for key, work in works)
        return items and f'<ul class="references">\n{items}</ul>'


def _cite(command: str, cited: Cited, work: Work, link: Callable[[str], str]) -> str:
    match command:
        case "nocite":
            return ""
        case "citet" if cited.before or cited.after:
            return f"{work.names} ({cited.before}{link(work.year)}{cited.after})"
        case "citet":
            return link(f"{work.names} ({work.year})")
        case "fullcite":
            return f"{cited.before}{work.entry.removesuffix('.')}{cited.after}"
        case "citeauthor":
            text = work.names
        case "citetitle":
            text = work.title
        case _:
            named = cited.named and not command.startswith("citeyear")
            text = f"{work.names} {work.year}" if named else work.year
    return f"{cited.before}{link(text)}{cited.after}"
