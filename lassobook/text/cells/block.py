"""The HTML of a cell: its code, then what it gave, with captions."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from itertools import chain, repeat

from lassobook.authors.outputs import CellResult, Drawing, Output, Plot, Table, Text, Unusable
from lassobook.errors import counted
from lassobook.languages import say, say_html
from lassobook.text.cells.options import WrittenCell, page_defaults, read_cell
from lassobook.text.cells.results import CellFacts, PageCells
from lassobook.text.claims import Facts
from lassobook.text.code import code_block
from lassobook.text.galley import NONCHARACTERS, Galley
from lassobook.text.outline import Node
from lassobook.text.prose import prose
from lassobook.text.sources.front_matter import Source
from lassobook.text.tags import scroller

# A wide figure shrinks to this share of its size, and then scrolls, so that it stays legible.
LEAST_SCALE = 0.6
_KINDS = {"fig": ("Figure", (Plot, Drawing)), "tbl": ("Table", (Table,))}


def take_results(galley: Galley, source: Source, results: Mapping[int, CellResult] | None) -> None:
    """Before the page is written. `results` is None if a cell failed."""
    galley.cells = PageCells(page_defaults(source, galley.report), results or {})
    if results is None:
        galley.facts = Facts(None)
    elif results and galley.facts.values is not None:
        galley.facts = Facts(CellFacts(galley.facts.values, galley.cells))


def cell_block(galley: Galley, node: Node) -> str:
    cell = read_cell(node, galley.cells.defaults, galley.report)
    if not cell.flag("include"):
        return ""
    html = _code(galley, cell) if cell.flag("echo") and cell.code else ""
    if cell.flag("eval") and cell.flag("output"):
        html += _outputs(galley, cell)
    return f'<div class="cell">{html}</div>' if html else ""


def _code(galley: Galley, cell: WrittenCell) -> str:
    html = code_block(cell.code, cell.language)
    if not cell.flag("code-fold"):
        return html
    summary = prose(galley, cell.text("code-summary"), cell.option("code-summary").line, tags=False)
    summary = summary or str(say_html("folded_code"))
    state = " open" * (cell.text("code-fold").lower() == "show")
    return f'<details class="folded"{state}><summary>{summary}</summary>{html}</details>'


def _outputs(galley: Galley, cell: WrittenCell) -> str:
    if not (result := galley.cells.results.get(cell.opening)):  # Why has been reported.
        for kind in _KINDS:
            for label in _labels(cell, kind):
                galley.target(label, cell.opening, _KINDS[kind][0])
                _letter(galley, cell, kind, label, [], [])
        return ""
    outputs = [
        output
        for output in result.outputs
        if cell.flag("warning") or not (isinstance(output, Text) and output.kind == "warning")
    ]
    alts = chain(cell.option("fig-alt").values, repeat((cell.option("fig-alt").values or [""])[-1]))
    parts = [
        _output(galley, cell, each, next(alts) if isinstance(each, Plot | Drawing) else "")
        for each in outputs
    ]
    for kind in _KINDS:
        _caption(galley, cell, kind, outputs, parts)
    return "".join(parts)


def _labels(cell: WrittenCell, kind: str) -> list[str | None]:
    """One for each numbered figure, or table, that the cell asks for."""
    label, captions = cell.text("label"), cell.option(f"{kind}-cap").values
    other = "tbl" if kind == "fig" else "fig"
    is_others = label.startswith(f"{other}-") or (kind == "tbl" and "fig-cap" in cell.options)
    captions = captions or ("",) * (f"{kind}-subcap" in cell.options)
    if not label.startswith(f"{kind}-") and (is_others or not (label and captions)):
        return [None] * len(captions)
    return [f"{label}-{n + 1}" for n in range(len(captions))] if captions[1:] else [label]


def _caption(
    galley: Galley, cell: WrittenCell, kind: str, outputs: Sequence[Output], parts: list[str]
) -> None:
    """Wrap the `parts` of this kind in numbered figures: one for each caption, or one for all."""
    if not (labels := _labels(cell, kind)):
        return
    (word, types), captions = _KINDS[kind], cell.option(f"{kind}-cap")
    places = [i for i, output in enumerate(outputs) if isinstance(output, types)]
    texts = [i for i, output in enumerate(outputs) if isinstance(output, Text)]
    if kind == "tbl":  # A model's summary is a table, though it comes as text.
        places = places or texts[-1:]
    if len(labels) == 1 and places:
        groups = [sorted({*places, *(i for i in texts if places[0] < i < places[-1])})]
    else:
        groups = [[place] for place in places]
    line = captions.line if captions.values else cell.option("label").line
    if len(groups) != len(labels):
        if not any(isinstance(output, Unusable) for output in outputs):
            galley.report(line, _misfit(kind, len(labels), len(groups)))
        groups = [[] for _ in labels]  # The labels stand, so that no reference is blamed.
    for label, text, group in zip(labels, captions.values or [""], groups, strict=False):
        target = galley.target(label, cell.option("label").line, word)
        with galley.anchors.parts_of(target):
            _letter(galley, cell, kind, label, [i for i in group if i in places], parts)
        content = "".join(parts[i] for i in group)
        figure = target.figure(prose(galley, text, line), content)
        for i in group:
            parts[i] = figure if i == group[0] else ""


def _letter(
    galley: Galley,
    cell: WrittenCell,
    kind: str,
    label: str | None,
    own: list[int],
    parts: list[str],
) -> None:
    """Give the `parts` at the places `own` their subcaptions. `true` asks for the letters alone."""
    option = cell.option(f"{kind}-subcap")
    texts = list(option.values)
    if texts in (["true"], ["false"]):
        texts = [""] * len(own) * (texts == ["true"])
    if texts and own and len(texts) != len(own):
        found = (
            f"{counted(len(texts), 'subcaption')} for {counted(len(own), _KINDS[kind][0].lower())}"
        )
        galley.report(option.line, f"this cell has {found}. Give one to each.")
    for number, text in enumerate(texts):
        target = galley.target(label and f"{label}-{number + 1}", option.line, _KINDS[kind][0])
        for i in own[number : number + 1]:
            parts[i] = target.figure(prose(galley, text, option.line), parts[i])


def _misfit(kind: str, captions: int, shown: int) -> str:
    noun = _KINDS[kind][0].lower()
    if shown:
        found = f"{counted(captions, 'caption')} for {counted(shown, noun)}"
        return f"this cell has {found}. Give one caption to each, or one to all."
    advice = "Draw one, or end the cell with a chart's name" if kind == "fig" else "End it with one"
    return f"this cell shows no {noun}. {advice}, or remove its caption and label."


def _output(galley: Galley, cell: WrittenCell, output: Output, alt: str) -> str:
    match output:
        case Text():
            text = f"<samp>{escape(NONCHARACTERS.sub('', output.text))}</samp>"
            note = _note(say_html("output_is_cut")) if output.is_cut else ""
            return (
                scroller("pre", say_html("cell_output"), text, f"output output-{output.kind}")
                + note
            )
        case Table():
            html = scroller(
                "div", say_html("cell_output"), NONCHARACTERS.sub("", output.html), "table frame"
            )
            cuts = {"rows_are_cut": output.rows, "columns_are_cut": output.columns}
            return html + "".join(_note(say_html(key, count=n)) for key, n in cuts.items() if n)
        case Unusable():
            galley.report(cell.line + cell.code.count("\n"), output.reason)
            return ""
    alt = escape(NONCHARACTERS.sub("", alt or output.words) or say("undescribed_figure"))
    return _plot(galley, output, alt) if isinstance(output, Plot) else _drawing(galley, output, alt)


def _note(text: str) -> str:
    return f'<p class="output-note">{text}</p>'


def _plot(galley: Galley, plot: Plot, alt: str) -> str:
    def image(data: bytes, attributes: str = "") -> str:
        url = f"figures/{sha256(data).hexdigest()[:16]}.{plot.suffix}"
        galley.links.made[url] = data
        return (
            f'<img src="{url}" alt="{alt}" width="{plot.width}" height="{plot.height}" '
            f'style="min-width: {round(LEAST_SCALE * plot.width)}px"{attributes}>'
        )

    # A lazy image is not fetched while it is hidden.
    dark = image(plot.dark, ' class="plot-dark" loading="lazy"') if plot.dark else ""
    return scroller("div", say_html("cell_figure"), image(plot.light) + dark, "plot")


def _drawing(galley: Galley, drawing: Drawing, alt: str) -> str:
    html, prefix = "", galley.anchors.fresh("drawing")
    for size, svg in (("wide", drawing.wide), ("narrow", drawing.narrow)):
        svg = re.sub(
            r'( id="|="url\(#)(?=clip|gradient_)',
            rf"\g<1>{prefix}-{size}-",
            NONCHARACTERS.sub("", svg),
        )
        html += f'<div class="drawing-{size}" aria-hidden="true">{svg}</div>'
    return f'<div class="drawing" role="img" aria-label="{alt}">{html}</div>'
