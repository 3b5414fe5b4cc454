"""The text that a reader can search, cut into passages. static/js/ranking.js ranks them."""

import json
import re
from collections.abc import Iterator, Mapping
from html import escape, unescape
from urllib.parse import quote

from lassobook.compute.steps import Step, in_batches, step, step_each
from lassobook.site.contents import Contents
from lassobook.text import LabUse, Page
from lassobook.text.elements import opening, split
from lassobook.text.maths import plain_html, spell_formulas

# Its name has no hash, or else an edit to one page would change every page.
INDEX = "search-index.js"

_UNSEEN = opening(
    "template script style svg button textarea noscript",
    "solution hint answer feedback number yes-no version-count "
    "footnote-mark to-mark equation-number defined",
    "hidden",
)
_PASSAGE = opening(r"h[2-6] figure details li(?=\sid=)", "block glossary-entry")
_TITLE = opening("summary dt", "block-heading figure-label")
_ANCHOR = re.compile(r'<[^<>]*? id="([^"]+)"')
_BREAK = re.compile(r"<(?:/(?:p|div|li|t[dh]|d[dt]|label|figcaption|pre)|br ?/?)>")


def search_index(pages: Mapping[str, Page], lab_titles: Step[Mapping[str, str]]) -> bytes:
    """A classic script, because fetch() is blocked on file://."""

    def figure(use: LabUse) -> str:
        title = "" if use.part else f" {escape(lab_titles.value[use.name])}"
        label = f'<span class="figure-label">{use.label}{title}</span>'
        return f'<figure id="{use.id}">{label}{use.caption}</figure>'

    def row(url: str) -> bytes:
        page = pages[url]
        html = f"<p>{page.subtitle}</p><p>{escape(page.description)}</p>{page.html(figure)}"
        return _row(url, page.title, parts.value.get(url, []), html)

    parts = step("parts", _parts, pages)
    listed = step("listed", lambda: {url: None for url in pages if pages[url].listed})
    batches = in_batches("rows", step_each("row", listed, row), lambda r: b",\n".join(r.values()))
    return b"document.currentScript.pages = [\n%s];\n" % b",\n".join(batches)


def _parts(pages: Mapping[str, Page]) -> dict[str, list[str]]:
    """The titles of those that hold each page, if any do."""
    contents = Contents([*pages.values()])
    held = (page for page in pages.values() if page.place.parts)
    return {page.url: [part.title for part in contents.parts_of(page)] for page in held}


def _row(url: str, title: str, parts: list[str], html: str) -> bytes:
    seen = "".join(split(spell_formulas(html), _UNSEEN)[::2])  # Most tags are in formulas.
    passages = list(_passages(seen, "page", "", title))
    row = {"url": quote(url), "title": title, "parts": parts, "passages": passages}
    return json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode()


def _passages(html: str, kind: str, anchor: str, title: str) -> Iterator[tuple[str, ...]]:
    """The kind, anchor, title and text of each section, and of each block that has an anchor."""
    text = ""
    for place, part in enumerate(split(html, _PASSAGE)):
        if not (found := place % 2 and _ANCHOR.match(part)):
            text += part
        elif part.startswith("<h"):
            yield kind, anchor, title, _words(text)
            kind, anchor, title, text = "section", unescape(found[1]), _words(part), ""
        else:
            tag, _, inner = part.partition(">")
            before, name, *after = (*split(inner, _TITLE), "")
            own = "term" if 'class="glossary-entry"' in tag else "block"
            rest = before + "".join(after)
            yield from _passages(rest, own, unescape(found[1]), _words(name) or title)
    yield kind, anchor, title, _words(text)


def _words(html: str) -> str:
    return plain_html(_BREAK.sub(" ", html).replace("</tr>", "· "))
