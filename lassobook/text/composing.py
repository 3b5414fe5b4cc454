"""Write out one page by itself."""

from html import escape

from lassobook.compute.steps import apart
from lassobook.errors import ContentError, Problem
from lassobook.text.body import render
from lassobook.text.dialect.spellings import respell
from lassobook.text.footnotes import with_footnotes
from lassobook.text.galley import Galley
from lassobook.text.headings import github_slug, other_anchor, read_heading, slug
from lassobook.text.notes import gather_notes, mark
from lassobook.text.outline import Node, TooDeepError, outline
from lassobook.text.proof import Cover, Face, Inside, Proof
from lassobook.text.prose import prose
from lassobook.text.sources.front_matter import Source
from lassobook.text.tags import ids_in

WORDS_A_MINUTE = 200
MINUTES_A_BLOCK = {"lab": 3, "exercise": 2, "predict": 1}
MINUTES_A_PART = 1


def compose(galley: Galley, source: Source, nesting: int) -> Proof:
    cover = _write(galley, source, nesting)
    written, anchors = galley.written, galley.anchors
    face = Face(
        source=galley.source,
        place=galley.place,
        title=written.title,
        whole=written.whole,
        ids=sorted(anchors.ids | ids_in(written.body)),
        targets={target.id: target for target in anchors.targets},
        mentions=galley.mentions,
        terms=galley.terms,
    )
    return Proof(
        apart("face", face, essence=face.without_lines()),
        apart("inside", Inside(cover, written, anchors.headings, galley.links)),
        apart("keys", galley.book.keys_in_book),
    )


def _write(galley: Galley, source: Source, nesting: int) -> Cover:
    galley.is_jekyll = "layout" in source.settings and not galley.is_pandoc
    root = _outline(galley, source, nesting)
    respell(galley, root)
    nodes = list(root.walk())
    galley.notes = gather_notes(nodes, galley.report)
    with galley.within(*source.setting("facts")):
        galley.written.title = escape(galley.place.name)
        anchors = _take_title(galley, source, root)
        subtitle = prose(galley, *source.setting("subtitle"), tags=False)
        description = prose(galley, *source.setting("description"), tags=False)
        marks = [mark(number) for number, _ in enumerate(galley.notes.used, 1)]
        for definition in galley.terms.defined:
            galley.report(definition.line, "\\define belongs in the text of a page. Move it there.")
        html = with_footnotes(galley, render(galley, root.children), len(marks))
    # The text's anchor comes last, so that it takes no name from a section.
    top = [f'<a id="{name}"></a>' for name in anchors[:1]]
    galley.written.body = "".join(
        [*top, *(other_anchor(galley, name) for name in anchors[1:]), html]
    )
    parts = sum(use.part is not None for use in galley.written.labs)
    minutes = int(source.setting("minutes")[0] or _minutes(nodes, parts))
    listed = source.flag("listed")
    return Cover("".join(marks), subtitle, source.authors, description, listed, minutes)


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
