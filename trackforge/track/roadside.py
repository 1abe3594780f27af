"""What a game asks of the ground beside its road."""

from typing import NamedTuple

_LEAST_SHOULDER = 2.0


class RoadsideStyle(NamedTuple):
    """How wide a game's road is paved, and where its pits lie."""

    kerb_offset: float = 0.0
    """How far the kerbs lie from the lanes. Asphalt fills the gap, to carry numbers."""
    pit_side: int = 0
    """The side of the pit boxes that the game prints itself: 1 is left, -1 right and 0 none."""

    @property
    def shoulder(self) -> float:
        """The width of the asphalt on each side of the lanes."""
        return max(self.kerb_offset, _LEAST_SHOULDER)
