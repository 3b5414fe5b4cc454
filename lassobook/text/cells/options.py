"""A cell as it is written: its language, its `#|` options and its code."""

import re
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from itertools import takewhile

from lassobook.errors import unknown
from lassobook.frozen import frozen
from lassobook.text.cells.results import Option
from lassobook.text.outline import Node
from lassobook.text.sources.front_matter import FLAGS, Source

Report = Callable[[int, str], None]

_PYTHON = ("python", "python3", "py", "ipython", "ipython3")
_OTHERS = "r|julia|ojs|sql|bash|sh|stan|js|node|c|cpp|rcpp|octave|matlab|stata|sas|mermaid|dot|tikz"
_HEADER = re.compile(rf"\{{\s*({'|'.join(_PYTHON)}|{_OTHERS})(?:[\s,]+(.*?))?\s*\}}(.*)", re.I)
_KNITR = re.compile(r"""(?:([\w.-]+) *= *("[^"\\]*"|'[^'\\]*'|[\w.-]+)|^([\w-]+))(?:[ ,]+|$)""")
_OPTION = re.compile(r"(?:#|//|%%|--) ?\| ?(.*)")

_DEFAULTS = dict.fromkeys(["echo", "eval", "output", "include", "warning"], "true")
_DEFAULTS |= {"error": "false", "code-fold": "false"}
_TEXTS = ("label", "code-summary")
_LISTS = ("fig-cap", "tbl-cap", "fig-subcap", "tbl-subcap", "fig-alt")
# Of Quarto's: these size and place things, serve other formats, or say when to run code again.
_IGNORED = re.findall(
    r"\S+",
    """cache cap-location classes code-line-numbers code-overflow collapse collapsed column comment
    daemon daemon-restart debug execution fig-align fig-asp fig-dim fig-cap-location fig-column
    fig-dpi fig-env fig-format fig-height fig-pos fig-scap fig-width freeze id jupyter keep-ipynb
    keep-md layout layout-align layout-ncol layout-nrow layout-valign lightbox message out-height
    out-width output-location scrolled slideshow tags tbl-cap-location tbl-colwidths tbl-column
    vscode""",
)
_LACKING = {
    "fig-link": "Put the link in fig-cap.",
    "fig-show": 'To hide the output, write "output: false".',
    "results": 'To hide the output, write "output: false".',
    "lst-cap": "Introduce the code in a sentence, or fold it under a code-summary.",
    "lst-label": 'Put the cell in a "::: example" that has a \\label.',
    "filename": "Name the file in a comment, or in a sentence above the cell.",
    "file": "Put that file beside book.toml, and import it.",
    "renderings": "Draw the figure once: it is adapted to the dark theme.",
    "panel": "Give each part a heading or a block of its own.",
}
_LACKING_VALUES = {
    ("output", "asis"): "Write the Markdown in the page, with \\val{name} for its numbers.",
    ("echo", "fenced"): "To show a cell as it is typed, put it inside a fence of four backticks.",
}


@frozen
class WrittenCell:
    opening: int  # The line of its fence.
    line: int  # That of its code.
    language: str
    code: str
    options: Mapping[str, Option]

    def option(self, key: str) -> Option:
        return self.options.get(key, Option((), self.opening))

    def text(self, key: str) -> str:
        return next(iter(self.option(key).values), _DEFAULTS.get(key, ""))

    def flag(self, key: str) -> bool:
        return FLAGS.get(self.text(key).lower(), True)

    @property
    def runs(self) -> bool:
        return self.language == "python" and self.flag("eval")


def is_cell(node: Node) -> bool:
    return node.kind == "fence" and bool(_HEADER.fullmatch(node.argument))


def page_defaults(source: Source, report: Report) -> dict[str, Option]:
    """From `execute:` in the front matter, and the other places where Quarto takes them."""
    found = {}
    for name, (value, line) in source.settings.items():
        group, _, key = name.rpartition(".")
        if name == "execute" and value:
            report(line, 'put options under "execute:", indented, such as "  echo: false".')
        elif group == "execute" or (
            group in ("", "format.html") and key in (*_DEFAULTS, _TEXTS[1])
        ):
            key, option = "eval" if key == "enabled" else key, Option((value,), line)
            if key in ("label", *_LISTS):
                report(line, f'{key} belongs to one cell. Write "#| {key}: ..." at its top.')
            elif _accepted(key, option, report):
                found[key] = option
    return found


