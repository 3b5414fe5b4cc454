"""An Altair chart from a page's cell, drawn as a lab's static pictures are.

Each build imports this module, and few draw. So what is slow to import waits until one does.
"""

from pathlib import Path
from typing import Any

from lassobook.authors.outputs import Drawing
from lassobook.errors import BadState, ContentError, Problem

MOST_BYTES = 2_000_000  # Of one picture, which is about 10,000 points.


def draw_chart(chart: Any) -> Drawing:
    import altair

    from lassobook.exhibit.specs import live_datasets, styled

    try:
        with altair.data_transformers.enable("default", max_rows=None):
            spec = styled(chart.to_dict())
        live_datasets(spec)  # It refuses data from a URL.
        return _drawing(spec)
    except ContentError as error:
        raise BadState(error.problems[0].message) from None
    except ValueError as error:
        raise BadState(error) from None


def _drawing(spec: dict[str, Any]) -> Drawing:
    from lassobook.exhibit.converter import compiled, render
    from lassobook.exhibit.pictures import ALONE, NARROW, dimensions, picture
    from lassobook.exhibit.views import every_view, units

    # Left to itself, a chart takes the height that its author, its names and its legends need.
    natural, _ = render(compiled(spec | {"autosize": "pad"}))
    if len(natural) > MOST_BYTES:
        raise ValueError(
            "this chart has too many marks for a page. Draw a sample, bin or aggregate the rows, "
            "or use matplotlib."
        )
    width, height = map(round, dimensions(natural))
    views = list(every_view(spec))
    has_width = any(isinstance(view.get("width"), int | float) for view in views)
    wide, narrow = (
        picture(spec, min(room, width) if has_width else room, height, Problem(Path(), 0, ""), {})
        for room in (ALONE, NARROW)
    )
    words = [_text(view.get("title")) for view in views]
    for channel in (unit.encoding.get(name) or {} for unit in units(spec) for name in "yx"):
        words.append(_text(channel.get("title") or channel.get("field")))
    return Drawing(wide, narrow, "; ".join(dict.fromkeys(filter(None, words))))


def _text(title: Any) -> str:
    text = title.get("text") if isinstance(title, dict) else title
    return " ".join(text) if isinstance(text, list) else text if isinstance(text, str) else ""
