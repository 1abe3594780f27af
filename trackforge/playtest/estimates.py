"""Figures from a sample of races, each with its 95% confidence interval."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

from trackforge.base.i18n import _, format_number

_Z = 1.96
_STUDENT = (_Z, 2.37, 2.82, 2.56, 3.0)
"""Student's t as a series in 1 / degrees of freedom, good to 2%."""


class Estimate(NamedTuple):
    """A mean or a share, with the ends of its 95% confidence interval."""

    mean: float
    low: float
    high: float
    """The upper end is infinite for a mean over a single race."""

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(*(value * factor for value in self))

    def against(self, other: "Estimate") -> int:
        """Return 1 if this is surely the higher, -1 if the lower, and 0 if the two overlap."""
        return (self.low > other.high) - (self.high < other.low)


def share_of(count: int, races: int, among: int = 1) -> Estimate:
    """Estimate a share by Wilson's interval, which holds for few races and near 0 or 1.

    It is widened for a share that is one `among` several, as `widened` does.
    """
    z = _z_among(among)
    middle, weight = count + z**2 / 2, races + z**2
    reach = z * sqrt(count * (races - count) / races + z**2 / 4)
    share = count / races
    low, high = (middle - reach) / weight, (middle + reach) / weight
    return Estimate(share, min(max(low, 0), share), max(min(high, 1), share))


def mean_of(total: int, squares: int, races: int) -> Estimate:
    """Estimate the mean of a count, from its sum over the races and the sum of its squares."""
    mean, freedom = total / races, races - 1
    if not freedom:
        return Estimate(mean, 0, inf)
    t = sum(term / freedom**power for power, term in enumerate(_STUDENT))
    reach = t * sqrt((races * squares - total**2) / freedom) / races
    # Races that all agree do not prove that no race could differ.
    reach = reach or share_of(0, races).high
    return Estimate(mean, max(mean - reach, 0), mean + reach)


def widened(means: Sequence[Estimate]) -> list[Estimate]:
    """Widen the intervals to hold together 95 times in 100, so that one may be singled out."""
    factor = _z_among(len(means)) / _Z
    reaches = ((mean, factor * (high - mean)) for mean, _low, high in means)
    return [Estimate(mean, max(mean - reach, 0), mean + reach) for mean, reach in reaches]


def _z_among(count: int) -> float:
    """Apply Bonferroni's correction: so many intervals share the 5% chance of missing."""
    return NormalDist().inv_cdf(1 - 0.025 / count) if count > 1 else _Z


def percent(share: float) -> str:
    """Format a share. What can happen never reads as 0%, nor what can fail as 100%."""
    if 0 < share < 0.01 or 0.99 < share < 1 - 1e-9:
        return _("{number:.1f}%").format(number=min(max(100 * share, 0.1), 99.9))
    return _("{number:.0f}%").format(number=100 * share)


def format_figure(value: float, like: float | None = None) -> str:
    """Format a number to two or three digits, or to as many decimals as `like` would get."""
    size = value if like is None else like
    decimals = 0 if size >= 100 else 1 if size >= 1 else 2 if size >= 0.01 or not size else 3
    return "∞" if value == inf else format_number(value, f".{decimals}f")
