"""With our shortcuts, Altair makes and refuses the same charts as without."""

import random

import altair as alt
import pytest
from jsonschema import ValidationError

from lassobook.exhibit.shortcuts import shortcuts


def dots():
    base = alt.Chart(alt.NamedData("rows")).mark_point()
    return base.encode(alt.X("x:Q").title("X").scale(zero=False), y="y:Q", tooltip=["x:Q"])


def chosen():
    pick = alt.selection_point("pick", fields=["x"])
    paint = alt.when(pick).then(alt.value("red")).otherwise(alt.value("grey"))
    return dots().encode(color=paint).add_params(pick).transform_filter(alt.datum.x > 1)


def shared():
    base = dots()
    changed = base.encode(y="z:Q").properties(width=40)
    changed.encoding.x["title"] = "Only here"
    return base | changed


def nested():
    inner = dots().properties(width=40) + chosen().mark_line()
    outer = alt.layer(alt.layer(inner, dots().mark_rule()), dots().mark_tick())
    changed = outer.copy()
    changed.layer[0].layer[0].layer[0].encoding.x["title"] = "Only here"
    return (outer & changed) | inner


def is_valid(chart, spec):
    try:
        chart.validate(spec)
    except ValidationError:
        return False
    return True


CHARTS = [
    lambda: dots().encode(
        shape={"condition": {"test": "true", "value": "cross"}, "value": "circle"}
    ),
    shared,
    nested,
    lambda: alt.layer(chosen() + dots(), dots().mark_line() + dots().mark_rule()),
    lambda: (dots() + dots().mark_line()).add_params(alt.selection_interval("brush")),
    lambda: (chosen() + dots()) | (dots() & dots()),
    lambda: chosen().facet("x:N").properties(title="Each"),
    lambda: dots().encode(y=alt.Y(alt.repeat(), type="quantitative")).repeat(["a", "b"]),
]


@pytest.mark.parametrize("draw", CHARTS)
def test_a_chart_is_the_same(draw):
    with shortcuts():
        spec = (chart := draw()).to_dict(validate=False)
    assert spec == draw().to_dict()
    with shortcuts():
        assert is_valid(chart, spec)


def places(node):
    for key in list(node if isinstance(node, dict) else range(len(node))):
        yield node, key
        yield from places(node[key]) if isinstance(node[key], dict | list) else ()


def test_the_same_faults_are_found():
    rng, verdicts = random.Random(0), []
    for chart in [chosen(), chosen() + dots()] * 15:
        spec = chart.to_dict(validate=False)
        holder, key = rng.choice(list(places(spec)))
        holder[key] = rng.choice([-1, "word", None, True, [], {}, {"expr": "1"}])
        verdicts.append(is_valid(chart, spec))
        with shortcuts():
            assert is_valid(chart, spec) == verdicts[-1], spec
    assert 2 < sum(verdicts) < 28
