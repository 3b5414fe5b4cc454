"""The ways in which a redraw is made cheap change nothing that is drawn."""

import json

import altair as alt
import numpy as np
import pytest

from lassobook.site.assets import _vega_bundle
from lassobook.site.scripts import bundle

# For each state: what one view of ours shows in turn, and what a new view of plain Vega's does.
DRAW = """async ([spec, states]) => {
    const marks = holder => [...holder.querySelectorAll("g.role-mark > *")].map(mark => [
        [...mark.attributes].map(({ name, value }) => `${name}=${value}`).sort(), mark.textContent,
    ].join());
    const placed = rows => rows.map((row, n) => modules.marks.traceable(row, "rows", n));
    const fail = error => { throw error; };
    const first = { ...structuredClone(spec), datasets: { rows: placed(states[0]) } };
    const { view, holder } = await modules.vega.embed(first, [], ["rows"], fail);
    const pairs = [];
    for (const rows of states) {
        await view.data("rows", placed(rows)).runAsync();
        const plain = document.createElement("div");
        const copy = structuredClone({ ...spec, datasets: { rows } });
        await vegaEmbed(plain, copy, { renderer: "svg" });
        pairs.push([marks(holder), marks(plain)]);
    }
    return JSON.stringify(pairs);
}"""
EXPRESSIONS = [
    "datum.x + datum['y'] * gain - 1 / -datum.y",
    "[datum.x < 2, datum.x <= 2, datum.x > 2, datum.x >= 2, !datum.gap, +datum.name]",
    "[datum.x == '2', datum.x === '2', datum.gap != null, datum.x !== 2]",
    "(datum.gap && datum.x) || (datum.y > 0 ? 'up' : if(datum.x, 'down', 'none'))",
    "[clamp(datum.y, -0.5, 0.5), abs(datum.y), max(datum.x, 1, gain), round(datum.y)]",
    "[isFinite(datum.gap), isValid(datum.gap), isFinite(+datum.name), log(datum.x)]",
    "{a: datum.x, 'b c': gain}['b c'] + format(datum.y, '.2f')",
    # These are left to Vega's interpreter.
    "[datum.x % 2, PI * gain, upper(datum.name), test(/a/, datum.name)]",
]
ROWS = alt.Chart(alt.NamedData(name="rows"))
XY = ROWS.encode(x="x:Q", y="y:Q")
CHARTS = {
    "expressions": alt.layer(
        *(
            ROWS.transform_calculate(words=f"'' + ({code})").mark_text().encode(text="words:N")
            for code in EXPRESSIONS
        )
    ).add_params(alt.param(name="gain", value=3)),
    "dots": XY.transform_filter("datum.y > 0").mark_point().encode(color="name:N", size="gap:Q"),
    "ordered dots": XY.mark_point().encode(order="y:Q"),
    "line with ties and gaps": ROWS.mark_line().encode(x="x:Q", y="gap:Q"),
    "line in order": XY.transform_filter("datum.y < 1").mark_line().encode(order="y:Q"),
    "boxes": XY.mark_rect().encode(x2="y:Q", y2="x:Q") + XY.mark_tick() + XY.mark_rule(),
    "stacked bars": ROWS.mark_bar().encode(x="x:O", y="y:Q", color="name:N"),
    "sums": ROWS.mark_bar().encode(x="x:O", y="sum(y):Q"),
    "folded": ROWS.transform_fold(["x", "y"]).mark_point().encode(x="key:N", y="value:Q"),
}


def random_rows(rng):
    return [
        {
            "x": int(rng.integers(5)),
            "y": rng.standard_normal(),
            "gap": None if rng.random() < 0.2 else rng.random(),
            "name": str(rng.choice(["a", "b", "7"])),
        }
        for _ in range(rng.integers(4, 16))
    ]


@pytest.fixture
def runtime(page):
    page.add_script_tag(content=_vega_bundle().decode())
    page.add_script_tag(
        content=bundle("vega").replace("modules = {}", "modules = window.modules = {}")
    )
    return page


def test_a_view_that_is_kept_draws_what_a_new_one_of_plain_vega_does(runtime):
    rng = np.random.default_rng(0)
    for name, chart in CHARTS.items():
        states = [random_rows(rng) for _ in range(5)]
        for ours, plain in json.loads(runtime.evaluate(DRAW, [chart.to_dict(), states])):
            arranged = sorted if name == "sums" else list  # Vega keeps groups in their old order.
            assert arranged(ours) == arranged(plain) != [], name


def test_a_step_restyles_no_curve_or_axis(paths):
    """One :has() in the wrong place has Chromium restyle the whole lab at each step."""
    browser = paths.page.context.browser
    tracking = "disabled-by-default-devtools.timeline.invalidationTracking"
    browser.start_tracing(page=paths.page, categories=[tracking])
    paths.move("log_lambda", -3).ready()
    paths.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"]["data"] for e in events if e["name"] == "StyleRecalcInvalidationTracking"]
    by_rule = [each for each in restyled if each["reason"] == "Related style rule"]
    assert by_rule
    assert not [each for each in by_rule if each["subtree"]]
    assert sum(each["nodeName"] == "text" for each in by_rule) < 5
