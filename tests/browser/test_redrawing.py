"""The ways in which a redraw is made cheap change nothing that is drawn."""

import json
from datetime import datetime, timedelta

import altair as alt
import numpy as np
import pytest
from playwright.sync_api import expect

from lassobook.site.assets import _vega_bundle
from lassobook.site.scripts import bundle
from tests.browser.lasso import assert_shows_its_controls
from tests.browser.reader import PHONE

# For each state: what one view of ours shows in turn, and what a new view of plain Vega's does.
DRAW = """async ([spec, states]) => {
    const marks = holder => [...holder.querySelectorAll("g.role-mark > *")].map(mark => [
        [...mark.attributes].map(({ name, value }) => `${name}=${value}`).sort(), mark.textContent,
    ].join());
    const placed = rows => rows.map((row, n) => modules.marks.traceable(row, "rows", n));
    const fail = error => { throw error; };
    const first = { ...structuredClone(spec), datasets: { rows: placed(states[0]) } };
    const datasets = { fed: ["rows"], curves: [], legends: [] };
    const { view, holder } = await modules.vega.embed(first, datasets, fail);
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
# The same for curves, with whether the view took only their corners.
TRACE = """async ([spec, states]) => {
    const drawn = "svg.marks, g[class*=mark-]:not(.mark-group) > *";
    const picture = holder => [...holder.querySelectorAll(drawn)].map(mark => [
        ...[...mark.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
        mark.matches("text") && mark.textContent,
    ].filter(text => !/^(aria|style|transform=translate.0,0.$)/.test(text)).join()).sort();
    const along = curves => curves.flatMap(modules.state.rowsAlong);
    const fail = error => { throw error; };
    const curves = [["rows", { xs: ["t", "size"], y: "y" }]];
    const first = { ...structuredClone(spec), datasets: { rows: along(states[0]) } };
    const { view, holder, traced } = await modules.vega.embed(
        first, { fed: [], curves, legends: [] }, fail);
    const pairs = [];
    for (const state of states) {
        const rows = traced.length ? state.flatMap(modules.curves.corners) : along(state);
        await view.data("rows", rows).runAsync();
        const plain = document.createElement("div");
        const copy = structuredClone({ ...spec, datasets: { rows: along(state) } });
        await vegaEmbed(plain, copy, { renderer: "svg" });
        pairs.push([picture(holder), picture(plain)]);
    }
    return JSON.stringify([traced.length > 0, pairs]);
}"""
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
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
CURVES = ROWS.mark_line().encode(x="t:Q", y="y:Q", detail="name:N")
TRACED = {
    "plain": CURVES,
    "coloured": CURVES.encode(color="name:N", strokeDash="real:N"),
    "steps": CURVES.mark_line(interpolate="step-after", strokeWidth=1, opacity=0.5),
    "themed steps": CURVES.configure_line(interpolate="step-after", strokeWidth=4),
    "one of them": ROWS.transform_filter("datum.name == 'a'").mark_line().encode(x="t:Q", y="y:Q"),
    "two layers": CURVES.transform_filter("datum.real")
    + CURVES.transform_filter("!datum.real").mark_line(color="red"),
    "log axis": CURVES.encode(x=alt.X("size:Q", scale=alt.Scale(type="log", nice=False))),
    "reversed": CURVES.encode(x=alt.X("t:Q", scale=alt.Scale(reverse=True))),
    "two views": CURVES | CURVES.encode(y=alt.Y("y:Q", scale=alt.Scale(type="symlog"))),
}
UNTRACED = {
    "with dots": CURVES.mark_line(point=True),
    "smooth": CURVES.mark_line(interpolate="monotone"),
    "themed smooth": CURVES.configure_line(interpolate="basis"),
    "all marks smooth": CURVES.configure_mark(interpolate="basis"),
    "cut short": CURVES.transform_filter("datum.t < 3"),
    "cut by a parameter's field": CURVES.transform_filter("datum[field] > 0").add_params(
        alt.param(name="field", value="y")
    ),
    "doubled": CURVES.transform_calculate(y="2 * datum.y"),
    "with a mean": CURVES + ROWS.mark_rule().encode(y="mean(y):Q"),
    "with a tooltip": CURVES.encode(tooltip="y:Q"),
    "on its side": CURVES.encode(x="y:Q", y="t:Q"),
    "ranked colours": CURVES.encode(color=alt.Color("name:N", sort={"op": "count"})),
    "an axis of names": CURVES.encode(x="t:O"),
    "counted": CURVES.properties(title=alt.Title({"expr": "length(data('rows'))"})),
    "facets": CURVES.facet("real:N"),
}


def random_curves(rng):
    def curve(name):
        t = [0, *sorted(rng.uniform(0, 5, rng.integers(6)).tolist()), 5]
        y = [None if rng.random() < 0.15 else rng.standard_normal() for _ in t]
        points = {"t": t, "size": np.exp(t).tolist(), "y": [rng.standard_normal(), *y[1:]]}
        return {"fixed": {"name": name, "real": name < "c"}, "points": points}

    return [curve(name) for name in "abcde"[: rng.integers(3, 6)]]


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


def test_curves_trace_themselves_only_where_plain_vega_would_draw_the_same(runtime):
    rng = np.random.default_rng(0)
    for name, chart in (TRACED | UNTRACED).items():
        states = [random_curves(rng) for _ in range(4 if name in TRACED else 1)]
        spec = chart.to_dict() | {"autosize": {"type": "pad", "resize": True}}
        spec["config"] |= {"aria": False, "legend": {"orient": "bottom"}}
        traced, pairs = json.loads(runtime.evaluate(TRACE, [spec, states]))
        assert traced == (name in TRACED), name
        for ours, plain in pairs:
            assert ours == plain != [], name


def test_on_a_phone_a_drag_draws_the_charts_in_sight_and_the_rest_once_it_pauses(open_paths):
    lab = open_paths(tab=PHONE)
    lab.page.evaluate(PAINTED)
    lab.page.clock.install()
    lab.page.clock.pause_at(datetime.now() + timedelta(minutes=1))
    before = lab.pictures
    for log_lambda in (-3, -4):
        lab.move("log_lambda", log_lambda)
        expect(lab.find(".lab-sentence")).to_contain_text(f"{np.exp(log_lambda):.4g}")
    redrawn = [now != was for now, was in zip(lab.pictures, before, strict=True)]
    assert redrawn == [True, False, False, False]  # The second is behind the controls.
    assert lab.root.get_attribute("data-status") == "loading"
    lab.page.clock.resume()
    assert_shows_its_controls(lab.ready())


def test_a_step_restyles_no_curve_or_axis(paths):
    """One :has() in the wrong place has Chromium restyle the whole lab at each step."""
    browser = paths.page.context.browser
    tracking = "disabled-by-default-devtools.timeline.invalidationTracking"
    browser.start_tracing(page=paths.page, categories=[tracking])
    paths.move("log_lambda", -3).ready()
    paths.page.evaluate(PAINTED)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"]["data"] for e in events if e["name"] == "StyleRecalcInvalidationTracking"]
    by_rule = [each for each in restyled if each["reason"] == "Related style rule"]
    assert by_rule
    assert not [each for each in by_rule if each["subtree"]]
    assert sum(each["nodeName"] == "text" for each in by_rule) < 5
