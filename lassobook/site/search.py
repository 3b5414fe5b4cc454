"""The text that a reader can search, cut into passages. static/js/ranking.js ranks them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape
from urllib.parse import quote

from lassobook.compute.steps import Step, depend_on, step
from lassobook.site.contents import Contents
from lassobook.text import LabUse, Page
from lassobook.text.elements import opening, split
from lassobook.text.maths import plain_html, spell_formulas

# Its name has no hash, or else an edit to one page would change every page.
INDEX = "search-index.js"
# Rows are kept joined in batches, so that an edit to a long book reads few files.
BATCH = 32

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


def search_index(
    pages: Step[Sequence[Page]], contents: Contents, lab_titles: Step[Mapping[str, str]]
) -> bytes:
    """A classic script, because fetch() is blocked on file://."""

    def figure(use: LabUse) -> str:
        title = "" if use.part else f" {escape(lab_titles.value[use.name])}"
        label = f'<span class="figure-label">{use.label}{title}</span>'
        return f'<figure id="{use.id}">{label}{use.caption}</figure>'

    def row(page: Page) -> bytes:
        depend_on(pages)
        html = f"<p>{page.subtitle}</p><p>{escape(page.description)}</p>{page.html(figure)}"
        return _row(page.url, page.title, [p.title for p in contents.parts_of(page)], html)

    def batch(start: int) -> bytes:
        depend_on(pages)
        return b",\n".join(each.value for each in rows[start : start + BATCH])

    rows = [step(f"row {page.url}", row, page) for page in pages.value if page.listed]
    batches = [step(f"rows {i}", batch, i).value for i in range(0, len(rows), BATCH)]
    return b"document.currentScript.pages = [\n%s];\n" % b",\n".join(batches)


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
