"""From the files in pages/ to finished pages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape

from markupsafe import Markup

from lassobook.compute.cells import Results
from lassobook.config import Book
from lassobook.errors import ContentError, Problem, Problems
from lassobook.text import body
from lassobook.text.cells.block import take_results
from lassobook.text.citing import Bibliography
from lassobook.text.claims import Facts
from lassobook.text.crossrefs import Index, check_anchors
from lassobook.text.dialect.spellings import respell
from lassobook.text.galley import Galley, Surroundings
from lassobook.text.headings import github_slug, is_unnumbered, other_anchor, read_heading, slug
from lassobook.text.links import page_key
from lassobook.text.maths import Macros, TexError, check_macros, freeze, plain_html
from lassobook.text.notes import gather_notes, mark
from lassobook.text.outline import Node, TooDeepError, outline
from lassobook.text.page import Heading, Page
from lassobook.text.prose import prose
from lassobook.text.sources.front_matter import Source
from lassobook.text.sources.page_files import read_sources, report_unbuilt
from lassobook.text.sources.places import place_pages
from lassobook.text.typography import keep_compounds

WORDS_A_MINUTE = 200
MINUTES_A_BLOCK = {"lab": 3, "exercise": 2, "predict": 1}
MINUTES_A_PART = 1


@dataclass(frozen=True)
class _Cover:
    title_marks: str
    subtitle: str
    authors: list[str]
    description: str
    listed: bool
    minutes: int


def read_pages(
    book: Book, facts: Mapping[str, object] | None, problems: Problems, cells: Results | None = None
) -> list[Page]:
    """The pages that could be made. Every mistake goes to `problems`.

    `facts` is None when facts.py has failed; values and claims then go unchecked.
    """
    sources, macros = read_sources(book, problems), _macros(book, problems)
    for source in sources.values():
        if source and is_unnumbered(source.lines):
            source.settings.setdefault("numbered", ("false", source.first_line))
    places = place_pages(book.folder / "pages", sources, problems)
    linkable = {page_key(file): place.url for file, place in places.items()}
    works = Bibliography(book, problems)
    surroundings = Surroundings(book.folder, linkable, works, problems)
    galleys, covers = [], []
    for file, place in places.items():
        if not (source := sources[file]):
            continue
        with problems.gathering():
            galley = Galley(surroundings, file, place, macros, Facts(facts))
            take_results(galley, source, (cells or {}).get(file, {}))
            covers.append(_write(galley, source, book.limits.nesting))
            galleys.append(galley)
    index = Index(
        galleys, works, whole=sum(galley.written.whole for galley in galleys) == len(places)
    )
    pages = [_finish(galley, cover, index) for galley, cover in zip(galleys, covers, strict=True)]
    check_anchors(galleys)
    if index.whole:
        report_unbuilt(book, [file for page in pages for file in page.files.values()], problems)
    return pages


def _macros(book: Book, problems: Problems) -> Macros:
    """The book's macros. A bad one is reported once, and stands empty in every formula."""
    macros = freeze(book.macros)
    try:
        check_macros(macros)
    except TexError as error:
        problems.add(book.folder / "book.toml", None, str(error))
        return freeze(dict.fromkeys(book.macros, "{}"))
    return macros


def _write(galley: Galley, source: Source, nesting: int) -> _Cover:
    root = _outline(galley, source, nesting)
    respell(galley, root)
    nodes = list(root.walk())
    galley.notes = gather_notes(nodes, galley.report)
    with galley.within(*source.setting("facts")):
        galley.written.title = escape(galley.place.name)
        anchors = _take_title(galley, source, root)
        subtitle = prose(galley, *source.setting("subtitle"), tags=False)
        description = prose(galley, *source.setting("description"), tags=False)
        marks = "".join(mark(number) for number, _ in enumerate(galley.notes.used, 1))
        for definition in galley.terms.defined:
            galley.report(definition.line, "\\define belongs in the text of a page. Move it there.")
        html = body.render(galley, root.children) + body.footnotes(galley)
    # The text's anchor comes last, so that it takes no name from a section.
    top = [f'<a id="{name}"></a>' for name in anchors[:1]]
    galley.written.body = "".join(
        [*top, *(other_anchor(galley, name) for name in anchors[1:]), html]
    )
    parts = sum(use.part is not None for use in galley.written.labs)
    minutes = int(source.setting("minutes")[0] or _minutes(nodes, parts))
    return _Cover(marks, subtitle, source.authors, description, source.flag("listed"), minutes)


def _outline(galley: Galley, source: Source, nesting: int) -> Node:
    try:
        return outline(source.lines, source.first_line, nesting, galley.report)
    except TooDeepError as error:
        message = (
            f"blocks, lists and quotations nest more than {nesting} deep here. Look for a missing "
            '":::" above, or raise nesting under [limits] in book.toml.'
        )
        raise ContentError(Problem(galley.source, error.line, message)) from None


def _take_title(galley: Galley, source: Source, root: Node) -> list[str]:
    """Set the title, and take the first h1 out of the page.

    Returns that heading's anchor, and then those of its text.
    """
    first = next((n for n in root.children if n.kind == "heading" and n.name == "#"), None)
    written, line = source.setting("title")
    anchors = []
    if first and (not written or first is root.children[0]):
        root.children.remove(first)
        heading = read_heading(galley, first, tags=False)
        galley.written.title = heading.html
        anchors = [heading.id, slug(heading.text), github_slug(heading.text)]
    if written:
        galley.written.title = prose(galley, written, line, tags=False)
    return anchors


def _minutes(nodes: list[Node], parts: int) -> int:
    words = sum(len(node.text.split()) for node in nodes if node.kind != "verbatim")
    doing = sum(MINUTES_A_BLOCK.get(node.name, 0) for node in nodes if node.kind == "block")
    doing -= (MINUTES_A_BLOCK["lab"] - MINUTES_A_PART) * parts
    return max(1, round(words / WORDS_A_MINUTE + doing))


def _finish(galley: Galley, cover: _Cover, index: Index) -> Page:
    labs = [
        replace(lab, caption=Markup(index.resolve(galley, lab.caption)))
        for lab in galley.written.labs
    ]
    marked = index.glossary.mark_uses(galley)
    galley.written.body = index.resolve(galley, marked) + index.closing_references(galley)
    title = index.flatten(galley, galley.written.title)
    flat = [
        (level, name, index.flatten(galley, html)) for level, name, html in galley.anchors.headings
    ]
    return Page(
        source=galley.source,
        place=galley.place,
        url=galley.place.url,
        title=plain_html(title),
        title_html=Markup(keep_compounds(title)),
        title_marks=Markup(cover.title_marks),
        number=galley.place.number,
        subtitle=Markup(index.flatten(galley, cover.subtitle)),
        authors=cover.authors,
        description=plain_html(index.flatten(galley, cover.description)),
        listed=cover.listed,
        minutes=cover.minutes,
        headings=[
            Heading(level, name, Markup(keep_compounds(html)), plain_html(html))
            for level, name, html in flat
        ],
        labs=labs,
        questions=galley.written.questions,
        links=list(dict.fromkeys(galley.links.to_labs)) if index.whole else [],
        files=galley.links.files,
        made=galley.links.made,
        body=galley.written.body + index.previews(galley),
    )
