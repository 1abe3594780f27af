"""The typical value of each metric, and the mark past which a circuit is warned of."""

from typing import NamedTuple

from trackforge.playtest.metrics import Metric


class RaceSize(NamedTuple):
    """The three numbers on which a race's typical figures depend."""

    cars: int
    laps: int
    lap_length: int


class Norm(NamedTuple):
    """One metric's typical value and its mark, for one size of race."""

    typical: float
    mark: float
    """A figure surely past this is warned of."""

    @property
    def comfortable(self) -> float:
        """Praise needs a figure surely short of this, which leaves a gap before the mark."""
        return (self.typical + self.mark) / 2


Norms = dict[Metric, Norm]
