import numpy as np
import pytest

from lassobook.codec.reading import Reading
from lassobook.codec.shards import (
    SHARD_BYTES,
    join_state,
    pack_block,
    pack_shards,
    unpack_block,
    unpack_shard,
)
from lassobook.codec.writing import Writer, encode
from lassobook.errors import BadState
from lassobook.lab import Cursor, Rounded, State, Table, Track

LOG = Cursor("log_x", "", -3, 1, default=0, exp="x")
PLAIN = Cursor("x", "", 0, 2, default=0, step=0.02)


def read(cursor=LOG, **fields):
    return Reading(encode(State(fields), cursor), cursor)


def along(reading, table, column):
    return np.array([reading.column(table, column, at) for at in reading.cursor.values])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("cursor", [LOG, PLAIN])
def test_a_linear_track_keeps_its_error_and_its_zeros_at_every_step(seed, cursor):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.exponential(size=rng.integers(1, 60)))
    y = rng.normal(size=(len(x), 4)).cumsum(axis=0) * rng.choice([0.01, 1, 100])
    y[rng.random(y.shape) < 0.4] = 0
    error, way = rng.choice([1e-5, 0.004, 0.3]), rng.choice([1, -1])
    got = along(read(cursor, t=Table(y=Track.linear(x[::way], y[::way], error=error))), "t", "y")
    exact = np.column_stack([np.interp(cursor.points, x, series) for series in y.T])
    assert np.abs(got - exact).max() <= error
    assert np.abs(got[exact == 0]).max(initial=0) < 1e-12


@pytest.mark.parametrize("seed", range(12))
def test_a_step_track_is_exact_even_when_steps_crowd_together(seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.exponential(0.5, size=300))
    y = rng.integers(-3, 10**6, size=(301, 3))
    way = rng.choice([1, -1])
    got = along(read(t=Table(y=Track.steps(x[::way], y[::way]))), "t", "y")
    assert got.tolist() == [y[(x <= point).sum()].tolist() for point in LOG.points]


@pytest.mark.parametrize("decimals", [0, 2, 4])
def test_a_sampled_track_rounds_to_the_same_digits_as_the_exact_values(decimals):
    y = 7 * np.sin(np.outer(LOG.points, [0.1, 1, 9]))
    got = along(read(t=Table(y=Track.sampled(y, decimals=decimals))), "t", "y")
    assert (got.round(decimals) == y.round(decimals)).all()


@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
def test_the_default_precision_follows_the_size_of_the_values(size):
    reading = read(y=Track.sample(lambda x: size * np.sqrt(x), LOG))
    got = [reading.values(at)["y"] for at in LOG.values]
    assert got == pytest.approx(size * np.sqrt(LOG.points), abs=2e-6 * size, rel=0)


def test_a_straight_track_takes_a_few_bytes():
    assert len(encode(State(y=Track.sample(lambda x: 3 * x, LOG, decimals=2)), LOG)) < 300


def test_steps_may_be_words_or_booleans():
    reading = read(
        word=Track.steps([0.5, 1.5], ["low", "mid", "high"]), on=Track.steps([1], [False, True])
    )
    assert [reading.values(at)["word"] for at in (-1, 0, 1)] == ["low", "mid", "high"]
    assert reading.values(-0.01)["on"] is False
    assert reading.values(0)["on"] is True


def test_values_and_plain_columns_come_back_as_they_were():
    table = Table(a=["x\n", None], b=np.array([1e-300, np.pi]), c=Rounded([1.234, -5.678], 2))
    reading = read(None, none=None, big=np.int64(2**40), third=1 / 3, t=table, empty=Table(a=[]))
    assert reading.values() == {"none": None, "big": 2**40, "third": 1 / 3}
    assert reading.rows("t") == [
        {"a": "x\n", "b": 1e-300, "c": 1.23},
        {"a": None, "b": np.pi, "c": -5.68},
    ]
    assert reading.rows("empty") == []


