"""Put pages, labs and assets together as the files of a site."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import ParamSpec
from urllib.parse import quote

from lassobook.compute.steps import Step, depend_on, given, given_each, keep, step
from lassobook.compute.stored import Files, Stored
from lassobook.config import Book
from lassobook.exhibit import Exhibit
from lassobook.site.assets import Assets
from lassobook.site.contents import Contents
from lassobook.site.search import INDEX, search_index
from lassobook.site.templates import Compiled, Templates
from lassobook.text import LabUse, Page

P = ParamSpec("P")

# Like the search index, it has no hash in its name.
QUESTIONS = "question-index.js"


def render_site(
    book: Book, pages: Step[Sequence[Page]], exhibits: Mapping[str, Exhibit], *, draft: bool
) -> Files:
    charts = any(exhibit.parts.charts for exhibit in exhibits.values())
    needs = given("needs", {"labs": bool(exhibits), "charts": charts})
    assets = step("assets", lambda: Assets(book, **needs.value)).value
    asked = step("questions", lambda: _question_index(pages.value)).value
    labs = given_each("exhibit", exhibits, lambda exhibit: exhibit.digest)
    frame = _Frame(book, pages, labs, assets, bool(asked), draft)
    titles = given("titles", {name: exhibit.title for name, exhibit in exhibits.items()})
    files = assets.files | {INDEX: search_index(pages, frame.contents, titles)}
    if asked:
        files[QUESTIONS] = asked
    for url, file in step("pages' files", lambda: _files_of(pages.value)).value.items():
        files[url] = file.read_bytes() if isinstance(file, Path) else file
    for page in pages.value:
        files |= frame.file(page.url, frame.page, page, page.url == "index.html")
    if "index.html" not in files:  # An abridged menu sends the reader there for the rest.
        files |= frame.file("index.html", frame.page, pages.value[0], frame.contents.abridged)
    for url, namesakes in _namesakes(pages.value).items():
        files |= frame.file(url, frame.namesakes, namesakes)
    for name, exhibit in exhibits.items():
        files |= frame.file(f"labs/{name}.html", frame.lab_page, name)
        files |= {**exhibit.downloads, **exhibit.shards}
    return files


class _Frame:
    """Draws the pages of a site, with what they all share around each."""

    def __init__(
        self,
        book: Book,
        pages: Step[Sequence[Page]],
        exhibits: Mapping[str, Exhibit],
        assets: Assets,
        asks: bool,
        draft: bool,
    ) -> None:
        homes = step("homes", lambda: _homes(pages.value)).value
        listed = [page for page in pages.value if page.listed]
        self.exhibits, self.asks, self.contents = exhibits, asks, Contents(pages.value)
        self.own_pages = {name: f"labs/{quote(name)}.html" for name in exhibits}
        self.homes, self.links = homes, self.own_pages | homes
        self.before = {later.url: page for page, later in pairwise(listed)}
        self.after = {page.url: later for page, later in pairwise(listed)}
        self.templates = Templates(
            book,
            Compiled(book.cache / "templates"),
            pages=listed,
            contents=self.contents,
            assets=assets.urls,
            stylesheets=assets.stylesheets,
            draft=draft,
            search_index=INDEX,
            shared_controls=lambda one, other: _shared_controls(exhibits[one], exhibits[other]),
            leads=partial(_leads, exhibits, [*homes, *exhibits]),
        )
        self.shared = pages, given("frame", (self.own_pages, homes, assets.urls, asks))

    def file(self, url: str, draw: Callable[P, str], /, *args: P.args, **more: P.kwargs) -> Files:
        def drawn() -> bytes | Stored:
            depend_on(*self.shared)
            return keep(draw(*args, **more).encode())

        return {url: step(f"file {url}", drawn).value}

    def page(self, page: Page, opening: bool) -> str:
        body = page.html(partial(self.figure, page))
        if self.asks:  # In the body, so that a book's own page.html has it too.
            body += self.templates.render("questions.html", question_index=QUESTIONS)
        around = {"previous": self.before.get(page.url), "next": self.after.get(page.url)}
        return self.templates.render(
            "page.html", page=page, body=body, opening=opening, root="", **around
        )

    def figure(self, page: Page, use: LabUse) -> str:
        lab = self.exhibits[use.name]
        context = {"lab": lab, "use": use, "root": "", "links": self.links}
        if use.part is None:
            return self.templates.render("lab.html", **context)
        # One list of shards, which can be long, serves all of a lab's parts on the page.
        first = use is next(other for other in page.labs if other.part and other.name == use.name)
        excerpt = lab.excerpts[use.part]
        html = self.templates.render("lab-excerpt.html", excerpt=excerpt, first=first, **context)
        # The same part may stand twice, and a picture's ids must be its own.
        return re.sub(r'(id="|url\(#)excerpt-', rf"\g<1>part-{page.labs.index(use)}-", html)

    def namesakes(self, pages: Sequence[Page]) -> str:
        return self.templates.render("namesakes.html", namesakes=pages, root="")

    def lab_page(self, name: str) -> str:
        lab, home = self.exhibits[name], self.homes.get(name, "index.html")
        return self.templates.render(
            "lab-page.html", lab=lab, use=None, root="../", links=self.own_pages, home=home
        )


def _question_index(pages: Sequence[Page]) -> bytes:
    asked = {quote(page.url): page.questions for page in pages if page.questions}
    return f"document.currentScript.pages = {json.dumps(asked)};\n".encode() if asked else b""


def _files_of(pages: Sequence[Page]) -> dict[str, Path | bytes | Stored]:
    return {url: file for page in pages for url, file in (page.files | page.made).items()}


def _namesakes(pages: Sequence[Page]) -> dict[str, list[Page]]:
    """The listed pages that share each address which none has. Old links may still lead there."""
    taken, sharing = {page.url.casefold() for page in pages}, defaultdict(list)
    for page in pages:
        if page.listed and (url := page.place.short_url.casefold()) not in taken:
            sharing[url].append(page)
    return {group[0].place.short_url: group for group in sharing.values()}


def _shared_controls(one: Exhibit, other: Exhibit) -> list[str]:
    theirs = {control["name"] for control in other.controls}
    return [control["name"] for control in one.controls if control["name"] in theirs]


def _leads(exhibits: Mapping[str, Exhibit], order: Sequence[str], one: str, other: str) -> bool:
    """Whether `other` follows the settings of `one`, which hands off to it.

    Of two labs that hand off to each other the earlier leads, so that an example in the later one
    never replaces what the reader chose.
    """
    mutual = any(handoff.lab == one for handoff in exhibits[other].parts.handoffs)
    return not mutual or order.index(one) < order.index(other)


def _homes(pages: Sequence[Page]) -> dict[str, str]:
    """Where each lab first appears whole, preferring the numbered pages."""
    homes: dict[str, str] = {}
    for page in sorted(pages, key=lambda page: page.number is None):
        for name, anchor in page.whole_labs.items():
            homes.setdefault(name, f"{quote(page.url)}#{anchor}")
    return homes
