"""A standard normal that is known to lie within `below` and `above` of its observed value z.

Selection can put z thousands of standard deviations from the mean, where every probability
underflows and z + above may equal z. So masses are logarithms, taken relative to the density at z,
and the limits are distances from z.
"""

from math import erf, erfc, exp, log, log1p, pi, sinh, sqrt

from .arrays import compiled, kernel

FAR = 30.0  # Beyond this erfc nears underflow, and eight terms of a series are exact.
NARROW = 1e-4  # Over less change than this in the log density, the midpoint rule is the better.


@kernel
def mills_ratio(z: float) -> float:
    """P(Z > z) / φ(z), for z ≥ 0."""
    if z < FAR:
        return sqrt(pi / 2) * exp(z * z / 2) * erfc(z / sqrt(2))
    series = 1.0
    for odd in range(15, 0, -2):
        series = 1 - odd / (z * z) * series
    return series / z


@kernel
def log_mass(z: float, width: float) -> float:
    """log of P(z < Z < z + width) / φ(z)."""
    end = z + width
    if width * (abs(z) + 1) < NARROW:
        return log(width) - width * (z / 2 + width / 8)
    if z < 0 < end:
        return log((erf(end / sqrt(2)) - erf(z / sqrt(2))) * sqrt(pi / 2)) + z * z / 2
    fall = width * abs(z + width / 2)  # of the log density, from the end nearer 0 to the other
    near, far = mills_ratio(min(abs(z), abs(end))), mills_ratio(max(abs(z), abs(end)))
    return log(near) + log1p(-exp(-fall) * far / near) + (fall if z < 0 else 0.0)


@compiled
def log_odds(z: float, below: float, above: float) -> float:
    """log of P(Z < z) / P(Z > z) within the limits. It rises with z."""
    return log_mass(-z, below) - log_mass(z, above)


@compiled
def z_with_log_odds(target: float, below: float, above: float) -> float:
    """Bisection on asinh z, which is as exact for a huge z as for a small one."""
    low, high = -64.0, 64.0
    for _ in range(60):
        middle = (low + high) / 2
        if log_odds(sinh(middle), below, above) < target:
            low = middle
        else:
            high = middle
    return sinh((low + high) / 2)
