"""The small lab of benchmarks/build.py, saved by Panel with every state embedded.

Status 3 means that Panel is not installed.
"""

import sys

try:
    import altair as alt
    import numpy as np
    import pandas as pd
    import panel as pn
except ImportError:
    sys.exit(3)


def draw(n, seed):
    counts = np.random.default_rng(seed).multinomial(n, [1 / 6] * 6)
    faces = pd.DataFrame({"face": range(1, 7), "count": counts})
    return alt.Chart(faces).mark_bar().encode(x="face:O", y="count:Q")


pn.extension("vega")
n = pn.widgets.DiscreteSlider(name="Throws", options=list(range(10, 210, 10)))
seed = pn.widgets.DiscreteSlider(name="Seed", options=list(range(1, 11)))
pn.Column(n, seed, pn.bind(draw, n, seed)).save(
    "dice.html", embed=True, max_states=200, max_opts=20, progress=False
)
