"""The paths lab as plain Altair would give it: long tables, bound sliders and filters.

The pages hold 86 values of λ where the lab has 851, and have no readouts. Both favour them.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import altair as alt
import numpy as np

from lassobook.stats import cross_validate, lasso_path, recovery_window, simulate

N, P, K = 60, 30, 4
OPENING = {"sigma": 1, "rho": 0.4, "seed": 1}
GRID: dict[str, Sequence[float]] = {
    "sigma": [0.25, 0.5, 1, 2, 3],
    "rho": [0, 0.2, 0.4, 0.7, 0.9],
    "seed": range(1, 21),
}
LOG_LAMBDAS = np.linspace(2.5, -6, 86).round(1)

Tables = dict[str, list[dict[str, Any]]]


def one_state() -> str:
    return _page(_charts(switching=False), _tables([OPENING], switching=False))


def many_states() -> str:
    settings = (dict(zip(GRID, values, strict=True)) for values in product(*GRID.values()))
    return _page(_charts(switching=True), _tables(settings, switching=True))


def _tables(settings: Iterable[dict[str, Any]], *, switching: bool) -> Tables:
    tables: Tables = {"paths": [], "cv": [], "counts": [], "marks": []}
    for setting in settings:
        key = setting if switching else {}
        X, y, beta, _, folds = simulate(N, P, K, setting["sigma"], setting["rho"], setting["seed"])
        path, cv = lasso_path(X, y), cross_validate(X, y, folds, np.exp(LOG_LAMBDAS))
        for at, mean, se in zip(LOG_LAMBDAS, cv.mean.round(3), cv.se.round(3), strict=True):
            tables["cv"].append(key | {"at": at, "mean": mean, "se": se})
            coef = path.coef(np.exp(at))
            pairs = enumerate(zip(coef.round(3), beta, strict=True), 1)
            tables["paths"] += [key | {"at": at, "j": j, "b": b, "beta": t} for j, (b, t) in pairs]
            for signal in (True, False):
                count = np.count_nonzero(coef[(beta != 0) == signal])
                tables["counts"].append(key | {"at": at, "signal": signal, "count": int(count)})
        lambdas = [cv.lambda_min, cv.lambda_1se, *(recovery_window(X, y, beta) or (1, 1))]
        logs = np.log(np.clip(lambdas, np.exp(-6), None))
        tables["marks"].append(key | dict(zip(("min", "se", "low", "high"), logs, strict=True)))
    return tables


def _charts(*, switching: bool) -> alt.VConcatChart:
    slider = alt.binding_range(min=-6, max=2.5, step=0.1)
    params = [alt.param(name="log_lambda", value=-2, bind=slider)]
    if switching:
        for name, values in GRID.items():
            menu = alt.binding_select(options=list(values))
            params.append(alt.param(name=name, value=OPENING[name], bind=menu))

    def table(name: str) -> alt.Chart:
        chart = alt.Chart(alt.NamedData(name=name))
        chosen = " && ".join(f"datum.{control} == {control}" for control in GRID)
        return chart.transform_filter(chosen) if switching else chart

    x = alt.X("at:Q", title="log λ", scale=alt.Scale(domain=[-6, 2.5], nice=False))
    paint = alt.condition("datum.beta != 0", alt.value("steelblue"), alt.value("grey"))
    marks, cv, paths = table("marks"), table("cv"), table("paths")
    landmarks = alt.layer(
        marks.mark_rect(opacity=0.2).encode(x="low:Q", x2="high:Q"),
        marks.mark_rule(strokeDash=[5, 3]).encode(x="min:Q"),
        marks.mark_text(text="λ min").encode(x="min:Q", y=alt.value(-8)),
        marks.mark_rule(strokeDash=[1, 2]).encode(x="se:Q"),
        marks.mark_text(text="λ 1se").encode(x="se:Q", y=alt.value(-8)),
        marks.transform_calculate(at="log_lambda").mark_rule().encode(x=x),
    )
    at_cursor = "abs(datum.at - log_lambda) < 0.05"
    here = paths.transform_filter(at_cursor)
    dots = here.mark_point(filled=True).encode(y="b:Q", color=paint)
    lines = paths.mark_line().encode(x=x, y="b:Q", detail="j:N", color=paint)
    estimates = alt.layer(
        here.transform_filter("datum.b != 0").mark_rule().encode(y="b:Q", y2=alt.datum(0)),
        here.transform_filter("datum.beta != 0").mark_point(size=130).encode(y="beta:Q"),
        dots.encode(tooltip=["j:Q", "b:Q"]),
    ).encode(x="j:Q")
    band = cv.transform_calculate(low="datum.mean - datum.se", high="datum.mean + datum.se")
    errors = alt.layer(
        band.mark_area(opacity=0.2).encode(x=x, y="low:Q", y2="high:Q"),
        cv.mark_line().encode(x=x, y="mean:Q"),
    )
    selected = dots.transform_filter("datum.b != 0").encode(x=x)
    counts = table("counts").encode(
        x=x,
        y=alt.Y("count:Q", scale=alt.Scale(type="sqrt")),
        color=alt.condition("datum.signal", alt.value("steelblue"), alt.value("orange")),
        detail="signal:N",
    )
    tally = alt.layer(
        counts.mark_line(interpolate="step-after"),
        counts.transform_filter(at_cursor).mark_point(filled=True),
    )
    top = alt.hconcat(
        (landmarks + lines + selected).properties(width=475, height=238),
        estimates.properties(width=317, height=238),
    )
    bottom = alt.hconcat(
        (landmarks + errors).properties(width=475, height=148),
        (landmarks + tally).properties(width=317, height=148),
    )
    return alt.vconcat(top, bottom).add_params(*params)


def _page(chart: alt.VConcatChart, tables: Tables) -> str:
    """What `chart.save` writes, but with the site's own copy of Vega as `vega.js`."""
    spec = json.dumps(chart.to_dict() | {"datasets": tables}, separators=(",", ":"))
    return (
        '<!doctype html><meta charset="utf-8"><script src="vega.js"></script><div id="vis"></div>'
        f'<script>window.embedded = vegaEmbed("#vis", {spec});</script>'
    )
