"""A test that assumes nothing of the noise: shuffle the response, and see what luck can do."""

import numpy as np

from lassobook.stats import standardise

SHUFFLES, AT_ONCE = 999, 37


def beyond_luck(X: np.ndarray, y: np.ndarray, risk: float) -> tuple[np.ndarray, np.ndarray, float]:
    """Each column's correlation with y, the mask of those that pass the bar, and that bar.

    The bar is set by the largest correlation of any column with each shuffle of y. So if y is
    unrelated to X, the chance that any column passes is at most `risk`.
    """
    X, y = standardise(X) / len(y), standardise(y[:, None])[:, 0]
    rng = np.random.default_rng([1, 7])
    batches = (rng.permuted(np.tile(y, (AT_ONCE, 1)), axis=1) for _ in range(SHUFFLES // AT_ONCE))
    luckiest = np.sort(np.concatenate([abs(batch @ X).max(axis=1) for batch in batches]))
    bar = float(luckiest[-round(risk * (SHUFFLES + 1))])
    correlations = y @ X
    return correlations, abs(correlations) > bar + 1e-9, bar  # Rounding must not break a tie.
