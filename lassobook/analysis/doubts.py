"""Signs in the residuals that an assumption fails. Only the verdicts are published."""

import numpy as np

from .study import Study


def doubts(study: Study) -> dict[str, bool]:
    """Each asks for a departure that is both large and beyond chance."""
    (X, y, _), path, lam = study.sample, study.fit.path, study.fit.cv.lambda_min
    fitted, n = path.intercept(lam) + X @ path.coef(lam), len(y)
    residuals = y - fitted
    z = residuals / (residuals.std() or 1)
    skew, tails = (z**3).mean(), (z**4).mean() - 3
    by_response = (np.diff(y) >= 0).all() or (np.diff(y) <= 0).all()
    rows = {row.tobytes() for row in np.column_stack([study.X, y])}
    return {
        "serial": not by_response and _correlation(z[:-1], z[1:]) > max(0.2, 2.6 / n**0.5),
        # Rows of a few coarse columns are often alike by chance.
        "repeated": len(rows) < 0.9 * n and len(np.unique(y)) > len(rows) / 2,
        "uneven": abs(_correlation(abs(z), fitted)) > max(0.15, 3.3 / n**0.5),
        "not_normal": bool(skew**2 / 6 + tails**2 / 24 > max(0.1, 25 / n)),
    }


def _correlation(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0
