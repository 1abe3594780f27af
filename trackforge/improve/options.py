"""What the designer wants of a search: an aim, and how much may change."""

from dataclasses import dataclass
from enum import StrEnum

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.limits import require_between

MINUTES_RANGE = 5, 1440
EFFORT_RANGE = 0.05, 20


class Aim(StrEnum):
    """What an edit must clearly do to be suggested."""

    BETTER = "better"
    """Cure the playtest's warnings and raise its score."""
    FAIRER = "fairer"
    CLOSER = "closer"
    OVERTAKING = "overtaking"
    FEWER_WRECKS = "fewer-wrecks"
    EVENING = "evening"
    """Make the race last as many minutes as the options say."""

    @classmethod
    def implied_by(cls, minutes: int | None) -> "Aim":
        """Return the aim of someone who names none, but may have asked for so many minutes."""
        return cls.BETTER if minutes is None else cls.EVENING

    @property
    def label(self) -> str:
        return {
            Aim.BETTER: _("A better race all round"),
            Aim.FAIRER: _("A fairer grid"),
            Aim.CLOSER: _("Closer finishes"),
            Aim.OVERTAKING: _("More overtaking"),
            Aim.FEWER_WRECKS: _("Fewer wrecks"),
            Aim.EVENING: _("A race of a given length"),
        }[self]


class Scope(StrEnum):
    """What may change. Each scope includes those before it."""

    PRINTED = "printed"
    MARKINGS = "markings"
    LAYOUT = "layout"

    @property
    def label(self) -> str:
        return {
            Scope.PRINTED: _("Only the terms and the route"),
            Scope.MARKINGS: _("The markings too"),
            Scope.LAYOUT: _("The layout too"),
        }[self]

    def includes(self, other: "Scope") -> bool:
        return list(Scope).index(self) >= list(Scope).index(other)


@dataclass(frozen=True, kw_only=True)
class ImproveOptions:
    """The aim and the scope of a search, and the races that it runs."""

    aim: Aim = Aim.BETTER
    scope: Scope = Scope.LAYOUT
    minutes: int | None = None
    """The length of the race that `Aim.EVENING` asks for."""
    cars: int | None = None
    """None is a full grid."""
    seed: int = 1
    effort: float = 1
    """A multiple of the usual number of races. More of them prove smaller gains."""

    def __post_init__(self) -> None:
        if (self.aim is Aim.EVENING) != (self.minutes is not None):
            raise InputError(
                _("A number of minutes goes with the aim “evening”, and only with it.")
            )
        if self.minutes is not None:
            require_between(_("The number of minutes"), self.minutes, *MINUTES_RANGE)
        require_between(_("The effort"), self.effort, *EFFORT_RANGE)
