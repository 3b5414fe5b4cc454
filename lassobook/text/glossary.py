"""The terms of a book: which entry a word means, and where each is defined and used."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from html import escape, unescape
from itertools import groupby
from urllib.parse import quote

from lassobook.errors import Problems, unknown
from lassobook.frozen import mutable
from lassobook.text.elements import ANY_TAG, opening, split
from lassobook.text.galley import Definition, Entry, Mention, add_mention
from lassobook.text.proof import Face

# Links cannot nest, and a meaning must not answer a question or hide in something closed.
_LEFT_ALONE = opening(
    "a dfn h[2-6] math code kbd pre script style svg template textarea select button label "
    "details thead",
    "exercise predict glossary references block-heading figure-label frame",
)
_GAP = r"[\s-]+"


@lru_cache(maxsize=1 << 12)
def _key(name: str) -> str:
    return re.sub(_GAP, " ", _with_hyphens(name).lower().replace("’", "'"))


def _plural(key: str) -> str:
    if re.search("[^aeiou]y$", key):
        return key[:-1] + "ies"
    return key + ("es" if key.endswith(("s", "x", "ch", "sh")) else "s")


@dataclass(eq=False)
class Term:
    home: str
    """The address of its page, as in `defined`."""
    entry: Entry
    defined: tuple[str, Definition] | None = None

    @cached_property
    def key(self) -> str:
        """Names its preview. Unlike its anchor, this is unique in the book."""
        return f"term-{quote(_key(self.entry.names[0]))}"


@mutable
class Glossary:
    whole: bool
    """False if a page was not read in full: any unknown term may be on it."""
    names: dict[str, Term] = field(default_factory=dict)

    @cached_property
    def forms(self) -> dict[str, Term]:
        return {_plural(key): term for key, term in self.names.items()} | self.names

    @cached_property
    def previewed(self) -> dict[str, Term]:
        return {term.key: term for term in self.names.values()}

    @cached_property
    def automatic(self) -> tuple[str, ...]:
        """The names to look for in running text."""
        return tuple(sorted({name for t in self.names.values() for name in t.entry.automatic}))

    def find(self, name: str) -> Term | None:
        """Raises ValueError for an unknown name, unless a page that failed may hold it."""
        if _key(name) in self.forms or not self.whole:
            return self.forms.get(_key(name))
        advice = 'Terms are listed in a "::: glossary" block.'
        raise ValueError(f"{unknown('term', _key(name), self.names)} {advice}")

    def mark_uses(self, page: Face, body: str) -> tuple[Face, str]:
        """The page and its body, with a term's first use in each section marked as by `\\term`."""
        if not self.automatic:
            return page, body
        defined = {d.id: self.forms.get(_key(d.name)) for d in page.terms.defined}
        html, met, mentions = [], set[Term | None](), list(page.mentions)
        for is_name, text in _cut_at_names(body, self.automatic):
            if is_name and (term := self.forms.get(_key(unescape(text)))) and term not in met:
                met.add(term)
                slot = add_mention(mentions, Mention("term", unescape(text), 0))
                html.append(f'<a class="term"{slot}>{text}</a>')
                continue
            html.append(text)
            if text.startswith("<h2"):
                met.clear()
            elif found := re.match('<dfn id="(.*?)"', text):
                met.add(defined.get(found[1]))
            elif found := re.match('<a class="term"\ufdd2(\\d+)', text):
                met.add(self.forms.get(_key(mentions[int(found[1])].key)))
        return replace(page, mentions=mentions), "".join(html)


def gather_terms(pages: Mapping[str, Face], whole: bool, problems: Problems) -> Glossary:
    glossary = Glossary(whole)
    for url, page in pages.items():
        for entry in page.terms.entries:
            term = Term(url, entry)
            for name in entry.names:
                if (first := glossary.names.setdefault(_key(name), term)) is not term:
                    where = f"{pages[first.home].place.file}:{first.entry.line}"
                    message = f'"{name}" already names a term, at {where}.'
                    problems.add(page.source, entry.line, message)
    for url, page in pages.items():
        for definition in page.terms.defined:
            with problems.at(page.source, definition.line):
                _define(glossary.find(definition.name), url, definition, pages)
    return glossary


def _define(term: Term | None, url: str, definition: Definition, pages: Mapping[str, Face]) -> None:
    if term:
        home, first = term.defined = term.defined or (url, definition)
        # The versions of an exercise repeat one line.
        if home != url or first.line != definition.line:
            where = f"{pages[home].place.file}:{first.line}"
            raise ValueError(f'"{definition.name}" is already defined at {where}. Use \\term here.')


def _cut_at_names(html: str, names: tuple[str, ...]) -> list[tuple[bool, str]]:
    """`html` in pieces, each with whether it is one of these names, in running text."""
    pieces = []
    for place, part in enumerate(split(html, _LEFT_ALONE)):
        done = 0
        for found in () if place % 2 else _finder(names).finditer(_with_hyphens(part)):
            if found[1]:
                pieces += [(False, part[done : found.start()]), (True, part[slice(*found.span())])]
                done = found.end()
        pieces.append((False, part[done:]))
    return pieces


def _with_hyphens(text: str) -> str:
    """In place of its dashes. A pattern that allowed for those would take long to compile."""
    return text.replace("‐", "-").replace("‑", "-").replace("–", "-")


@lru_cache(maxsize=4)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    """Finds a tag, to pass over it, or else the longest name. Initials make it quick to fail."""
    spellings = sorted(
        {spelling for name in names for spelling in _spellings(name)},
        key=lambda spelling: (spelling[0], -len(spelling[1]), spelling[1]),
    )
    branches = "|".join(
        f"{initial}(?i:{'|'.join(rest for _, rest in group)})"
        for initial, group in groupby(spellings, lambda spelling: spelling[0])
    )
    return re.compile(rf"{ANY_TAG}|(?<![\w&#-])({branches})(?![\w-])")


def _spellings(name: str) -> Iterator[tuple[str, str]]:
    """Patterns for the initial and the rest of a name, and of its plural."""
    name = _with_hyphens(name)
    if name.isupper():  # Else "AMP" or "IT" would be found in every sentence.
        yield re.escape(name[0]), f"(?-i:{re.escape(escape(name[1:], quote=False))})s?"
        return
    for form in [_key(name), _plural(_key(name))]:
        words = escape(form[1:], quote=False).split(" ")
        rest = _GAP.join(map(re.escape, words)).replace("'", "['’]")
        yield f"[{re.escape(form[0] + form[0].upper())}]", rest
