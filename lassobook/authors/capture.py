"""What a cell prints, warns of, draws and displays, in order."""

import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from itertools import groupby
from pprint import pformat
from types import ModuleType
from typing import Any, Literal

from lassobook.authors import plots
from lassobook.authors.outputs import Draw, Output, Table, Text, Unusable
from lassobook.authors.watch import unseen
from lassobook.languages import say

MOST_CHARACTERS = 20_000  # Of a cell's text, and of each value.
MOST_COLUMNS = 20  # As in a notebook.
_COLOURS = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"(?m)^.*\r(?=.)")  # As a progress bar does.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=[>;,])")
_RICH = ("_repr_html_", "_repr_markdown_", "_repr_latex_", "_repr_png_", "_repr_mimebundle_")


class Capture:
    def __init__(self, draw: Draw) -> None:
        self.draw, self.room = draw, MOST_CHARACTERS
        self.outputs: list[Output] = []
        # The same for every cell, since a logger keeps the stream that it first saw.
        self.stdout, self.stderr = _Stream(self, "printed"), _Stream(self, "warning")
        _on_import("matplotlib", plots.set_defaults)
        _on_import("matplotlib.font_manager", lambda _: None)  # The first time, it apologises.
        _on_import("matplotlib.pyplot", self._adopt_pyplot)
        _on_import("altair", self._adopt_altair)

    @contextmanager
    def capturing(self) -> Iterator[None]:
        with redirect_stdout(self.stdout), redirect_stderr(self.stderr):
            warnings.showwarning = self._warned
            yield

    def write(self, kind: Literal["printed", "warning"], text: str) -> None:
        if text and self.room >= 0:
            self.outputs.append(Text(kind, text[: self.room], is_cut=len(text) > self.room))
            self.room -= len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            if plots.is_figure(value):
                self.outputs += plots.take([value])
            else:
                self.outputs.append(self._output(value))

    def finish(self, value: object) -> None:
        """Show the figures that are still open, and the value of the cell's last expression."""
        if plots.is_figure(value):
            self.outputs += plots.take(dict.fromkeys([*plots.open_figures(), value]))
            return
        self._show_figures()
        if value is not None and not plots.is_part_of_figure(value):
            self.display(value)

    def fail(self, error: Exception) -> None:
        self._show_figures()
        # The page's line numbers would be wrong after the next edit of its prose.
        cause = re.sub(
            r" \(detected at line \d+\)| on line \d+", "", getattr(error, "msg", "") or ""
        )
        cause = cause if isinstance(error, SyntaxError) else str(error)
        self.outputs.append(Text("error", f"{type(error).__name__}: {cause}".removesuffix(": ")))

    def take(self) -> list[Output]:
        """All since the last time, with each run of writes as one text."""
        outputs, self.outputs, self.room = self.outputs, [], MOST_CHARACTERS
        joined: list[Output] = []
        for kind, run in groupby(outputs, lambda each: isinstance(each, Text) and each.kind):
            if not kind:
                joined += run
                continue
            texts = [each for each in run if isinstance(each, Text)]
            text = ("\n" if kind == "value" else "").join(each.text for each in texts)
            text = _OVERWRITTEN.sub("", _ADDRESS.sub("", _COLOURS.sub("", text))).replace("\r", "")
            text = text.encode(errors="replace").decode()  # Half a surrogate pair is no UTF-8.
            if text.strip():
                joined.append(Text(kind, text.strip("\n"), any(each.is_cut for each in texts)))
        return joined

    def _output(self, value: Any) -> Output:
        if (altair := sys.modules.get("altair")) and isinstance(value, altair.TopLevelMixin):
            with unseen():
                return self.draw(value)
        pd = sys.modules.get("pandas")
        if pd and isinstance(value, pd.DataFrame | pd.Series) and not value.empty:
            return _table(value, pd)
        is_container = type(value) in (dict, list, tuple)
        text = pformat(value, compact=True, sort_dicts=False) if is_container else repr(value)
        if text.startswith("<class") and not isinstance(value, type):  # A model's summary.
            text = str(value)
        is_opaque = text.startswith("<") or type(value).__module__.startswith(("plotly", "bokeh"))
        if is_opaque and any(hasattr(type(value), method) for method in _RICH):
            kind = f"{type(value).__module__.partition('.')[0]}'s {type(value).__name__}"
            return Unusable(
                f"a page cannot show {kind}. It shows text, a DataFrame (try .round(2) in place "
                "of .style), a matplotlib figure or an Altair chart. To hide a value, end its line "
                'with ";".'
            )
        return Text("value", text[:MOST_CHARACTERS], is_cut=len(text) > MOST_CHARACTERS)

    def _show_figures(self, *_: object, **__: object) -> None:
        self.outputs += plots.take(plots.open_figures())

    def _warned(self, message: object, category: type, *_: object, **__: object) -> None:
        self.write("warning", f"{category.__name__}: {message}\n")

    def _adopt_pyplot(self, pyplot: Any) -> None:
        # pyplot gives its show a signature, which a bound method would refuse.
        pyplot.show = lambda *_, **__: self._show_figures()
        pyplot.Figure.show = lambda figure, *_, **__: self.display(figure)

    def _adopt_altair(self, altair: Any) -> None:
        altair.TopLevelMixin.show = altair.TopLevelMixin.display = lambda chart, *_, **__: (
            self.display(chart)
        )


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, capture: Capture, kind: Literal["printed", "warning"]) -> None:
        self.capture, self.kind = capture, kind

    def write(self, text: str) -> int:
        self.capture.write(self.kind, text)
        return len(text)


def _table(value: Any, pandas: ModuleType) -> Table:
    """Cut as pandas would cut it, so its display options work. It escapes every cell."""
    frame = value
    if isinstance(value, pandas.Series):
        frame = value.to_frame("" if value.name is None else value.name)
    options, (height, width) = pandas.options.display, frame.shape
    rows = (
        height if height <= (options.max_rows or height) else options.min_rows or options.max_rows
    )
    columns = MOST_COLUMNS if options.max_columns == 0 else options.max_columns or width
    html = frame.to_html(
        max_rows=rows or None,
        max_cols=columns or None,
        border=0,
        escape=True,
        decimal=say("decimal_mark"),
    )
    html = re.sub(
        r'\n *| (?:class="dataframe"|style="text-align: \w+;"|[hv]align="\w+")(?=[^<>]*>)', "", html
    )
    html = re.sub(r"<th([^<>]*)></th>", r"<td\1></td>", html)
    return Table(html, height if rows < height else None, width if columns < width else None)


def _on_import(name: str, adapt: Callable[[ModuleType], None]) -> None:
    """Adapt a library as soon as it is imported, so that a page without it never pays for it."""
    if name in sys.modules:
        adapt(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Adapter(name, adapt))


@dataclass(frozen=True)
class _Adapter(MetaPathFinder):
    name: str
    adapt: Callable[[ModuleType], None]

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self.name else None
        if spec and spec.loader:
            vars(spec.loader)["exec_module"] = partial(self._execute, spec.loader.exec_module)
        return spec

    def _execute(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        with redirect_stderr(sys.__stderr__):  # What it says of this machine is not for readers.
            execute(module)
        self.adapt(module)
