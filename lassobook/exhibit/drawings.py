"""An Altair chart from a page's cell, drawn as a lab's static pictures are."""

from pathlib import Path
from typing import Any

from lassobook.authors.outputs import Drawing
from lassobook.errors import BadState, ContentError, Problem

WIDE, HEIGHT = 656, 320  # Pixels, in the text's column.


def draw_chart(chart: Any) -> Drawing:
    # Slow to import, and a prose edit draws nothing.
    from lassobook.exhibit.pictures import NARROW, picture
    from lassobook.exhibit.specs import draw, live_datasets
    from lassobook.lab import Chart

    spec = draw(Chart(lambda: chart, "A chart", "A chart"))
    live_datasets(spec)  # Refuses data from a URL.
    try:
        wide, narrow = (
            picture(spec, width, HEIGHT, Problem(Path(), None, ""), {}) for width in (WIDE, NARROW)
        )
    except ContentError as error:
        raise BadState(error.problems[0].message) from None
    return Drawing(wide, narrow, "")
