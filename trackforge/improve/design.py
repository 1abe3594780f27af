"""A legal track together with the race that it gives."""

from dataclasses import dataclass
from typing import NamedTuple

from trackforge.base.wording import corner_mention
from trackforge.engine.race import Setup
from trackforge.playtest.games import lap_length
from trackforge.track.games import analyse
from trackforge.track.lap import Lap
from trackforge.track.model import Track


class DesignCorner(NamedTuple):
    """A corner of the lap, with its place on the board and its exact difficulty."""

    number: int
    """The number that a playtest gives it."""
    name: str
    segments: tuple[int, ...]
    risk: float
    """From the exact odds. Risks compare only within one game."""

    @property
    def mention(self) -> str:
        return corner_mention(self.number, self.name)


@dataclass(frozen=True, eq=False)
class Design:
    """A legal track, with the setup and the corners of the race on its chosen route."""

    track: Track
    setup: Setup
    corners: tuple[DesignCorner, ...]

    @property
    def lap(self) -> Lap:
        return analyse(self.track).lap

    @property
    def cars(self) -> int:
        return len(self.setup.entrants)

    @property
    def lap_length(self) -> int:
        return lap_length(self.setup.course)

    @property
    def distance(self) -> int:
        """The cells or fields that one car drives in the race."""
        return self.setup.laps * self.lap_length

    def corner_from(self, segment: int) -> DesignCorner:
        """Return the corner on a segment of the lap, or else the next one after it."""
        ids = [leg.segment for leg in self.lap.legs]
        onward = ids[ids.index(segment) :] + ids
        return next(corner for at in onward for corner in self.corners if at in corner.segments)

    def counterpart(self, corner: DesignCorner) -> DesignCorner | None:
        """Return the corner that lies where a corner of another version of the track does."""

        def overlap(own: DesignCorner) -> float:
            ours, theirs = set(own.segments), set(corner.segments)
            return len(ours & theirs) / len(ours | theirs)

        return max(filter(overlap, self.corners), key=overlap, default=None)
