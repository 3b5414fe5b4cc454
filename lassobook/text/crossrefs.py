"""What joins the pages: cross-references, citations, terms, previews, and links to anchors."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from urllib.parse import quote

from lassobook.errors import Problems, unknown
from lassobook.frozen import frozen
from lassobook.languages import spoken
from lassobook.text.anchors import Target
from lassobook.text.citing import Bibliography, Citation, Work, work_anchor
from lassobook.text.elements import inert
from lassobook.text.galley import MENTION_SLOT, Mention
from lassobook.text.glossary import Glossary, Term, gather_terms
from lassobook.text.maths import plain_html
from lassobook.text.page import LAB_SLOT
from lassobook.text.proof import Face
from lassobook.text.tags import ids_in, phrase


@frozen
class Register:
    """The labels, cited works and terms of the book. It knows a page by its address alone."""

    whole: bool
    """False if a page was not read in full: any unknown label may be on it."""
    labels: dict[str, str]
    listing: list[str]
    """The pages that have a `::: references`."""
    works: Bibliography
    glossary: Glossary


def gather_register(
    pages: Mapping[str, Face], works: Bibliography, expected: int, problems: Problems
) -> Register:
    """`expected` counts the pages that could not be read too."""
    whole, labels = sum(page.whole for page in pages.values()) == expected, dict[str, str]()
    mentioned = {mention.key for page in pages.values() for mention in page.mentions}
    for url, page in pages.items():
        for label, target in page.targets.items():
            if labels.setdefault(label, url) != url and (
                label in mentioned or not target.may_repeat
            ):
                home = pages[labels[label]]
                where = f"{home.place.file}:{home.targets[label].line}"
                problems.add(page.source, target.line, f'the label "{label}" is taken by {where}.')
    listing = [url for url, page in pages.items() if _lists_works(page)]
    works = works.gathered(pages.values(), problems)
    return Register(whole, labels, listing, works, gather_terms(pages, whole, problems))


class Index:
    """Turns a page's mentions into links. It opens only those other pages that they lead to."""

    def __init__(self, register: Register, pages: Mapping[str, Face], problems: Problems) -> None:
        self.pages, self.problems, self.whole = pages, problems, register.whole
        self.labels, self.listing = register.labels, register.listing
        self.works, self.glossary = register.works, register.glossary

    def find(self, label: str) -> tuple[Face, Target]:
        home = self.pages[self.labels[label]]
        return home, home.targets[label]

    def resolve(self, page: Face, markup: str, previews: dict[str, str]) -> str:
        """`markup` with its mentions as links, whose previews are added to `previews`."""
        return MENTION_SLOT.sub(lambda slot: self.link(page, int(slot[1]), previews), markup)

    def flatten(self, page: Face, markup: str) -> str:
        """`markup` with nothing to click or focus, and no anchor that the page might have too."""
        return inert(LAB_SLOT.sub("", self.resolve(page, markup, {})))

    def link(self, page: Face, index: int, previews: dict[str, str]) -> str:
        mention = page.mentions[index]
        with self.problems.at(page.source, mention.line):
            if isinstance(mention, Citation):
                return self.cite(page, mention, previews)
            if mention.command == "plain":
                return escape(plain_html(self.link(page, int(mention.key), {})))
            if mention.command == "references":
                return self.list_works()
            if mention.command == "term":
                return self.explain(page, self.glossary.find(mention.key), previews)
            if mention.command == "defined":
                return self.definition_link(page, self.glossary.find(mention.key))
            return self.refer(page, mention, previews)
        return "?"

    def refer(self, page: Face, mention: Mention, previews: dict[str, str]) -> str:
        if mention.key not in self.labels:
            if not self.whole:
                return "?"
            raise ValueError(unknown("label", mention.key, self.labels))
        home, target = self.find(mention.key)
        if mention.command == "pageref":
            return _page_link(home, mention)
        if mention.command == "eqref" and target.word != "Equation":
            raise ValueError(f'"{mention.key}" is not an equation. Use \\ref.')
        address = _address(page, home.place.url, target.id)
        if not target.word:
            is_page = (
                mention.command == "number" and home.place.number and target.preview == home.title
            )
            text = str(home.place.number) if is_page else self.name_of(home, target)
            return f'<a href="{address}">{text}</a>'
        if mention.command == "eqref":
            text = f"({target.number})"
        elif mention.command == "number" or _is_said(target.word.lower(), mention):
            text = target.number
        else:
            text = target.name.replace(" ", "\u00a0")
        previews[f"label-{target.id}"] = ""  # Filled by `previews`, once for each page.
        return f'<a class="ref" href="{address}" data-preview="label-{target.id}">{text}</a>'

    def name_of(self, home: Face, target: Target) -> str:
        """What has no number goes by its title, which may name others: "Proof of Lemma 2.1"."""

        def spell(slot: re.Match[str]) -> str:
            mention = home.mentions[int(slot[1])]
            titled = mention.key in self.labels and not self.find(mention.key)[1].word
            return "" if titled else self.link(home, int(slot[1]), {})  # It might name this one.

        return inert(MENTION_SLOT.sub(spell, target.preview))

    def cite(self, page: Face, citation: Citation, previews: dict[str, str]) -> str:
        url = page.place.url
        home = url if url in self.listing else next(iter(self.listing), url)

        def link(key: str, work: Work, text: str) -> str:
            name = work_anchor(key)
            previews[name] = f"<p>{work.entry}</p>"
            address = _address(page, home, name)
            return f'<a class="citation" href="{address}" data-preview="{name}">{text}</a>'

        for key in [cited.key for cited in citation.works]:
            if key in self.labels and key not in self.works:
                raise ValueError(f'"{key}" is a label, not a work. Write \\ref{{{key}}}.')
        return self.resolve(page, self.works.cite(citation, link), previews)

    def explain(self, page: Face, term: Term | None, previews: dict[str, str]) -> str:
        """The attributes of a link to a term's entry."""
        if not term:
            return ""
        previews[term.key] = ""  # Filled by `previews`.
        return f' href="{_address(page, term.home, term.entry.id)}" data-preview="{term.key}"'

    def list_works(self) -> str:
        if self.works.whole and not (self.works.works or self.works.in_bib):
            raise ValueError(f"there is nothing to list. {self.works.advice()}")
        return self.works.listing()

    def closing_references(self, page: Face) -> str:
        """The works that a page cites, in a book that lists them nowhere else."""
        listing = "" if self.listing else self.works.listing(self.works.cited_on(page))
        name = phrase("references")
        return listing and f'<section class="works" aria-label="{name}">{listing}</section>'

    def previews(self, page: Face, previews: Mapping[str, str]) -> str:
        """A page carries the previews it needs, because file:// forbids fetching them."""
        templates = []
        for key, markup in previews.items():
            home = page
            if key.startswith("label-"):
                home, target = self.find(key.removeprefix("label-"))
                markup = target.preview
            elif term := self.glossary.previewed.get(key):
                home, markup = self.pages[term.home], term.entry.preview
            flat = self.flatten(home, markup)
            if home.place.url != page.place.url:
                flat += f'<p class="preview-source">{self.flatten(home, home.title)}</p>'
            templates.append(f'<template data-preview-of="{key}">{flat}</template>')
        return "\n".join(templates)

    def definition_link(self, page: Face, term: Term | None) -> str:
        if not term or not term.defined:
            return ""
        url, definition = term.defined
        home, address = self.pages[url], _address(page, url, definition.id)
        title = inert(MENTION_SLOT.sub("", home.title))
        number = home.place.number
        text = phrase("defined_on", number=number) if number else phrase("defined_in", title=title)
        return f' <a class="defined" href="{address}">{text}</a>'

    def check_anchors(self, page: Face, links: Iterable[tuple[int, str, str]]) -> None:
        """`links` has the line, the page and the anchor of each."""
        anchors = cache(self.anchors_of)
        for line, url, anchor in links:
            is_known = url in self.pages and self.pages[url].whole
            if is_known and anchor != "top" and anchor not in anchors(url):
                message = unknown(f"anchor in {url}", anchor, anchors(url))
                self.problems.add(page.source, line, message)

    def anchors_of(self, url: str) -> set[str]:
        home = self.pages[url]
        works = self.works.listing() if url in self.listing else self.closing_references(home)
        return ids_in(works).union(home.ids)


def _is_said(kind: str, mention: Mention) -> bool:
    """Whether the author has written the word for it, such as "Figure" or "Figs."."""
    names = [spoken()[kind], *spoken()[f"{kind}_also"]]
    said, *known = (
        w.casefold().rstrip(".").removesuffix("s") for w in (mention.word_before, *names)
    )
    return said in known


def _lists_works(page: Face) -> bool:
    return any(mention.command == "references" for mention in page.mentions)


def _page_link(home: Face, mention: Mention) -> str:
    if home.place.number is None:
        raise ValueError(f'"{mention.key}" is on a page that has no number. Use \\ref.')
    text = str(home.place.number)
    if not _is_said("page", mention):
        text = phrase("numbered", word=phrase("page"), number=text).replace(" ", "\u00a0")
    return f'<a href="{quote(home.place.url)}">{text}</a>'


def _address(page: Face, url: str, anchor: str) -> str:
    return f"{'' if url == page.place.url else quote(url)}#{anchor}"
