"""The entries of a GP's log."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from trackforge.base.colours import Lane
from trackforge.base.game import Game
from trackforge.course.gp.spots import Zone
from trackforge.engine.gp.actions import JuryCall, JuryFix


@dataclass(frozen=True, slots=True)
class GpPosition:
    """The place where a car stands."""

    zone: Zone
    field: int
    """From 1: after the line on the road, otherwise within the zone."""
    corner: int | None
    """From 1, off the road only."""
    colours: Lane
    lane: int
    """From 1: from the left on the road, otherwise which of the field's two places."""


class GpOutcome(StrEnum):
    """The way in which a move ended."""

    MOVED = "moved"
    CRASHED = "crashed"
    COLLIDED = "collided"
    RETIRED = "retired"
    FINISHED = "finished"


class LandingReason(StrEnum):
    """The reason why a throw ends where and as it does."""

    ROAD = "road"
    CORNER = "corner"
    BRAKE_ZONE = "brake-zone"
    RETURN_LANE = "return-lane"
    QUEUE = "queue"
    """It stops short of a full return-lane field (G16)."""
    FINISH = "finish"
    OVERSHOOT = "overshoot"
    """It runs past the brake zone (G14)."""
    COLLISION = "collision"
    PAST_FULL_FIELD = "past-full-field"
    """It meets a full field so fast that it crashes alone (G15)."""
    PENALTY = "penalty"

    @cached_property
    def outcome(self) -> GpOutcome:
        return _OUTCOMES.get(self, GpOutcome.MOVED)


_OUTCOMES = {
    LandingReason.FINISH: GpOutcome.FINISHED,
    LandingReason.OVERSHOOT: GpOutcome.CRASHED,
    LandingReason.COLLISION: GpOutcome.COLLIDED,
    LandingReason.PAST_FULL_FIELD: GpOutcome.CRASHED,
    LandingReason.PENALTY: GpOutcome.RETIRED,
}


@dataclass(slots=True, unsafe_hash=True)
class GpMove:
    """The log entry of one car's turn. It never changes, but a frozen one is slow to make."""

    game: ClassVar[Game] = Game.GP

    round: int
    car: int
    dice: tuple[int, ...]
    """The throw that stood."""
    distance: int
    """As thrown, or four times the number."""
    start: GpPosition
    end: GpPosition | None
    """None when the car is out or home."""
    penalty: int
    """Points so far."""
    pit_die: int | None
    victim: int | None
    outcome: GpOutcome
    reason: LandingReason
    steps: int
    """How many fields were really driven; `GpRace.way` lists them."""
    corner: int | None
    """The corner in whose fields or run-off the move ended, well or badly."""
    taken_back: tuple[tuple[int, ...], ...]
    pitted: bool
    laps: int


@dataclass(frozen=True, slots=True)
class JuryRuling:
    """The log entry of a jury's call, with what came of it."""

    round: int
    car: int
    call: JuryCall | JuryFix
    penalty: int
    """The car's points so far."""
    out: tuple[int, ...]
    """The cars whose race it ended."""


@dataclass(frozen=True, slots=True)
class TrainingRun:
    """The log entry of one car's training run (G7)."""

    car: int
    throws: tuple[tuple[int, ...], ...]
    distance: int
    next_dice: int
    """The dice of the fastest colour that the last throw earned."""
    repeat: bool
    """A repeat costs a fee (G8)."""


@dataclass(frozen=True, slots=True)
class Substitution:
    """The log entry of a car that starts last in place of a stablemate (G10)."""

    car: int
    replaces: int


GpEntry = GpMove | JuryRuling | TrainingRun | Substitution
