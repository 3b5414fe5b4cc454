"""The browser reads and prints a state exactly as Python does."""

import json
from math import comb, factorial

import numpy as np
import pytest

from lassobook.codec.reading import Reading
from lassobook.codec.shards import split_state
from lassobook.codec.writing import encode
from lassobook.exhibit.slots import as_literal
from lassobook.formats import show
from lassobook.lab import Cursor, Rounded, State, Table, Track
from lassobook.site.scripts import bundle

READ = """([shape, numbers, cursor, positions, tracks]) => {
    const streams = numbers.map(bytes => new Uint8Array(bytes));
    const state = new modules.state.State({ shape, streams }, cursor);
    return JSON.stringify({
        values: positions.map(position => state.values(position)),
        rows: positions.map(position => state.rows("table", position)),
        curves: tracks.map(track => state.curves(track).flatMap(modules.state.rowsAlong)),
    });
}"""
CURSORS = [
    Cursor("t", "t", -1, 3, default=0, step=0.05),
    Cursor("log", "log", -5, 2, default=0, step=0.02, exp="size"),
]
FORMATS = ["", "d", ".0f", ".2f", ".6f", ".1g", ".3g", ".4g", ".0%", ".1%", "row|rows"]
FORMATS += [",.0f", "+.3g", "#.3g", ".2e", ".0E", ",d", "_", ".3", ".20f"]
FORMATS += ["+06.1f", "*^9.2G", "08b", ".2f!", ".0f!", "+.1%!", ".0%!"]


@pytest.fixture
def runtime(page):
    script = bundle("slots") + bundle("state")
    page.add_script_tag(content=script.replace("modules = {}", "modules = (window.modules ??= {})"))
    return page


def random_state(rng, cursor):
    rows, knots, scale = rng.integers(1, 6), rng.integers(2, 12), 10.0 ** rng.integers(-4, 9)
    x = np.sort(rng.uniform(cursor.points[0], cursor.points[-1], knots))[:: rng.choice([1, -1])]
    y = scale * rng.standard_normal((knots, rows)) * (rng.random((knots, rows)) < 0.7)
    return State(
        number=rng.standard_normal() * scale,
        nothing=None,
        words="λ “quoted”\n",
        line=Track.linear(x, y[:, 0], error=scale / 100),
        fall=Track.sampled(np.exp(-9 * cursor.points)),
        exact=Track.linear(x, y[:, 0], error=0),
        count=Track.steps(x, rng.integers(-(2**40), 2**40, knots + 1)),
        wave=Track.sampled(np.sin(cursor.points * rng.uniform(1, 5)), decimals=3),
        table=Table(
            name=[f"x{j}" for j in range(rows)],
            rounded=Rounded(rng.standard_normal(rows) * 100, int(rng.integers(0, 5))),
            line=Track.linear(x, y),
            on=Track.steps(x, rng.random((knots + 1, rows)) < 0.5),
            verdict=Track.steps(x, rng.choice(["yes", "no", "perhaps"], (knots + 1, rows))),
        ),
    )


@pytest.mark.parametrize("cursor", CURSORS, ids=["linear", "log"])
def test_both_evaluators_give_the_same_bits(runtime, cursor):
    axis = {"name": cursor.name, "exp": cursor.exp, "values": cursor.values}
    axis["points"] = cursor.points.tolist()
    tracks = ["line", "count", "wave", "fall", "exact", "table.line", "table.on"]
    for seed in range(12):
        rng = np.random.default_rng(seed)
        encoded = encode(random_state(rng, cursor), cursor)
        reading = Reading(encoded, cursor)
        positions = [0, len(cursor.values) - 1, *rng.integers(len(cursor.values), size=30).tolist()]
        steps = [cursor.values[position] for position in positions]
        shape, streams = split_state(encoded)
        read = runtime.evaluate(
            READ, [shape.decode(), [*map(list, streams)], axis, positions, tracks]
        )
        assert json.loads(read) == {
            "values": [{name: reading.values(at)[name] for name in reading.fields} for at in steps],
            "rows": [reading.rows("table", at) for at in steps],
            "curves": [reading.curves(track) for track in tracks],
        }, seed


def test_both_print_a_value_in_the_same_way(runtime):
    rng = np.random.default_rng(0)
    numbers = (rng.standard_normal(300) * 10.0 ** rng.integers(-8, 12, 300)).tolist()
    halves = (rng.integers(-4000, 4000, 300) / rng.choice([2, 8, 200, 1000, 2000], 300)).tolist()
    edges = [0, -0.0, 1, 1.0, -1, 100, 0.9995, 999.5, -0.004, 1e-12, 2**49]
    edges += [0.435, 2.675, 99999.96, 999999.5, 9.9999e-5, 1e15 - 0.25, 2.5e25, 1e23, 5e-324, 1e300]
    values = [*numbers, *halves, *edges, None, True, False, "a word"]
    cases = [[value, spec] for value in values for spec in FORMATS]
    shown = runtime.evaluate(
        "cases => JSON.parse(cases).map(pair => modules.format.show(...pair))", json.dumps(cases)
    )
    differing = [(*c, text) for c, text in zip(cases, shown, strict=True) if text != show(*c)]
    assert differing == []


def test_both_print_every_digit_of_a_large_integer(runtime):
    cases = [[str(n), spec] for n in (10**15, comb(100, 50), -factorial(200)) for spec in FORMATS]
    shown = runtime.evaluate("c => c.map(([n, f]) => modules.format.show(BigInt(n), f))", cases)
    assert shown == [show(int(digits), spec) for digits, spec in cases]


def test_both_write_a_value_into_code_in_the_same_way(runtime):
    values = [0, 2.0, -1.37, 0.25, True, False, None, 'a "λ"\n\\']
    written = runtime.evaluate("values => values.map(modules.format.literal)", values)
    assert written == [as_literal(value) for value in values]
