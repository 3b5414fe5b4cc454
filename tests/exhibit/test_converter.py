import random

import altair as alt
import pytest

from lassobook.exhibit.converter import compiled, converter, probe, render

ROWS = alt.Chart(alt.NamedData("rows"))
DOTS = ROWS.mark_point().encode(x="x:Q", y="y:Q", size="y:Q", color="x:Q")
CHARTS = {
    "dots": DOTS.add_params(alt.selection_interval("brush")),
    "bars": ROWS.mark_bar().encode(x="x:N", xOffset="y:N", y="y:Q"),
    "middle": ROWS.mark_tick().encode(x="x:Q") + ROWS.mark_text().encode(text="x:Q"),
    "pie": ROWS.mark_arc().encode(theta="x:Q", radius="y:Q"),
    "map": ROWS.mark_circle().encode(longitude="x:Q", latitude="y:Q"),
    "box": ROWS.mark_boxplot().encode(x="x:N", y="y:Q"),
    "facets": DOTS.encode(column="x:N"),
    "own sizes": (DOTS + DOTS.mark_line()).resolve_scale(x="independent"),
}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_compiles_as_by_vega_lite_at_any_size_and_state(name):
    spec = CHARTS[name].to_dict()
    if name == "own sizes":
        spec["layer"][0]["width"] = 50
    for width, value in [(300, None), (701, 0.5)]:
        params = [{"name": "reach", "value": value}, *spec.get("params", ())]
        state = {"datasets": {"rows": [{"x": 1, "y": value}]}, "params": params}
        sized = spec | state | {"width": width, "height": width // 2}
        assert compiled(sized) == converter().vegalite_to_vega(sized)


def test_vega_gets_every_bit_of_a_number():
    rng = random.Random(0)
    numbers = [rng.random() for _ in range(200)]
    vega = {"data": [{"name": "rows", "values": [{"x": x} for x in numbers]}]}
    _, said = render(vega, [probe("rows", ["datum.x"])])
    assert [float(text) for (text,) in said] == numbers
