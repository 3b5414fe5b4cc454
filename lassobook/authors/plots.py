"""matplotlib's figures as pictures. The library is the author's, and is never imported here."""

import io
import re
import struct
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lassobook.authors.darken import darken_png, darken_svg
from lassobook.authors.outputs import Plot

# Small enough that a phone shows its labels legibly.
INCHES = (5.6, 3.6)
PIXELS_AN_INCH = 96
MOST_MARKS = 3000  # With more, an SVG is heavier than a PNG of twice the resolution.


def set_defaults(matplotlib: Any) -> None:
    matplotlib.rcParams["backend"] = "agg"
    if matplotlib.rcParams["figure.figsize"] == matplotlib.rcParamsDefault["figure.figsize"]:
        matplotlib.rcParams["figure.figsize"] = INCHES


def settings_files(folder: Path) -> list[Path]:
    """What matplotlib looked for as it was imported, where nothing is watched."""
    if not (matplotlib := sys.modules.get("matplotlib")):
        return []
    return [folder / "matplotlibrc", Path(matplotlib.get_configdir(), "matplotlibrc")]


def is_figure(value: object) -> bool:
    module = sys.modules.get("matplotlib.figure")
    return module is not None and isinstance(value, module.Figure)


def is_part_of_figure(value: Any) -> bool:
    """Whether it is only what a plotting call gives back, such as a list of lines."""
    if any(
        kind.__module__.startswith(("matplotlib", "seaborn.axisgrid"))
        for kind in type(value).__mro__
    ):
        return True
    if getattr(value, "dtype", None) == "O" and hasattr(value, "flat"):  # An array of axes.
        value = list(value.flat[:3])
    value = list(value.values()) if isinstance(value, dict) else value
    return isinstance(value, list | tuple) and any(map(is_part_of_figure, value[:3]))


def open_figures() -> list[Any]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


def take(figures: Iterable[Any]) -> list[Plot]:
    """Close the figures, and give a picture of each that is not empty."""
    figures = list(figures)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for figure in figures:
            pyplot.close(figure)
    return [_plot(figure) for figure in figures if len(figure.get_children()) > 1]


def _plot(figure: Any) -> Plot:
    artists = figure.findobj()
    coded = [a.get_array() for a in artists if hasattr(a, "get_cmap") and a.get_array() is not None]
    marks = len(artists) // 10 + sum(values.size for values in coded)
    marks += sum(len(a.get_offsets()) for a in artists if hasattr(a, "get_offsets"))
    marks += sum(len(a.get_xydata()) for a in artists if hasattr(a, "get_xydata"))
    if marks > MOST_MARKS or any(artist.get_rasterized() for artist in artists):
        suffix, data = "png", _saved(figure, "png", {"Software": None})
        width, height = (pixels / 2 for pixels in struct.unpack(">II", data[16:24]))
    else:
        suffix, data = "svg", _saved(figure, "svg", {"Date": None, "Creator": None})
        points = re.findall(rb'viewBox="0 0 (\S+) (\S+)"', data)[0]
        width, height = (float(length) * PIXELS_AN_INCH / 72 for length in points)
    # Where a colour stands for a number, or in a photograph, lightness has a meaning. A pie has
    # its words on its colours.
    is_fixed = coded or any(type(artist).__name__ == "Wedge" for artist in artists)
    darken = darken_png if suffix == "png" else darken_svg
    dark = None if is_fixed or min(figure.get_facecolor()[:3]) < 0.8 else darken(data)
    return Plot(data, dark, suffix, round(width), round(height), _words(figure))


def _saved(figure: Any, suffix: str, metadata: dict[str, None]) -> bytes:
    """Without the date and the random ids, which would change the bytes in every build."""
    file, settings = io.BytesIO(), {"svg.hashsalt": "lassobook", "svg.image_inline": True}
    with sys.modules["matplotlib"].rc_context(settings):
        figure.savefig(
            file, format=suffix, dpi=2 * PIXELS_AN_INCH, bbox_inches="tight", metadata=metadata
        )
    return file.getvalue()


def _words(figure: Any) -> str:
    texts = [text.get_text() for text in figure.texts]
    for axes in figure.axes:
        texts += [*map(axes.get_title, ("left", "center", "right"))]
        texts += [axes.get_ylabel(), axes.get_xlabel()]
    plain = (" ".join(re.sub(r"[$\\{}]", "", text).split()) for text in texts)
    return "; ".join(dict.fromkeys(filter(None, plain)))
