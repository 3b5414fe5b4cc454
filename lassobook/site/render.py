"""Put pages, labs and assets together as the files of a site."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from urllib.parse import quote

from lassobook.compute.stored import Files
from lassobook.config import Book
from lassobook.exhibit import Exhibit
from lassobook.site.assets import Assets
from lassobook.site.contents import Contents
from lassobook.site.search import INDEX, search_index
from lassobook.site.templates import Templates
from lassobook.text import LabUse, Page

# Like the search index, it has no hash in its name.
QUESTIONS = "question-index.js"


def render_site(
    book: Book, pages: Sequence[Page], exhibits: Mapping[str, Exhibit], *, draft: bool
) -> Files:
    charts = any(exhibit.parts.charts for exhibit in exhibits.values())
    assets = Assets(book, labs=bool(exhibits), charts=charts)
    listed = [page for page in pages if page.listed]
    homes, contents = _homes(pages), Contents(pages)
    templates = Templates(
        book,
        pages=listed,
        contents=contents,
        assets=assets.urls,
        stylesheets=assets.stylesheets,
        draft=draft,
        search_index=INDEX,
        shared_controls=lambda one, other: _shared_controls(exhibits[one], exhibits[other]),
        leads=partial(_leads, exhibits, [*homes, *sorted(exhibits)]),
    )
    own_pages = {name: f"labs/{quote(name)}.html" for name in exhibits}
    links = own_pages | {name: f"{quote(p.url)}#{use.id}" for name, (p, use) in homes.items()}
    before = {later.url: page for page, later in pairwise(listed)}
    after = {page.url: later for page, later in pairwise(listed)}

    def figure(page: Page, use: LabUse) -> str:
        lab = exhibits[use.name]
        context = {"lab": lab, "use": use, "root": "", "links": links}
        if use.part is None:
            return templates.render("lab.html", **context)
        # One list of shards, which can be long, serves all of a lab's parts on the page.
        first = use is next(other for other in page.labs if other.part and other.name == use.name)
        excerpt = lab.excerpts[use.part]
        html = templates.render("lab-excerpt.html", excerpt=excerpt, first=first, **context)
        # The same part may stand twice, and a picture's ids must be its own.
        return re.sub(r'(id="|url\(#)excerpt-', rf"\g<1>part-{page.labs.index(use)}-", html)

    def whole(page: Page, *, opening: bool) -> bytes:
        context = {"previous": before.get(page.url), "next": after.get(page.url), "root": ""}
        body = page.html(partial(figure, page)) + questions
        return templates.render(
            "page.html", page=page, body=body, opening=opening, **context
        ).encode()

    asked = {quote(page.url): page.questions for page in pages if page.questions}
    # In the body, so that a book's own page.html has it too.
    questions = templates.render("questions.html", question_index=QUESTIONS) if asked else ""
    titles = {name: exhibit.title for name, exhibit in exhibits.items()}
    files = assets.files | {INDEX: search_index(listed, contents, titles)}
    if asked:
        files[QUESTIONS] = f"document.currentScript.pages = {json.dumps(asked)};\n".encode()
    for page in pages:
        files |= {url: source.read_bytes() for url, source in page.files.items()} | page.made
    files |= {page.url: whole(page, opening=page.url == "index.html") for page in pages}
    if "index.html" not in files:  # An abridged menu sends the reader there for the rest.
        files["index.html"] = whole(pages[0], opening=contents.abridged)
    for url, namesakes in _namesakes(pages).items():
        html = templates.render("namesakes.html", namesakes=namesakes, root="")
        files[url] = html.encode()
    for name, exhibit in sorted(exhibits.items()):
        home = links[name] if name in homes else "index.html"
        html = templates.render(
            "lab-page.html", lab=exhibit, use=None, root="../", links=own_pages, home=home
        )
        files |= {f"labs/{name}.html": html.encode(), **exhibit.downloads, **exhibit.shards}
    return files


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


def _homes(pages: Sequence[Page]) -> dict[str, tuple[Page, LabUse]]:
    """Where each lab first appears whole, preferring the numbered pages."""
    homes: dict[str, tuple[Page, LabUse]] = {}
    for page in sorted(pages, key=lambda page: page.number is None):
        for use in page.whole_labs:
            homes.setdefault(use.name, (page, use))
    return homes
