"""Put pages, labs and assets together as the files of a site."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec
from urllib.parse import quote

from markupsafe import Markup

from lassobook.compute.calls import digest_of
from lassobook.compute.steps import (
    Each,
    Step,
    depend_on,
    folder_digest,
    given,
    given_each,
    in_batches,
    keep,
    look,
    step,
    step_each,
    substep,
)
from lassobook.compute.stored import Files, Stored
from lassobook.config import Book
from lassobook.exhibit import Exhibit
from lassobook.site.assets import Assets
from lassobook.site.contents import Contents
from lassobook.site.search import INDEX, search_index
from lassobook.text import LabUse, Page

if TYPE_CHECKING:
    from lassobook.site.templates import Templates

P = ParamSpec("P")

# Like the search index, it has no hash in its name.
QUESTIONS = "question-index.js"
_BODY_SLOT = Markup("\ufdd0")


def render_site(
    book: Book, by_url: Each[str, Page], exhibits: Mapping[str, Exhibit], *, draft: bool
) -> Files:
    pages = step("pages", lambda: [*by_url.values()])
    charts = any(exhibit.has_charts for exhibit in exhibits.values())
    needs = given("needs", {"labs": bool(exhibits), "charts": charts})
    assets = step("assets", lambda: Assets(book, **needs.value)).value
    asked = step("questions", lambda: _question_index(pages.value)).value
    labs = given_each("exhibit", exhibits, lambda exhibit: exhibit.digest)
    frame = _Frame(book, pages, labs, assets, bool(asked), draft)
    titles = given("titles", {name: exhibit.title for name, exhibit in exhibits.items()})
    files = assets.files | {INDEX: search_index(by_url, titles)}
    if asked:
        files[QUESTIONS] = asked
    for url, file in step("pages' files", lambda: _files_of(pages.value)).value.items():
        files[url] = file.read_bytes() if isinstance(file, Path) else file
    namesakes = step("namesakes", lambda: _namesakes(pages.value))

    def draw(url: str) -> bytes | Stored:
        depend_on(*frame.shared)
        if url in by_url:
            html = frame.page(by_url[url], url == "index.html")
        elif url == "index.html":  # An abridged menu sends the reader there for the rest.
            html = frame.page(pages.value[0], frame.contents.abridged)
        elif url in namesakes.value:
            html = frame.namesakes(namesakes.value[url])
        else:
            html = frame.lab_page(url.removeprefix("labs/").removesuffix(".html"))
        return keep(html.encode())

    def addresses() -> dict[str, None]:
        of_labs = [f"labs/{name}.html" for name in labs]
        return dict.fromkeys([*by_url, "index.html", *namesakes.value, *of_labs])

    for batch in in_batches("files", step_each("file", step("addresses", addresses), draw), dict):
        files |= batch
    for exhibit in exhibits.values():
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
        self.book, self.exhibits, self.assets = book, exhibits, assets
        self.pages, self.asks, self.draft = pages, asks, draft
        self.own_pages = {name: f"labs/{quote(name)}.html" for name in exhibits}
        self.homes, self.links = homes, self.own_pages | homes
        self.shared = pages, given("frame", (self.own_pages, homes, assets.urls, asks))

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.pages.value)

    @cached_property
    def templates(self) -> "Templates":
        """Jinja is slow to import, and after most edits of prose there is nothing for it to do."""
        from lassobook.site.templates import Compiled, Templates

        exhibits = self.exhibits
        return Templates(
            self.book,
            Compiled(self.book.cache / "templates"),
            pages=self.contents.listed,
            contents=self.contents,
            assets=self.assets.urls,
            stylesheets=self.assets.stylesheets,
            draft=self.draft,
            search_index=INDEX,
            shared_controls=lambda one, other: _shared_controls(exhibits[one], exhibits[other]),
            leads=partial(_leads, exhibits, [*self.homes, *self.own_pages]),
        )

    def part(self, draw: Callable[P, str], /, *args: P.args, **more: P.kwargs) -> str:
        """A part of a file, which an edit to the rest leaves be."""

        def drawn() -> str:
            depend_on(*self.shared)
            return str(draw(*args, **more))

        return substep((draw.__name__, digest_of((args, more))), drawn)

    def page(self, page: Page, opening: bool) -> str:
        body = page.html(partial(self.lab, page))
        if self.asks:  # In the body, so that a book's own page.html has it too.
            body += Markup(self.part(self.questions))
        if look(folder_digest, self.book.folder / "templates"):  # Own ones may do more with it.
            return self.around(page.url, body, opening)
        return self.part(self.around, page.url, _BODY_SLOT, opening).replace(_BODY_SLOT, body)

    def around(self, url: str, body: Markup, opening: bool) -> str:
        page = self.contents.pages[url]  # Templates know it in the menu by its identity.
        previous, following = self.contents.neighbours(page)
        context = {"previous": previous, "next": following, "opening": opening, "root": ""}
        return self.templates.render("page.html", page=page, body=body, **context)

    def questions(self) -> str:
        return self.templates.render("questions.html", question_index=QUESTIONS)

    def lab(self, page: Page, use: LabUse) -> str:
        # One list of shards, which can be long, serves all of a lab's parts on the page.
        parts = [other for other in page.labs if other.part and other.name == use.name]
        first = bool(parts) and use is parts[0]
        return self.part(self.figure, use.without_lines(), page.labs.index(use), first)

    def figure(self, use: LabUse, place: int, first: bool) -> str:
        lab = self.exhibits[use.name]
        context = {"lab": lab, "use": use, "root": "", "links": self.links}
        if use.part is None:
            return self.templates.render("lab.html", **context)
        excerpt = lab.excerpts[use.part]
        html = self.templates.render("lab-excerpt.html", excerpt=excerpt, first=first, **context)
        # The same part may stand twice, and a picture's ids must be its own.
        return re.sub(r'(id="|url\(#)excerpt-', rf"\g<1>part-{place}-", html)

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
    mutual = any(lab == one for lab, _ in exhibits[other].handoffs)
    return not mutual or order.index(one) < order.index(other)


def _homes(pages: Sequence[Page]) -> dict[str, str]:
    """Where each lab first appears whole, preferring the numbered pages."""
    homes: dict[str, str] = {}
    for page in sorted(pages, key=lambda page: page.number is None):
        for name, anchor in page.whole_labs.items():
            homes.setdefault(name, f"{quote(page.url)}#{anchor}")
    return homes
