"""With our shortcuts, Altair makes and refuses the same charts as without."""

import random

import altair as alt
import pytest
from jsonschema import ValidationError

from lassobook.exhibit.shortcuts import shortcuts
from lassobook.exhibit.specs import styled
from tests.soaking import soak_all_but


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


def composed(rng, depth, layered=False):
    """A random tree of views, which may share data, sizes and parameters, or be used twice."""
    if not depth:
        chart = rng.choice([dots, dots, chosen])().properties(data=alt.NamedData(rng.choice("ab")))
        return chart.properties(width=40) if rng.random() < 0.3 else chart
    join = alt.layer if layered else rng.choice([alt.layer, alt.hconcat, alt.vconcat])
    views = [composed(rng, rng.randrange(depth), join is alt.layer) for _ in range(2)]
    chart = join(*views, *views[: rng.randrange(2)])
    return chart.add_params(alt.param("size", 1)) if rng.random() < 0.3 else chart.copy()


@pytest.mark.filterwarnings("ignore:Automatically deduplicated")
@pytest.mark.parametrize("seed", soak_all_but(range(6), range(60)))
def test_a_random_composition_is_the_same(seed):
    with shortcuts():
        spec = composed(random.Random(seed), 3).to_dict(validate=False)
    with alt.utils.schemapi.debug_mode(False):
        assert styled(spec) == styled(composed(random.Random(seed), 3).to_dict(validate=False))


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
