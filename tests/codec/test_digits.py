"""Whatever a state stores, it prints as the exact value does."""

from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context
from math import comb

import numpy as np
import pandas as pd
import pytest

from lassobook.codec.corridor import decade_of
from lassobook.codec.reading import Reading
from lassobook.codec.writing import Writer, encode
from lassobook.errors import BadState
from lassobook.formats import precision, show
from lassobook.lab import Cursor, Rounded, State, Table, Track

LOG = Cursor("log_x", "", -3, 1, default=0, step=0.02, exp="x")
PLAIN = Cursor("x", "", 0, 2, default=0, step=0.01)
SPECS = ["", "d", ".1f", ".2f", ".2f!", ".4f", ".0%", ".1g", ".3g", ".2e", ".9g", ".14f"]


def formats(*specs):
    return {"t.y": frozenset(map(precision, specs))}


def stored(column, *specs, cursor=LOG):
    """Each of its rows, at every step if it is a track."""
    reading = Reading(encode(State(t=Table(y=column)), cursor, formats(*specs)), cursor)
    cells = reading.tables["t"]["y"]
    return [c.along(cursor.points).tolist() for c in cells] if isinstance(column, Track) else cells


def texts(values, spec):
    return [show(value, spec) for value in np.ravel(values).tolist()]


def some_track(rng, cursor):
    """A track, and its exact rows."""
    points, scale = cursor.points, 10.0 ** rng.integers(-6, 8)
    loose = rng.choice([None, scale / 10, scale / 1000])
    match rng.integers(4):
        case 0:
            x = np.sort(rng.uniform(points[0], points[-1], rng.integers(2, 30)))
            y = scale * rng.normal(size=(len(x), 2)) * (rng.random((len(x), 2)) < 0.7)
            return Track.linear(x, y, error=loose), [np.interp(points, x, row) for row in y.T]
        case 1:
            y = scale * np.sin(rng.uniform(1, 9) * points)
        case 2:  # Over many powers of ten, and down to nothing.
            y = -scale * np.exp(-rng.choice([10, 90, 500]) * points)
        case _:  # Ties and powers of ten, with their nearest neighbours.
            y = rng.choice([5, 15, 95, 100, 285, 995, 1000, 2675, 9995], len(points)) / 1000
            y = np.nextafter(y, y + rng.integers(-1, 2, len(y))) * rng.choice([-1, 1], len(y))
    return Track.sampled(y, decimals=rng.choice([None, 0, 2, 5])), [y]


@pytest.mark.parametrize("cursor", [LOG, PLAIN], ids=["log", "plain"])
def test_a_track_prints_as_its_exact_values_in_each_of_its_formats_at_every_step(cursor):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        track, exact = some_track(rng, cursor)
        specs = rng.choice(SPECS, rng.integers(1, 4)).tolist()
        got = stored(track, *specs, cursor=cursor)
        for spec in specs:
            assert texts(got, spec) == texts(exact, spec), (seed, spec)
        assert np.abs(np.subtract(got, exact)).max() <= (track.error or np.inf), seed


def test_a_small_value_keeps_its_digits_beside_a_large_one():
    exact = np.exp(30 * PLAIN.points - 20.04)
    (got,) = stored(Track.sampled(exact), cursor=PLAIN)
    six = Context(6, ROUND_HALF_UP).create_decimal_from_float
    assert [six(value) for value in got[:100]] == [six(value) for value in exact[:100]]
    assert show(got[0], ".3g") == "1.98e−09"


@pytest.mark.parametrize("spec", [".2f", ".2g"])
def test_a_track_that_rests_on_a_tie_takes_few_bytes(spec):
    track = Track.sampled(np.where(PLAIN.points < 1.5, 0.125, 0), decimals=2)
    assert texts(stored(track, spec, cursor=PLAIN), spec)[:150] == ["0.13"] * 150
    assert len(encode(State(t=Table(y=track)), PLAIN, formats(spec))) < 130


