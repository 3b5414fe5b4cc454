"""Single and layered charts. No field is given a type that the state can tell."""

import altair as alt
from shelf import lab_of

from lassobook.lab import data

trees = alt.Chart(data("trees"))


def heatmap():
    base = trees.encode(x="kind", y="year:O")
    words = base.mark_text(color="black").encode(text=alt.Text("mean(c)", format=".1f"))
    return base.mark_rect().encode(color="mean(c)") + words


def boxplot():
    return trees.mark_boxplot().encode(x="kind", y="a", color="kind")


def error_band():
    base = trees.encode(x="day", y="a")
    return base.mark_errorband(extent="stdev") + base.mark_line().encode(y="mean(a)")


def error_bars():
    return trees.mark_errorbar(ticks=True).encode(x="a", y="kind") + trees.mark_point().encode(
        x="mean(a)", y="kind"
    )


def density():
    curves = trees.transform_density("a", groupby=["kind"], steps=40)
    return curves.mark_area(opacity=0.5).encode(
        x="value", y=alt.Y("density").stack(None), color="kind"
    )


def regression():
    dots = trees.mark_circle().encode(
        x=alt.X("a", title=r"$\beta_1$"), y=alt.Y("b", title="from $5 to $10")
    )
    fits = dots.transform_regression("a", "b").mark_line()
    smooth = dots.transform_loess("a", "b").mark_line(strokeDash=[4, 2])
    return (dots + fits + smooth).properties(title=r"$\hat\beta$ against $\lambda$")


def window():
    sums = trees.transform_window(total="sum(c)", groupby=["kind"], sort=[{"field": "day"}])
    return sums.mark_line(point=True).encode(x="day", y="total", color="kind", tooltip=["total"])


def fold():
    return (
        trees.transform_fold(["a", "b"])
        .mark_line()
        .encode(x="day", y="mean(value)", strokeDash=alt.StrokeDash("key", title=r"$\theta$"))
    )


def pivot():
    wide = trees.transform_pivot("site", "c", groupby=["kind"], op="mean")
    return wide.mark_point().encode(x="north", y="south", shape="kind", color="kind")


def lookup():
    priced = trees.transform_lookup("kind", alt.LookupData(data("kinds_of"), "kind", ["price"]))
    return priced.mark_circle().encode(x="a", y="b", size="price", color="c")


def stacked_area():
    return trees.mark_area().encode(x="day", y=alt.Y("c").stack("normalize"), color="kind")


def donut():
    return trees.mark_arc(innerRadius=50).encode(theta="sum(c)", color="kind", tooltip="sum(c)")


def dual_axis():
    base = trees.encode(x="yearmonth(day):O")
    both = base.mark_bar(opacity=0.4).encode(y="count()") + base.mark_line().encode(y="mean(c)")
    return both.resolve_scale(y="independent")


def grouped_bars():
    return trees.mark_bar().encode(x="kind", xOffset="year", y="sum(c)", color="year:N")


def calculated():
    made = trees.transform_calculate(sign="datum.a > 1 ? 'high' : 'low'", twice="2 * datum.a")
    return made.mark_bar().encode(x=alt.X("twice", bin=True), y="count()", color="sign")


def dotted_names():
    import pandas as pd

    frame = pd.DataFrame({"sepal.length": [1.5, 2, 4], "width [cm]": [3, 1, 2]})
    frame["when"] = pd.date_range("2024-03-01", periods=3)
    return (
        alt.Chart(frame)
        .mark_point()
        .encode(x="sepal.length", y="width [cm]", color="when", tooltip=["sepal.length", "when"])
    )


def shapes():
    def square(x):
        ring = [[x, 0], [x, 5], [x + 4, 5], [x + 4, 0], [x, 0]]
        geometry = {"type": "Polygon", "coordinates": [ring]}
        return {"type": "Feature", "geometry": geometry, "properties": {"name": f"plot {x}"}}

    land = alt.Chart(alt.Data(values=[square(0), square(5)]))
    return land.mark_geoshape().encode(color="properties.name", tooltip="properties.name")


CHARTS = [heatmap, boxplot, error_band, error_bars, density, regression, window, fold, pivot]
CHARTS += [lookup, stacked_area, donut, dual_axis, grouped_bars, calculated, dotted_names, shapes]
lab = lab_of(*CHARTS, **{draw.__name__: {"span": 6, "height": 220} for draw in CHARTS})
