"""What a game asks of the ground beside its road."""

from typing import NamedTuple


class RoadsideStyle(NamedTuple):
    """How wide a game's road is paved, and where its pits lie."""

    shoulder: float = 2.0
    """The width of the asphalt between the lanes and each kerb. A wide one carries numbers."""
    pit_side: int = 0
    """The side of the pit boxes that the game prints itself: 1 is left, -1 right and 0 none."""