def test_a_loose_error_still_spares_the_bytes():
    y = np.sin(3 * PLAIN.points)
    tracks = Track.linear(PLAIN.points, y, error=0.01), Track.sampled(y)
    loose, tight = (len(encode(State(t=Table(y=t)), PLAIN, formats(".1f"))) for t in tracks)
    assert loose < tight / 3


@pytest.mark.parametrize(
    ("values", "decimals", "spec", "expected"),
    [
        ([-0.27941, 3], 2, ".4f", ["−0.2794", "3.0000"]),
        ([0.1249, 0.3], 3, ".2f", ["0.12", "0.30"]),  # Not 0.125, and then 0.13.
        ([2.675, -0.125], 2, ".2f", ["2.68", "−0.13"]),
        ([0.0001234, 50], 1, ".3g", ["0.000123", "50"]),
        ([0.0001, 0, -1e-40], 2, ".2f!", ["<0.005", "0.00", ">−0.005"]),
        ([1.2345, 1e-17], 2, "", ["1.23", "0"]),
        ([123456.497], 2, "", ["123456"]),
        ([1249, 51], -2, "", ["1200", "100"]),
        ([comb(100, 50)], 0, "d", ["100891344545564193334812497256"]),
    ],
)
def test_a_rounded_column_keeps_the_digits_that_are_printed(values, decimals, spec, expected):
    assert texts(stored(Rounded(values, decimals), spec), spec) == expected


def test_large_integers_come_back_whole():
    big = [comb(100, 50), 2**63 + 1, -1]
    assert stored(big) == big
    assert stored(np.array([2**60 + 1])) == [2**60 + 1]
    for values in (big, big[1:], [2**60 + 1, 0]):
        (got,) = stored(Track.steps([0.5, 1][: len(values) - 1], values))
        assert list(dict.fromkeys(got)) == values
    assert Reading(encode(State(n=10**5000), None), None).values() == {"n": 10**5000}


def test_a_masked_value_is_not_available():
    masked = np.ma.masked_less([1.5, 2.5], 2)
    assert stored(masked) == stored(list(masked)) == [None, 2.5]
    assert Reading(encode(State(mean=masked[:1].mean()), None), None).values() == {"mean": None}
    for values in (masked, [masked, masked], list(masked)):
        with pytest.raises(BadState, match="masked"):
            Track.linear([0, 1], values)


def test_dates_are_words():
    moments = np.array(["2024-03-01", "2024-03-01T12:30", "NaT"], "M8[ns]")
    assert stored(moments) == stored(pd.Series(moments))
    assert stored(moments) == ["2024-03-01", "2024-03-01T12:30:00", None]
    assert stored([date(2024, 3, 1), datetime(2024, 3, 1)]) == ["2024-03-01"] * 2
    assert stored(Track.steps([1], moments[:2]))[0][0] == "2024-03-01"
    with pytest.raises(BadState, match="no plain number"):
        Track.linear(moments[:2], [0, 1])


def test_only_formats_that_change_the_bytes_count():
    state = State(plain=0.1, line=Track.linear([0, 3], [0, 1]), count=Track.steps([1], [0, 1]))
    writer = Writer(LOG, {})
    before, kept = writer.write(state), writer.kept
    for name, spec, same in [
        ("plain", ".9f", 1),
        ("count", "d", 1),
        ("line", "", 1),
        ("*", ".9f", 0),
    ]:
        other = {name: frozenset({precision(spec)})}
        assert all(each.suits(other) for each in kept) == same
        assert (encode(state, LOG, other) == before) == same


def test_a_size_is_in_its_own_decade_up_to_the_last_bit():
    for power in range(-200, 201):
        ten = float(f"1e{power}")
        assert [*map(decade_of, [np.nextafter(ten, 0), ten, 3 * ten])] == [power - 1, power, power]
