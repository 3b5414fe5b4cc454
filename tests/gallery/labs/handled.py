"""Selections, inputs and drags."""

import altair as alt
from shelf import lab_of

from lassobook.lab import Hover, curves, data

trees = alt.Chart(data("trees"))

dots = trees.mark_circle(size=60).encode(x="a", y="b")
paths = alt.Chart(curves("paths.coef")).mark_line().encode(x="t", y="coef")
here = alt.Chart(data()).mark_rule().encode(x="t")


def linked():
    brush = alt.selection_interval(encodings=["x"])
    bars = trees.transform_filter(brush).mark_bar().encode(x="count()", y="site")
    return dots.add_params(brush) | bars


def crossfilter():
    brush = alt.selection_interval(encodings=["x"])
    base = trees.mark_bar().encode(x=alt.X(alt.repeat("column"), bin=True), y="count()")
    behind = base.encode(color=alt.value("grey")).add_params(brush)
    return (behind + base.transform_filter(brush)).repeat(column=["a", "b", "c"])


def clicked():
    pick = alt.selection_point()
    bars = alt.Chart(data("paths")).mark_bar().encode(x=alt.X("name", sort=None), y="coef")
    return bars.encode(opacity=alt.condition(pick, alt.value(1), alt.value(0.2))).add_params(pick)


def thirty_names():
    pick = alt.selection_point(fields=["name"], bind="legend")
    faded = alt.when(pick).then(alt.value(1)).otherwise(alt.value(0.1))
    return paths.encode(color=alt.Color("name", sort=None), opacity=faded).add_params(pick) + here


def inputs():
    least = alt.param(value=3, bind=alt.binding_range(min=1, max=9, step=0.5, name="Least $c$: "))
    menu = alt.binding_select(options=["ash", "birch"], name="Kind")
    kind = alt.selection_point(fields=["kind"], bind=menu)
    radio = alt.binding_radio(options=[30, 200], labels=["small", "large"], name="Dots")
    size = alt.param(value=30, bind=radio)
    faint = alt.param(bind=alt.binding_checkbox(name="Faint"))
    shown = dots.transform_filter(alt.datum.c >= least).transform_filter(kind)
    marks = shown.mark_circle(size=size, opacity=alt.expr(f"{faint.name} ? 0.3 : 1"))
    return marks.add_params(least, kind, size, faint)


def zoomed():
    return (paths.encode(detail="name") + here).interactive()


def brushed():
    return paths.encode(detail="name").add_params(alt.selection_interval(encodings=["x"])) + here


def dragged_facets():
    bars = alt.Chart(data("paths")).mark_bar().encode(x="sum(coef)", y="group")
    ends = alt.Chart(data("paths")).mark_circle().encode(x=alt.datum(alt.expr("t")), y="coef")
    layers = paths.encode(detail="name") + here + ends
    return layers.facet(column="group", data=curves("paths.coef")) & bars


def point():
    now = alt.Chart(data()).mark_point()
    return now.encode(alt.X("t").scale(domain=[0, 4]), alt.Y("kinds").scale(domain=[0, 8]))


lab = lab_of(
    linked,
    crossfilter,
    clicked,
    thirty_names,
    inputs,
    zoomed,
    brushed,
    dragged_facets,
    point,
    thirty_names={"drag": True},
    zoomed={"drag": True, "span": 6},
    brushed={"drag": True, "span": 6},
    dragged_facets={
        "drag": True,
        "params": ["t"],
        "hover": Hover("paths.coef", "{name}: {coef:.2f}"),
    },
    point={"drag": ("t", "kinds")},
)
