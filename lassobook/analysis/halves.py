"""A study's random halves, and columns of pure noise to go beside it."""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from lassobook.lab import Cursor, State, Table, Track
from lassobook.stats import standardise
from lassobook.table import distinct
from lassobook.table.kinds import is_constant

from .paths import NAMED, paths_of
from .penalties import penalty_cursor, tenths_above
from .study import FOLDS, Fit, Sample, Study


class Halves:
    """`count` halves, with each number of columns in `noise`. Half 0 is the whole study."""

    def __init__(
        self,
        study: Study,
        count: int = 20,
        noise: Sequence[int] = (0, 20),
        cursor: Cursor | None = None,
    ) -> None:
        self.study, self.count, self.noise = study, count, noise
        self.cursor, self.real = cursor or _wider_cursor(study), len(study.names)
        self.fit = cache(self._fit)
        self.times_selected = cache(self._times_selected)

    def sample(self, noise: int, half: int) -> Sample:
        """A row has the same noise in every half, as with a useless measurement really taken."""
        X, y, folds = self.study.X, self.study.y, self.study.folds
        X = np.hstack([X, np.random.default_rng([0, 1]).standard_normal((noise, len(y))).T])
        if half:
            rows = self._rows(half)
            X[:, self.sits_out(half).nonzero()[0]] = 0
            X, y, folds = X[rows], y[rows], np.arange(len(rows)) % FOLDS
        return Sample(standardise(X), y, folds)

    def sits_out(self, half: int) -> np.ndarray:
        """The variables that differ in one row at most. A coefficient would be its residual."""
        return np.array([is_constant(column) for column in self.study.X[self._rows(half)].T])

    def _rows(self, half: int) -> np.ndarray:
        n = len(self.study.y)
        return np.random.default_rng([half, 2]).permutation(n)[: n // 2]

    def names(self, noise: int) -> list[str]:
        return distinct(self.study.names + [f"noise {j}" for j in range(1, noise + 1)])

    @property
    def leading(self) -> list[int]:
        """The variables that the charts name, in the whole study's order of entry."""
        return self.fit(0, 0).order[:NAMED]

    def shown(self, noise: int) -> list[int]:
        return [*sorted(self.leading), *range(self.real, self.real + noise)]

    def tuned_lists(self, noise: int) -> np.ndarray:
        """For each half, the mask of the variables that its own λ_min keeps."""
        return np.array([self.fit(noise, half).kept for half in range(1, self.count + 1)])

    def _fit(self, noise: int, half: int) -> Fit:
        return Fit.of(self.sample(noise, half), self.cursor)

    def _times_selected(self, noise: int) -> np.ndarray:
        """In how many halves each variable is selected, at each step of the slider."""
        paths = (self.fit(noise, half).path for half in range(1, self.count + 1))
        return np.asarray(sum(path.coef(self.cursor.points) != 0 for path in paths))

    def state(self, noise: int, half: int) -> State:
        fit, names, shown = self.fit(noise, half), self.names(noise), self.shown(noise)
        selected, real = fit.path.coef(self.cursor.points) != 0, np.array(shown) < self.real
        # The charts give each named variable a row. Noise shares the last.
        leading = self.leading
        rows = {j: leading.index(j) if j < self.real else len(leading) for j in shown}
        spells = [spell for spell in fit.spells if spell[0] in rows]
        table, shared = paths_of(fit, self.cursor, names, shown, real)
        return State(
            shared,
            variables=Table(
                table,
                row=list(rows.values()),
                halves=Track.sampled(self.times_selected(noise)[:, shown]),
                tuned=self.tuned_lists(noise).sum(axis=0)[shown],
            ),
            spells=Table(
                name=[names[j] for j, _, _ in spells],
                named=[j < self.real for j, _, _ in spells],
                row=[rows[j] for j, _, _ in spells],
                enters=[enters for _, enters, _ in spells],
                leaves=[leaves for _, _, leaves in spells],
            ),
            real_kept=Track.sampled(selected[:, : self.real].sum(axis=1)),
            noise_kept=Track.sampled(selected[:, self.real :].sum(axis=1)),
            rows=len(self.study.y) // (2 if half else 1),
        )


def _wider_cursor(study: Study) -> Cursor:
    """A half's path may start higher than the study's, but hardly above y's standard deviation."""
    whole = study.cursor
    high = max(whole.high, tenths_above(study.y.std()) / 10)
    return penalty_cursor(whole.low, high, round(log(study.fit.cv.lambda_1se), 1))
