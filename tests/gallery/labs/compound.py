"""Facets, concatenations and repeats."""

import altair as alt
from shelf import lab_of

from lassobook.lab import data

trees = alt.Chart(data("trees"))

dots = trees.mark_circle().encode(x="a", y="b")


def columns():
    return dots.encode(column="kind", tooltip=alt.Tooltip("c", format=".3f"))


def rows():
    return trees.mark_bar().encode(x="sum(c)", y="kind", row="site")


def table():
    return dots.encode(row="site", column="kind", color="year:N")


def wrapped():
    lines = trees.mark_line().encode(x="day", y="c", facet=alt.Facet("kind", columns=3))
    return lines.resolve_scale(y="independent")


def layered_facets():
    both = dots + dots.transform_regression("a", "b").mark_line()
    return (
        both.interactive()
        .facet("year")
        .properties(title="A title that is far too long for one line of a small phone")
    )


def ridgeline():
    curves = trees.transform_density("a", groupby=["kind"], extent=[-4, 10], steps=50)
    ridges = curves.mark_area(opacity=0.7).encode(
        x="value", y=alt.Y("density", axis=None, scale=alt.Scale(range=[24, -24]))
    )
    header = alt.Header(labelAngle=0, labelAlign="left")
    return ridges.properties(height=24).facet(
        row=alt.Row("kind", header=header, title=None), spacing=0, bounds="flush"
    )


def marginals():
    top = trees.mark_bar().encode(alt.X("a", bin=True, title=None), y="count()")
    side = trees.mark_bar().encode(alt.Y("b", bin=True, title=None), x="count()")
    return top.properties(height=60) & (dots | side.properties(width=60))


def matrix():
    brush = alt.selection_interval()
    cell = trees.mark_circle().encode(
        x=alt.X(alt.repeat("column")),
        y=alt.Y(alt.repeat("row")),
        color=alt.condition(brush, "kind", alt.value("grey")),
    )
    return cell.add_params(brush).repeat(row=["a", "b", "c"], column=["a", "b", "c"])


def repeated_layers():
    line = trees.mark_line().encode(
        x="day",
        y=alt.Y(alt.repeat("layer"), aggregate="mean", title="mean"),
        color=alt.datum(alt.repeat("layer")),
    )
    return line.repeat(layer=["a", "b"])


def nested():
    bars = trees.mark_bar().encode(x="count()", y="kind")
    pie = trees.mark_arc().encode(theta="count()", color="site")
    return alt.concat(bars, pie, dots, columns=3) & dots.facet(column="site")


lab = lab_of(
    columns,
    rows,
    table,
    wrapped,
    layered_facets,
    ridgeline,
    marginals,
    matrix,
    repeated_layers,
    nested,
)
