"""What joins the pages: cross-references, citations, terms, previews, and links to anchors."""

import re
from urllib.parse import quote

from lassobook.errors import unknown
from lassobook.languages import spoken
from lassobook.text.anchors import Target
from lassobook.text.citing import Bibliography, Citation, Work, work_anchor
from lassobook.text.galley import MENTION_SLOT, Galley, Mention
from lassobook.text.glossary import Term, gather_terms
from lassobook.text.page import LAB_SLOT
from lassobook.text.tags import phrase

_ID = re.compile(r"""<[a-zA-Z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")


def without_links(markup: str) -> str:
    """For text that goes inside a link, or in a preview."""
    markup = re.sub(r'<sup><a class="footnote-mark".*?</sup>', "", markup)
    return re.sub(r"</?a(?:\s[^>]*)?>", "", markup)


class Index:
    """Every label and cited work of the book."""

    def __init__(self, galleys: list[Galley], works: Bibliography, whole: bool) -> None:
        """`whole` is false if a page was not read in full: any unknown label may be on it."""
        self.works, self.whole = works, whole
        self.labels: dict[str, tuple[Galley, Target]] = {}
        mentioned = {mention.key for galley in galleys for mention in galley.mentions}
        for galley in galleys:
            for target in galley.anchors.targets:
                home, first = self.labels.setdefault(target.id, (galley, target))
                if first is not target and (target.id in mentioned or not target.may_repeat):
                    where = f"{home.source.name}:{first.line}"
                    galley.report(target.line, f'the label "{target.id}" is taken by {where}.')
        works.gather(galleys)
        self.listing = {galley.place.url: galley for galley in galleys if _lists_works(galley)}
        """The pages that have a `::: references`."""
        self.glossary = gather_terms(galleys, whole)

    def resolve(self, galley: Galley, markup: str) -> str:
        """`markup` with its mentions as links. Their previews are added to the galley."""
        return MENTION_SLOT.sub(
            lambda slot: self.link(galley, int(slot[1]), galley.written.previews), markup
        )

    def flatten(self, galley: Galley, markup: str) -> str:
        """`markup` with nothing to click or focus, and no anchor that the page might have too."""
        markup = MENTION_SLOT.sub(lambda slot: self.link(galley, int(slot[1]), {}), markup)
        markup = without_links(LAB_SLOT.sub("", markup))
        markup = re.sub(r"<details.*?</details>", "", markup, flags=re.S)
        return re.sub(
            r"<[^<>]+>",
            lambda tag: re.sub(r' (?:id|tabindex|role|aria-label)="[^"]*"', "", tag[0]),
            markup,
        )

    def link(self, galley: Galley, index: int, previews: dict[str, str]) -> str:
        mention = galley.mentions[index]
        with galley.at(mention.line):
            if isinstance(mention, Citation):
                return self.cite(galley, mention, previews)
            if mention.command == "references":
                return self.list_works()
            if mention.command == "term":
                return self.explain(galley, self.glossary.find(mention.key), previews)
            if mention.command == "defined":
                return _definition_link(galley, self.glossary.find(mention.key))
            return self.refer(galley, mention, previews)
        return "?"

    def refer(self, galley: Galley, mention: Mention, previews: dict[str, str]) -> str:
        if mention.key not in self.labels:
            if not self.whole:
                return "?"
            raise ValueError(unknown("label", mention.key, self.labels))
        home, target = self.labels[mention.key]
        if mention.command == "pageref":
            return _page_link(home, mention)
        if mention.command == "eqref" and target.word != "Equation":
            raise ValueError(f'"{mention.key}" is not an equation. Use \\ref.')
        address = _address(galley, home, target.id)
        if not target.word:
            is_page = (
                mention.command == "number"
                and home.place.number
                and target.preview == home.written.title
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

    def name_of(self, home: Galley, target: Target) -> str:
        """What has no number goes by its title, which may name others: "Proof of Lemma 2.1"."""

        def spell(slot: re.Match[str]) -> str:
            mention = home.mentions[int(slot[1])]
            titled = mention.key in self.labels and not self.labels[mention.key][1].word
            return "" if titled else self.link(home, int(slot[1]), {})  # It might name this one.

        return without_links(MENTION_SLOT.sub(spell, target.preview))

    def cite(self, galley: Galley, citation: Citation, previews: dict[str, str]) -> str:
        home = self.listing.get(galley.place.url) or next(iter(self.listing.values()), galley)

        def link(key: str, work: Work, text: str) -> str:
            name = work_anchor(key)
            previews[name] = f"<p>{work.entry}</p>"
            address = _address(galley, home, name)
            return f'<a class="citation" href="{address}" data-preview="{name}">{text}</a>'

        for key in [cited.key for cited in citation.works]:
            if key in self.labels and key not in self.works:
                raise ValueError(f'"{key}" is a label, not a work. Write \\ref{{{key}}}.')
        markup = self.works.cite(citation, link)
        return MENTION_SLOT.sub(lambda slot: self.link(galley, int(slot[1]), previews), markup)

    def explain(self, galley: Galley, term: Term | None, previews: dict[str, str]) -> str:
        """The attributes of a link to a term's entry."""
        if not term:
            return ""
        previews[term.key] = ""  # Filled by `previews`.
        return f' href="{_address(galley, term.home, term.entry.id)}" data-preview="{term.key}"'

    def list_works(self) -> str:
        if self.works.whole and not (self.works.works or self.works.in_bib):
            raise ValueError(f"there is nothing to list. {self.works.advice()}")
        return self.works.listing()

    def closing_references(self, galley: Galley) -> str:
        """The works that a page cites, in a book that lists them nowhere else."""
        listing = "" if self.listing else self.works.listing(self.works.cited_on(galley))
        name = phrase("references")
        return listing and f'<section class="works" aria-label="{name}">{listing}</section>'

    def previews(self, galley: Galley) -> str:
        """A page carries the previews it needs, because file:// forbids fetching them."""
        templates = []
        for key, markup in galley.written.previews.items():
            home = galley
            if key.startswith("label-"):
                home, target = self.labels[key.removeprefix("label-")]
                markup = target.preview
            elif term := self.glossary.previewed.get(key):
                home, markup = term.home, term.entry.preview
            flat = self.flatten(home, markup)
            if home is not galley:
                flat += f'<p class="preview-source">{self.flatten(home, home.written.title)}</p>'
            templates.append(f'<template data-preview-of="{key}">{flat}</template>')
        return "\n".join(templates)


def _lists_works(galley: Galley) -> bool:
    return any(mention.command == "references" for mention in galley.mentions)


def _is_said(kind: str, mention: Mention) -> bool:
    """Whether the author has written the word for it, such as "Figure" or "Figs."."""
    names = [spoken()[kind], *spoken()[f"{kind}_also"]]
    said, *known = (
        w.casefold().rstrip(".").removesuffix("s") for w in (mention.word_before, *names)
    )
    return said in known


def _page_link(home: Galley, mention: Mention) -> str:
    if home.place.number is None:
        raise ValueError(f'"{mention.key}" is on a page that has no number. Use \\ref.')
    text = str(home.place.number)
    if not _is_said("page", mention):
        text = phrase("numbered", word=phrase("page"), number=text).replace(" ", "\u00a0")
    return f'<a href="{quote(home.place.url)}">{text}</a>'


def _definition_link(galley: Galley, term: Term | None) -> str:
    if not term or not term.defined:
        return ""
    home, definition = term.defined
    title = without_links(MENTION_SLOT.sub("", home.written.title))
    number = home.place.number
    text = phrase("defined_on", number=number) if number else phrase("defined_in", title=title)
    return f' <a class="defined" href="{_address(galley, home, definition.id)}">{text}</a>'


def _address(galley: Galley, home: Galley, anchor: str) -> str:
    return f"{'' if home is galley else quote(home.place.url)}#{anchor}"


def check_anchors(galleys: list[Galley]) -> None:
    by_url = {galley.place.url: galley for galley in galleys if galley.written.whole}
    anchors: dict[str, set[str]] = {}
    for galley in galleys:
        for line, url, anchor in galley.links.to_anchors:
            if url not in by_url or anchor in by_url[url].anchors.ids or anchor == "top":
                continue
            if url not in anchors:
                anchors[url] = by_url[url].anchors.ids | set(_ID.findall(by_url[url].written.body))
            if anchor not in anchors[url]:
                galley.report(line, unknown(f"anchor in {url}", anchor, anchors[url]))
