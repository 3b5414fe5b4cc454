"""The state that every chart of the gallery draws, and a lab made of a module's charts."""

import numpy as np

from lassobook.lab import Chart, Choice, Cursor, Lab, State, Table, Track

T = Cursor("t", "Time $t$", 0, 4, default=1, step=0.1)
KINDS = ["ash", "birch", "cedar", "Douglas fir", "elm", "fig", "gum"]


def compute(kinds):
    rng, i = np.random.default_rng(kinds), np.arange(12 * kinds)
    a = rng.normal(i % kinds, 1)
    days = np.datetime64("2024-03-01") + i // kinds * 7
    return State(
        trees=Table(
            kind=[KINDS[n] for n in i % kinds],
            site=np.where(i // kinds % 2, "north", "south"),
            year=2020 + i // kinds % 3,
            day=days,
            a=a,
            b=a + rng.normal(size=len(i)),
            c=rng.uniform(1, 9, len(i)),
        ),
        kinds_of=Table(kind=KINDS[:kinds], price=np.arange(kinds) + 2.125),
        paths=Table(
            name=[f"x{n + 1}" for n in range(30)],
            group=["first", "second", "third"] * 10,
            coef=Track.linear([0, 4], np.outer([1, 0], np.arange(30) - 10.0)),
        ),
    )


def lab_of(*draws, **options):
    """`options` has further arguments for the charts that it names."""
    charts = [
        Chart(draw, name := draw.__name__, "A chart.", name=name, **options.get(name, {}))
        for draw in draws
    ]
    controls = [Choice("kinds", "Kinds", [2, 4, 7], 4)]
    return Lab(title="Gallery", compute=compute, cursor=T, controls=controls, charts=charts)