@pytest.mark.parametrize("error", [None, 0])
def test_a_straight_piece_is_drawn_as_a_curve_of_few_points_on_a_log_axis(error):
    rows = read(y=Track.linear([0, 3], [0, 3], error=error)).curves("y")
    drawn = np.interp(LOG.values, [r["log_x"] for r in rows], [r["y"] for r in rows])
    assert np.abs(drawn - LOG.points).max() < 0.005
    assert len(rows) < 60


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        (float("nan"), "use None"),
        (np.float32("inf"), "use None"),
        (Table(a=[1.0, float("nan")]), 'column "a".*None'),
        (Table(a=np.array([np.inf])), 'column "a".*None'),
        (Table(a=Rounded([np.nan], 2)), 'column "a".*None'),
        (Track.sample(lambda x: np.nan, LOG), "holds nan"),
        (Track.linear([0, 1], [0, np.nan]), "holds nan"),
        (Table(a=[1], b=[1, 2]), "different lengths"),
        (Table(a=3), "single value"),
        (np.zeros(3), "belongs in a Table"),
        (Track.linear([0, 1], np.zeros((2, 2))), "belongs in a Table"),
        (Track.linear([0, 2, 1], [0, 0, 0]), "out of order"),
        (Track.steps([1], [1]), "needs 2 values"),
        (Table(a=Track.sampled(np.zeros((3, 401)))), "transposed.*401 rows"),
        (Table(a=Track.sampled(np.zeros((3, 2)), at=[1, 2])), "transposed"),
        (Table(a=Track.linear([0, 1], np.zeros((3, 2)))), "transposed"),
        (Table(a=Track.steps([1], np.zeros((3, 2), int))), "transposed"),
        (Track.sampled(np.zeros((1, 401))), "transposed"),
        (Table(a=np.zeros((1, 3))), "transposed"),
        (Track.sampled([1, 2], at=[-3, 1]), "logarithms"),
        (Track.sampled([1, 2], at=[10, 20]), "never reaches"),
        (Track.sampled([1, 2], at=[1, np.nan]), "not numbers"),
        (Track.steps([1], [0.5, 1.5]), "integers"),
        (Track.linear([0, 1], [0, 1], error=-1), "negative"),
        (Table(a=Rounded(np.ma.masked_less([1, 2], 2), 0)), "masked"),
        (Table(a=Rounded(np.array(["2024"], "M8[ns]"), 0)), "no plain number"),
        (np.timedelta64(3, "ns"), "no plain number"),
    ],
)
def test_what_cannot_be_published_is_named(field, cause):
    with pytest.raises(BadState, match=f'"bad".*{cause}'):
        read(bad=field)


def test_the_advice_for_a_gap_in_a_data_frame_works():
    import pandas as pd

    frame = pd.DataFrame({"a": [1.5, None]})
    with pytest.raises(BadState, match=r"np\.ma\.masked_invalid\(column\)"):
        read(rows=frame)
    mended = read(rows=Table(a=np.ma.masked_invalid(frame["a"])))
    assert list(mended.column("rows", "a", 0)) == [1.5, None]


def test_a_track_needs_a_cursor():
    with pytest.raises(BadState, match="no cursor"):
        read(None, y=Track.linear([0], [0]))


def test_shards_stay_small_and_give_their_states_back():
    rng = np.random.default_rng(0)
    blocks = [
        [join_state(b"{}", [*map(rng.bytes, rng.integers(999, size=3))]) for _ in range(20)]
        for _ in range(12)
    ]
    shards = [shard for shard, _ in pack_shards(map(pack_block, blocks))]
    assert 1 < len(shards) < len(blocks)
    assert max(map(len, shards)) < SHARD_BYTES + 100
    assert [unpack_block(block) for shard in shards for block in unpack_shard(shard)] == blocks
    with pytest.raises(ValueError, match="incomplete"):
        unpack_shard(shards[0][:-9])


def test_a_state_is_written_alike_whatever_came_before_it():
    values, writer = np.array([1.0, 0.0, 2.5]), Writer(LOG, {})
    for column in [
        *(values, values, values.view(np.int64), values != 0, np.array([1, 0, 1], np.int8)),
        *(Rounded(values, 0), Rounded(values, 0), Rounded(values, 1), values, ["a", "b", None]),
    ] * 2:
        state = State(t=Table(y=column), steps=Track.steps([1], [0, 1]))
        assert writer.write(state) == encode(state, LOG)
        values[0] += column is not values
    with pytest.raises(BadState):
        writer.write(State(steps=Track.steps([1], [0, 1]), bad=np.nan))
    assert writer.write(state) == encode(state, LOG)


def test_tracks_of_any_length_follow_one_another():
    y = np.random.default_rng(1).integers(10**9, size=(len(LOG.points), 30))
    reading = read(t=Table(a=Track.sampled(y), b=Track.sampled(y / 7, decimals=2)))
    assert (along(reading, "t", "a") == y).all()
    assert (along(reading, "t", "b").round(2) == (y / 7).round(2)).all()
