"""A study is predictors with names, and a response. A fit is the Lasso on some of its rows."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path as File
from typing import Any, NamedTuple

import numpy as np

from lassobook.compute.calls import digest_of
from lassobook.compute.workers.sharing import shared
from lassobook.lab import Cursor
from lassobook.stats import CrossValidation, Path, cross_validate, lasso_path, standardise
from lassobook.table import Changes, Source, read_design, read_file

from .penalties import cursor_for, tried

FOLDS = 5


class Sample(NamedTuple):
    X: np.ndarray  # Standardised.
    y: np.ndarray
    folds: np.ndarray


@dataclass(frozen=True, eq=False)
class Fit:
    path: Path  # Down to the least λ that was tried.
    cv: CrossValidation

    @staticmethod
    def of(sample: Sample, cursor: Cursor) -> "Fit":
        path = lasso_path(sample.X, sample.y, until=cursor.points[0])
        return Fit(path, cross_validate(*sample, tried(cursor)))

    @cached_property
    def kept(self) -> np.ndarray:
        """The mask of the variables that λ_min keeps."""
        return self.path.coef(self.cv.lambda_min).astype(bool)

    @cached_property
    def spells(self) -> list[tuple[int, float, float]]:
        """Each stay in the model, earliest first: the variable, and where it comes and goes."""
        knots, coefs = self.path.knots, self.path.coefs
        inside = np.pad(coefs[:-1] + coefs[1:] != 0, [(1, 1), (0, 0)])
        variables, ends = np.diff(inside, axis=0).T.nonzero()
        stays = zip(variables[::2].tolist(), knots[ends[::2]], knots[ends[1::2]], strict=True)
        return sorted(stays, key=lambda stay: -stay[1])

    @cached_property
    def entered(self) -> list[int]:
        return list(dict.fromkeys(variable for variable, _, _ in self.spells))

    @cached_property
    def order(self) -> list[int]:
        """Every variable in the order of entry, and last those that never enter."""
        return list(dict.fromkeys([*self.entered, *range(self.path.coefs.shape[1])]))

    @property
    def edge(self) -> str | None:
        """The end of the range at which λ_min lies, if any."""
        ends = {self.cv.lambdas[0]: "top", self.cv.lambdas[-1]: "bottom"}
        return ends.get(self.cv.lambda_min)


@dataclass(frozen=True, eq=False)
class Study:
    X: np.ndarray  # In the table's units.
    y: np.ndarray
    names: list[str]
    response: str
    folds: np.ndarray
    changes: Changes = field(default_factory=Changes)

    @cached_property
    def sample(self) -> Sample:
        return Sample(standardise(self.X), self.y, self.folds)

    @cached_property
    def scales(self) -> np.ndarray:
        """A standardised coefficient, divided by this, is in the table's units."""
        return np.asarray(self.X.std(axis=0))

    @cached_property
    def cursor(self) -> Cursor:
        return cursor_for(*self.sample)

    @cached_property
    def fit(self) -> Fit:
        return Fit.of(self.sample, self.cursor)

    def named(self, chosen: Any) -> list[str]:
        """The names of a mask or a list of variables, in their order of entry."""
        wanted = set(np.arange(len(self.names))[chosen].tolist())
        return [self.names[j] for j in self.fit.order if j in wanted]


def read_study(file: str | File, response: str, **options: Any) -> Study:
    """`options` are those of `lassobook.table.Source`."""
    data = read_file(source := Source(File(file), response, **options))
    design = shared(digest_of((data, source)), lambda: read_design(data, source))
    return Study(**vars(design), folds=random_folds(len(design.y)))


def random_folds(n: int) -> np.ndarray:
    """At random, since a table's rows may come in a pattern."""
    return np.random.default_rng([0, 5]).permutation(n) % FOLDS
