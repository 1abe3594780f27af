"""Figures from a sample of races, each with its 95% confidence interval."""

from math import inf, sqrt
from typing import NamedTuple

from trackforge.base.i18n import _, format_number

_Z = 1.96
_STUDENT = (_Z, 2.37, 2.82, 2.56, 3.0)
"""Student's t as a series in 1 / degrees of freedom, good to 2%."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    """Infinite for a mean over a single race."""

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(*(value * factor for value in self))

    def against(self, other: "Estimate") -> int:
        """1 if this is surely the higher, -1 if the lower, and 0 while the intervals overlap."""
        return (self.low > other.high) - (self.high < other.low)


def share_of(count: int, races: int) -> Estimate:
    """Wilson's interval, which holds for few races and for shares near 0 or 1."""
    middle, weight = count + _Z**2 / 2, races + _Z**2
    reach = _Z * sqrt(count * (races - count) / races + _Z**2 / 4)
    share = count / races
    low, high = (middle - reach) / weight, (middle + reach) / weight
    return Estimate(share, min(max(low, 0), share), max(min(high, 1), share))


def mean_of(total: int, squares: int, races: int) -> Estimate:
    """The mean of a count, from its sum over the races and the sum of its squares."""
    mean, freedom = total / races, races - 1
    if not freedom:
        return Estimate(mean, 0, inf)
    t = sum(term / freedom**power for power, term in enumerate(_STUDENT))
    reach = t * sqrt((races * squares - total**2) / freedom) / races
    # Races that all agree do not prove that no race could differ.
    reach = reach or share_of(0, races).high
    return Estimate(mean, max(mean - reach, 0), mean + reach)


def percent(share: float) -> str:
    """Something that can happen never reads as 0%, nor something that can fail as 100%."""
    if 0 < share < 0.01 or 0.99 < share < 1 - 1e-9:
        return _("{number:.1f}%").format(number=min(max(100 * share, 0.1), 99.9))
    return _("{number:.0f}%").format(number=100 * share)


def figure(value: float, like: float | None = None) -> str:
    """To two or three digits, or to as many decimals as `like` would get."""
    size = value if like is None else like
    decimals = 0 if size >= 100 else 1 if size >= 1 else 2 if size >= 0.01 or not size else 3
    return "∞" if value == inf else format_number(value, f".{decimals}f")
