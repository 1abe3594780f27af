"""What is counted over many races. It is all whole numbers, so parts add up in any order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum

from trackforge.base.i18n import N_, _
from trackforge.base.style import Style


class Measure(StrEnum):
    """A figure that is counted once for each race."""

    ROUNDS = "rounds"
    MINUTES = "minutes"
    FINISHERS = "finishers"
    LEAD_CHANGES = "lead_changes"
    OVERTAKES = "overtakes"
    CLOSE_FINISHES = "close_finishes"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


class Incident(StrEnum):
    """A setback or a cost that is counted for each race, and for each of its corners."""

    OFFS = "offs"
    CRASHES = "crashes"
    COLLISIONS = "collisions"
    BLOCKS = "blocks"
    TYRES = "tyres"
    WRECKS = "wrecks"
    """Wrecks are counted in cars: one for a crash and two for a collision."""
    RETIREMENTS = "retirements"
    """Cars that reach the limit of penalty points."""

    @property
    def has_place(self) -> bool:
        """Penalty points gather over the whole race, so no corner answers for a retirement."""
        return self is not Incident.RETIREMENTS

    @property
    def label(self) -> str:
        return _(_LABELS[self])


class HeatKind(StrEnum):
    """A figure that is counted for each place on the course, to be shown as a heat map."""

    CRASHES = "crashes"
    TRAFFIC = "traffic"
    SPEED = "speed"
    OVERTAKING = "overtaking"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS: dict[str, str] = {
    "rounds": N_("Rounds"),
    "minutes": N_("Minutes at the table"),
    "finishers": N_("Finishers"),
    "lead_changes": N_("Lead changes"),
    "overtakes": N_("Overtakes"),
    "close_finishes": N_("Close finishes"),
    "offs": N_("Offs"),
    "crashes": N_("Crashes"),
    "collisions": N_("Collisions"),
    "blocks": N_("Blocks"),
    "tyres": N_("Tyres spent"),
    "wrecks": N_("Cars wrecked"),
    "retirements": N_("Cars out on penalty points"),
    "traffic": N_("Traffic"),
    "speed": N_("Speed"),
    "overtaking": N_("Overtaking"),
}

CountKey = Measure | Incident | tuple[Incident | Measure, int]
"""A count for the whole circuit, or one with its corner's number, which is 0 on the open road."""


@dataclass
class Tally:
    """The counts of any number of races, from which a report is made."""

    races: int = 0
    moves: int = 0
    sums: Counter[CountKey] = field(default_factory=Counter)
    squares: Counter[CountKey] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """Races by their number of rounds."""
    winners: Counter[int] = field(default_factory=Counter)
    """Races by the winner's grid place."""
    style_starts: Counter[Style] = field(default_factory=Counter)
    style_wins: Counter[Style] = field(default_factory=Counter)
    crashes: Counter[int] = field(default_factory=Counter)
    """This counter and those below it are keyed by place."""
    traffic: Counter[int] = field(default_factory=Counter)
    overtakes: Counter[int] = field(default_factory=Counter)
    passes: Counter[int] = field(default_factory=Counter)
    pace: Counter[int] = field(default_factory=Counter)
    """The sum of the speeds of all the passes."""

    def add_race(self, counts: Mapping[CountKey, int]) -> None:
        self.races += 1
        self.sums.update(counts)
        self.squares.update({key: count * count for key, count in counts.items()})

    def add(self, other: "Tally") -> None:
        for part in fields(self):
            setattr(self, part.name, getattr(self, part.name) + getattr(other, part.name))
