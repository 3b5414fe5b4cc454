"""Refuse a grid that is too large before any real time goes into it."""

from collections.abc import Sequence
from dataclasses import replace

from lassobook.compute.work import Work
from lassobook.config import Limits
from lassobook.errors import ContentError, Problem

# The place of a Lab, the factors of its grid, and its part of some cost.
Share = tuple[Problem, str, float]


def check_count(states: Sequence[Share], limits: Limits) -> None:
    _check(states, limits.states, "has {:,.0f} states", "states")


def check_time(work: Sequence[Work], cores: int, limits: Limits) -> None:
    minutes = [(w.place, w.grid.factors(), w.seconds / cores / 60) for w in work]
    _check(minutes, limits.minutes, "would take about {:,.1f} minutes", "minutes")


def check_size(sizes: Sequence[Share], limits: Limits) -> None:
    megabytes = [(place, factors, size / 1e6) for place, factors, size in sizes]
    _check(megabytes, limits.megabytes, "would fill about {:,.1f} MB", "megabytes")


def _check(shares: Sequence[Share], limit: float, cost: str, key: str) -> None:
    if (total := sum(share for _, _, share in shares)) > limit:
        place, factors, _ = max(sorted(shares, key=lambda s: s[0].file), key=lambda s: s[2])
        message = (
            f"the book {cost.format(total)}, and the limit is {limit:,}. This lab has the largest "
            f'share: {factors or "one state"}. List fewer values, or raise "{key}" under '
            "[limits] in book.toml."
        )
        raise ContentError(replace(place, message=message))