def read_cell(node: Node, defaults: Mapping[str, Option], report: Report) -> WrittenCell:
    header = _HEADER.fullmatch(node.argument)
    assert header
    language = "python" if header[1].lower() in _PYTHON else header[1].lower()
    lines = node.text.rstrip("\n").split("\n")
    top = list(takewhile(lambda line: not line or _OPTION.fullmatch(line), lines))
    first, faults = node.line + 1, list[tuple[int, str]]()
    is_readable = not (header[3] or _KNITR.sub("", header[2] or ""))
    in_header = (header[2] or "") * is_readable
    options = dict(_in_header(in_header, node.line, lambda *fault: faults.append(fault)))
    options |= _options(top, first, lambda *fault: faults.append(fault))
    code = "\n".join(lines[len(top) :])
    cell = WrittenCell(node.line, first + len(top), language, code, {**defaults, **options})
    if not is_readable:
        advice = 'Write each option on a line of its own below it, such as "#| echo: false".'
        faults.append((node.line, f"a cell's first line is just ```{{{header[1]}}}. {advice}"))
    for number, line in enumerate(lines[len(top) :], cell.line):
        if (late := re.match(r"#\| ?([\w-]+):", line)) and late[1] in (
            *_DEFAULTS,
            *_TEXTS,
            *_LISTS,
        ):
            faults.append((number, "options belong at the top of a cell. Move this one there."))
    if language != "python" and cell.flag("eval"):  # Its other faults may go with it.
        faults = [(node.line, _advice_on_language(language))]
    for fault in faults:
        report(*fault)
    return cell


def _advice_on_language(language: str) -> str:
    instead = "Rewrite it as a {python} cell"
    if language in ("mermaid", "dot", "tikz"):
        instead = "Save the diagram as SVG and show it with ![what it shows](file.svg)"
    return (
        f"only Python cells are run, and this one is {{{language}}}. {instead}, or show its code "
        'alone with "#| eval: false" on its first line.'
    )


def _in_header(written: str, line: int, report: Report) -> Iterator[tuple[str, Option]]:
    """knitr's `{r name, eval=FALSE, fig.cap="Words"}`."""
    for key, value, name in _KNITR.findall(written):
        value = name or {"T": "true", "F": "false"}.get(
            value, value[1:-1] if value[0] in "'\"" else value
        )
        key, option = key.replace(".", "-") or "label", Option((value,), line)
        if _accepted(key, option, report):
            yield key, option


def _options(top: list[str], first: int, report: Report) -> Iterator[tuple[str, Option]]:
    if not any(top):
        return
    import yaml

    quotes = "Put 'single quotes' around a value that holds a colon or a backslash."
    try:
        root = yaml.compose("\n".join(_OPTION.sub(r"\1", line) for line in top), yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = first + min(mark.line if mark else 0, len(top) - 1)
        report(line, f"these options are not YAML: {cause}. {quotes}")
        return
    if root and not isinstance(root, yaml.MappingNode):
        report(first, 'write each option as "#| key: value", with a space after the colon.')
        return
    seen = set()
    for name, node in root.value if root else ():
        key, line = str(name.value), first + name.start_mark.line
        items = node.value if isinstance(node, yaml.SequenceNode) and key in _LISTS else [node]
        option = Option(tuple(str(item.value).strip() for item in items), line)
        if key in seen:
            report(line, f'"{key}" is given twice. Keep one.')
        elif key in (*_TEXTS, *_LISTS) and any(item.id != "scalar" for item in items):
            report(line, f"{key} must be text. Put 'single quotes' around it.")
        elif any(getattr(i, "style", "") == '"' and re.search("[\0-\x1f]", i.value) for i in items):
            report(line, f"double quotes turn backslashes into control codes. {quotes}")
        elif _accepted(key, option, report):
            yield key, option
        seen.add(key)


def _accepted(key: str, option: Option, report: Report) -> bool:
    """Whether it is one of ours, and rightly written. Any other is reported, or is harmless."""
    value = "".join(option.values).lower()
    if key in _LACKING:
        report(option.line, f"cells have no option {key}. {_LACKING[key]}")
    elif advice := _LACKING_VALUES.get((key, value)):
        report(option.line, f'cells have no "{key}: {value}". {advice}')
    elif key in _DEFAULTS and value not in FLAGS and (key, value) != ("code-fold", "show"):
        report(option.line, f"{key} must be true or false{', or show' * (key == 'code-fold')}.")
    elif key in (ours := (*_DEFAULTS, *_TEXTS, *_LISTS)):
        return True
    elif key not in _IGNORED and key.replace(".", "-") not in _IGNORED:
        meant = get_close_matches(key, ours, 1, 0.7) or get_close_matches(key, _IGNORED, 1, 0.8)
        report(option.line, unknown("cell option", key, meant or ours))
    return False
