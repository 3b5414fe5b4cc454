"""A BibTeX or BibLaTeX entry as a Work. Import it only when one is cited."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person

from lassobook.text.citing.bibtex import Entry
from lassobook.text.citing.tex_text import address, as_html, unicode_text
from lassobook.text.citing.works import OTHERS, Work, name_list, phrase, read_doi, sentence

_VOLUMES = {"book", "proceedings", "collection", "reference"}
_BOOKS = {*_VOLUMES, *(f"mv{kind}" for kind in _VOLUMES), "booklet", "manual", "periodical"}
_THESES = {"phdthesis", "mastersthesis", "thesis"}
_REPORTS = {"techreport", "report"}
# BibLaTeX's words for a type of work and for how far it has come, with our phrases.
_PHRASES = {
    **dict.fromkeys(["mastersthesis", "mathesis"], "masters_thesis"),
    **dict.fromkeys(["inpreparation", "submitted", "prepublished"], "unpublished"),
    **{word: word for word in ("thesis", "report", "patent", "forthcoming")},
    "phdthesis": "phd_thesis",
    "techreport": "technical_report",
    "resreport": "research_report",
    "inpress": "in_press",
}
_EDITIONS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_SUFFIX = re.compile(r"[, ]+([JS]r\.?|II|III|IV)(?=,|$)")
# What Zotero keeps in a note, such as "Publisher: JSTOR".
_RECORD = re.compile(r"(?:[A-Z][\w-]*(?: [A-Z]\w*)?|arXiv|\\_eprint|tex\.\w+):(?!//) ?\S")
_ARXIV = re.compile(r"arXiv:\s?([\w./-]+\d)")
_LINK = re.compile(r"\\url\{[^{}]*\}|^https?://\S+$")


def work_of(entry: Entry, macros: Mapping[str, str]) -> Work:
    """Raises ContentError for a mistake in a field that would be shown."""
    fields = _Fields(entry, macros)
    title, (doi, url) = fields.title(), fields.links()
    surnames, byline = fields.creators()
    if not (byline or title):
        raise entry.fault("", "add its author and title.")
    source = " ".join(sentence(part) for part in fields.source() if part)
    surnames = surnames or (fields.html("shorttitle") or title,)
    return Work(surnames, byline, fields.year(), title, source, doi, url)


@dataclass(frozen=True)
class _Fields:
    entry: Entry
    macros: Mapping[str, str]

    @contextmanager
    def reading(self, *names: str) -> Iterator[str]:
        """The first of these fields that is given. A ValueError is a mistake on its line."""
        name, tex = self.entry.get(*names)
        try:
            yield tex
        except ValueError as error:
            raise self.entry.fault(name, str(error)) from None

    def html(self, *names: str) -> str:
        with self.reading(*names) as tex:
            return as_html(unicode_text(tex, self.macros), self.macros)

    def people(self, role: str) -> tuple[tuple[str, ...], str]:
        """Their surnames, and the list of their full names."""
        with self.reading(role) as tex:
            tex = re.sub(r"(?: and)+ ", " and ", tex)
            tex = re.sub(r",? (?:and )?\{?et[ ~]al\.?\}?$", f" and {OTHERS}", tex)
            text = unicode_text(tex, self.macros, keep_groups=True).replace("\u00a0", " ")
            names = [_name(name) for name in split_name_list(text) if name.strip(", ")]
            surnames = tuple(as_html(surname, self.macros) for surname, _ in names)
            return surnames, name_list([as_html(full, self.macros) for _, full in names])

    def creators(self) -> tuple[tuple[str, ...], str]:
        surnames, byline = self.people("author")
        if not surnames and not self.container:
            surnames, byline = self.people("editor")
            byline = phrase("editors" if len(surnames) > 1 else "editor", names=byline)
        if not surnames and (byline := self.html("organization", "institution")):
            surnames = (byline,)
        return self.people("shortauthor")[0] or surnames, byline

    def year(self) -> str:
        for name in ("date", "year"):
            if found := re.match(r"\{*(\d{4})(?:[-/~?T]|\}*$)", self.entry.get(name)[1]):
                return found[1]
        written = self.html("year", "date", "pubstate")
        dated = re.search(r"\b\d{4}[a-z]?\b", written)
        return dated[0] if dated else _translated(written) or phrase("no_date")

    def subtitled(self, *names: str) -> str:
        title = self.html(*names)
        subtitle = self.html(names[0].replace("title", "subtitle"))
        return f"{title}: {subtitle}" if title and subtitle else title

    @property
    def container(self) -> str:
        """The book or proceedings that it is a part of."""
        whole = self.entry.kind in _BOOKS or self.entry.kind == "article"
        return "" if whole else self.subtitled("booktitle", "eventtitle")

    def title(self) -> str:
        kind, title = self.entry.kind, self.subtitled("title")
        alone = kind in _BOOKS | _THESES | _REPORTS or (kind == "inbook" and not self.container)
        return f"<i>{title}</i>" if title and alone else title

    def pages(self) -> str:
        return re.sub(r"\s*[-‐‑–—]+\s*", "–", self.html("pages")) or self.html("eid", "articleno")

    def source(self) -> list[str]:
        """Where it appeared, in sentences."""
        kind = self.entry.kind
        if journal := self.subtitled("journaltitle", "journal", "shortjournal"):
            volume, number = self.html("volume"), self.html("number", "issue")
            issue = f"{volume}({number})" if volume and number else volume or number
            place = _listed(f"<i>{journal}</i>", issue, self.pages())
            return [place] if issue or self.pages() else [place, self.note(), self.preprint(place)]
        if kind in _THESES | _REPORTS | {"patent"}:
            written = kind if kind == "patent" else self.html("type") or kind
            name = f"{_translated(written)} {self.html('number')}".strip()
            return [_listed(name, self.html("school", "institution", "publisher"))]
        publisher = self.html("publisher", "organization", "institution")
        publisher = "" if publisher == self.creators()[1] else publisher
        if self.container or kind in _BOOKS - {"manual", "booklet"} or kind == "inbook":
            return [self.place_in_book(), publisher]
        version = phrase("work_version", number=self.html("version"))
        parts = [self.edition(), version, self.note("howpublished")]
        parts += ["" if publisher == "arXiv" and self.preprint("") else publisher, self.note()]
        return [*parts, self.preprint(" ".join(parts))]

    def place_in_book(self) -> str:
        parts = [phrase("in_book", title=self.container and f"<i>{self.container}</i>")]
        if self.container or self.entry.get("author")[1]:
            parts.append(phrase("edited_by", names=self.people("editor")[1]))
        volume = self.html("volume")
        in_series = volume and phrase("work_volume_of", number=volume, series=self.html("series"))
        parts += [self.edition(), in_series or phrase("work_volume", number=volume)]
        if self.entry.kind not in _BOOKS:
            parts += [phrase("work_chapter", number=self.html("chapter")), self.pages()]
        place = _listed(*parts)
        return place[:1].upper() + place[1:]

    def edition(self) -> str:
        written = self.html("edition")
        found = re.fullmatch(r"(\w+?)(?:(?<=\d)(?:st|nd|rd|th))?\.?(?: ed\w*\.?)?", written.lower())
        word = found[1] if found else ""
        number = str(_EDITIONS.index(word) + 1) if word in _EDITIONS else word
        if not number.isdecimal():
            return written
        irregular = {"1": "edition_1", "2": "edition_2", "3": "edition_3"}
        regular = "edition_up_to_20" if float(number) <= 20 else "edition"
        return phrase(irregular.get(number, regular), number=number)

    def note(self, name: str = "note") -> str:
        with self.reading(name) as tex:
            if name == "note" and (_RECORD.match(tex) or "\\cite" in tex):
                return ""
            if self.links()[1] and (link := _LINK.search(tex)) and address(link[0]) in self.links():
                tex = tex.replace(link[0], "")
            return as_html(unicode_text(tex, self.macros), self.macros).strip(" ,;:")

    @property
    def arxiv_number(self) -> str:
        archive, number = self.entry.get("eprinttype", "archiveprefix")[1], ""
        if archive.lower() == "arxiv":
            number = address(self.entry.get("eprint")[1])
        elif found := _ARXIV.search(" ".join(self.raw("journal", "howpublished", "note"))):
            number = found[1]
        return re.sub(r"(?i)^arxiv:|[^\w./-].*", "", number)

    def preprint(self, said: str) -> str:
        number = self.arxiv_number
        return f"arXiv:{number}" if number and number not in said else ""

    def raw(self, *names: str) -> list[str]:
        return [self.entry.fields.get(name, "") for name in names]

    def links(self) -> tuple[str, str]:
        """Its DOI or else its URL: one link is enough, and a DOI lasts."""
        with self.reading("doi") as tex:
            if doi := read_doi(unquote(address(tex))):
                return doi, ""
        with self.reading("url") as tex:
            links = filter(None, map(_LINK.search, self.raw("howpublished", "note")))
            url = address(tex or next((link[0] for link in links), "")).partition(" ")[0]
            if re.match(r"https?://(?:dx\.)?doi\.org/10\.\d{4,}/.", url):
                return read_doi(unquote(url)), ""
            if re.match(r"[\w-]+(?:\.[\w-]+)+(?:/|$)", url):
                url = f"https://{url}"
            if url and not url.lower().startswith(("https://", "http://", "ftp://")):
                raise ValueError("start its url with https://.")
        return "", url or (self.arxiv_number and f"https://arxiv.org/abs/{self.arxiv_number}")


def _translated(word: str) -> str:
    return phrase(_PHRASES[word]) if word in _PHRASES else word


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _name(written: str) -> tuple[str, str]:
    """The surname with its particles, and the full name."""
    written, suffix = written.strip(", "), ""
    if re.match(r"(?:family|given|prefix)=", written):  # BibLaTeX's long form.
        parts = dict(part.partition("=")[::2] for part in split_tex_string(written, ","))
        given, suffix = parts.get("given", ""), parts.get("suffix", "")
        surname = f"{parts.get('prefix', '')} {parts.get('family', '')}"
    else:
        found = _SUFFIX.search(written)
        if found and " " in (rest := written[: found.start()] + written[found.end() :]):
            written, suffix = rest, found[1]
        pieces = split_tex_string(written, ",")
        if len(pieces) > 3 or (len(pieces) == 3 and " " in pieces[1]):
            raise ValueError(
                f'"{written}" has too many commas. Put "and" between people, and braces around '
                "the name of an organisation."
            )
        person = Person(written)
        given = " ".join(person.first_names + person.middle_names)
        surname = " ".join(person.prelast_names + person.last_names)
        suffix = suffix or " ".join(person.lineage_names)
    surname, full = (re.sub("[{}]", "", text) for text in (surname, f"{given} {surname} {suffix}"))
    return surname.strip(), " ".join(full.split())
