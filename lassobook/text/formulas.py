"""Formulas on a page: with their values filled in, their numbers, and room to scroll."""

import re
from collections.abc import Sequence
from html import escape

from lassobook.languages import list_comma
from lassobook.text.anchors import Target
from lassobook.text.galley import MENTION_SLOT, Galley, Mention
from lassobook.text.maths import Formula, Number, Row, TexError, spell_mathml, typeset
from lassobook.text.tags import phrase, scroller
from lassobook.text.values import format_value

_COMMAND = re.compile(r"\\(val|claim|eqref|ref)\{((?:[^{}]|\{[^{}]*\})*)\}")
_TEXT_ESCAPES = str.maketrans(
    {c: f"\\{c}" for c in "%&_$#{}"}
    | {c: c + "{}" for c in "-`'"}  # Or two of them would be joined into a dash or a quote.
    | {"\\": r"\textbackslash{}"}
)
_NUMBER_MARKS = str.maketrans(
    {"%": r"\%"}
    | {mark: rf"\text{{{mark}}}" for mark in ",'’"}
    | dict.fromkeys("\u00a0\u2009\u202f", r"\,")
)
_FITS_A_PHONE = 24  # Characters.
_ELIDED = '<span class="equation-row elided">⋮</span>'


def fact_and_format(galley: Galley, argument: str) -> tuple[object, str]:
    name, _, spec = argument.partition(":")
    return galley.facts.printable(name.strip()), spec.strip().replace("\\%", "%")


def inline_formula(galley: Galley, tex: str, line: int) -> str:
    formula = _typeset(galley, tex, line, display=False)
    if formula.numbers:
        command = formula.numbers[0].command
        raise ValueError(
            f"only a displayed formula can have a {command}. Put it between $$ and $$."
        )
    if len(spell_mathml(formula.mathml)) > _FITS_A_PHONE:
        return scroller("span", phrase("formula"), formula.mathml, "long-formula")
    return formula.mathml


def display_formula(galley: Galley, tex: str, line: int) -> str:
    """Empty if the formula only defines macros."""
    try:
        formula = _typeset(galley, tex, line, display=True)
    except TexError:
        for label in re.findall(r"\\label\{([^{}]*)\}", tex):  # Or each \eqref would fail too.
            galley.target(label, line, "Equation")
        raise
    if formula.rows:
        return _numbered_rows(galley, formula, line)
    if not formula.numbers:
        body = scroller("span", phrase("formula"), formula.mathml)
        return formula.mathml and f'<span class="equation">{body}</span>'
    target, number = _number(galley, formula.numbers, line)
    body = scroller("span", _spoken(target), formula.mathml) + number
    target.preview = f'<span class="equation">{body}</span>'
    return f'<span class="equation" id="{target.id}">{body}</span>'


def _typeset(galley: Galley, tex: str, line: int, display: bool) -> Formula:
    formula = typeset(_fill(galley, tex, line), galley.macros, display)
    galley.macros = formula.macros
    return formula


def _number(galley: Galley, asked: Sequence[Number], line: int) -> tuple[Target, str]:
    r"""The target of one formula or row, and the HTML of its number. A \tag uses up no number."""
    labels = [number for number in asked if number.command == r"\label"]
    tags = [number for number in asked if number.command != r"\label"]
    for extra in labels[1:] + tags[1:]:
        message = (
            f"this formula has a {extra.command} already. Keep one, or give each a row of align."
        )
        galley.report(line + extra.line, message)
    label, line = labels[0].text if labels else None, line + asked[0].line
    if not tags:
        target = galley.target(label, line, "Equation")
        return target, f'<span class="equation-number">({target.number})</span>'
    shown = ""
    with galley.at(line):
        shown = typeset(f"\\text{{{tags[0].text}}}", galley.macros).mathml
    target = galley.target(label, line, anchor="equation-tag")
    target.word, target.number = "Equation", escape(spell_mathml(shown))
    if label and MENTION_SLOT.search(shown):
        galley.report(line, "a \\tag that is referred to cannot hold a reference. Write it out.")
    shown = shown if "$" in tags[0].text else target.number
    shown = shown if tags[0].command.endswith("*") else f"({shown})"
    return target, f'<span class="equation-number">{shown}</span>'


def _spoken(target: Target) -> str:
    return MENTION_SLOT.sub("", target.name)


def _numbered_rows(galley: Galley, formula: Formula, line: int) -> str:
    """A grid, in which the rows scroll together and their numbers stay in sight."""
    last, asked = len(formula.rows) - 1, dict[int, list[Number]]()
    for number in formula.numbers:
        row = last if formula.kind == "multline" else min(number.row or 0, last)
        asked.setdefault(row, []).append(number)
    numbered = {row: _number(galley, numbers, line) for row, numbers in asked.items()}
    columns = max(len(row.cells) for row in formula.rows)
    name = _spoken(next(iter(numbered.values()))[0])

    def grid(shown: Sequence[int | None]) -> str:
        rows, numbers = [], []
        for place, index in enumerate(shown, 1):
            target, number = numbered.get(-1 if index is None else index, (None, ""))
            rows.append(_ELIDED if index is None else _row(formula.rows[index], target))
            numbers.append(number.replace(">", f' style="grid-row:{place}">', 1))
        style = f"--rows:{len(shown)};--columns:{columns}"
        body = scroller("span", name, "".join(rows)) + "".join(numbers)
        return f'<span class="equation {formula.kind} rows" style="{style}">{body}</span>'

    start = 0
    for index in range(last + 1):
        start = start if formula.rows[index].continues else index
        if index in numbered:
            end = index + 1
            while end <= last and end not in numbered and formula.rows[end].continues:
                end += 1
            before = range(start, index) if index - start < 3 else [start, None, index - 1]
            numbered[index][0].preview = grid([*before, *range(index, end)])
    return grid(range(last + 1))


def _row(row: Row, target: Target | None) -> str:
    cells = " ".join(
        f'<span class="to-{cell.alignment}">{cell.mathml}</span>' for cell in row.cells
    )
    anchor = f' id="{target.id}"' if target else ""
    style = row.style and f' style="{row.style}"'
    return f'<span class="equation-row"{anchor}{style}>{cells}</span> '


def _fill(galley: Galley, tex: str, line: int) -> str:
    counted = 0

    def replace(found: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + tex.count("\n", counted, found.start()), found.start()
        verb, argument = found.groups()
        if verb in ("ref", "eqref"):
            return f"\\text{{{galley.mention(Mention(verb, argument.strip(), line))}}}"
        with galley.at(line):
            if verb == "val":
                return _value_as_tex(*fact_and_format(galley, argument))
            galley.facts.check(argument)
        return "{0}" if verb == "val" else ""

    tex = re.sub(r"(\\val\{[^{}]*\})%", r"\1\\%", tex)
    return _COMMAND.sub(replace, tex)


def _value_as_tex(value: object, spec: str) -> str:
    if isinstance(value, list | tuple):
        comma = list_comma([format_value(item, spec) for item in value]).strip()
        comma = comma if comma in (",", ";") else rf"\text{{{comma.translate(_TEXT_ESCAPES)}}}"
        return f"{comma} ".join(_value_as_tex(item, spec) for item in value)
    text = format_value(value, spec)
    if isinstance(value, str | bool):
        return rf"\text{{{text.translate(_TEXT_ESCAPES)}}}"
    text = re.sub(r"[eE]\+?(−?)0*(\d+)", r"\\times 10^{\1\2}", text)
    return f"{{{text.translate(_NUMBER_MARKS)}}}"
