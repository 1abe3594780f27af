"""The base type of each game's house rules. The standard values are in `resources/rules/`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self, cast

from trackforge.base.game import Game
from trackforge.base.schema import parse, read_resource

DIE_FACES = 6


@dataclass(frozen=True)
class HouseRules(ABC):
    """The numbers of a game that owners may change. Each game has a subclass."""

    game: ClassVar[Game]

    @classmethod
    def standard(cls) -> Self:
        """Return the rules as the rulebook gives them, or as they are assumed where it does not."""
        return cast(Self, _standard(cls))

    @property
    @abstractmethod
    def max_cars(self) -> int:
        """The number of places on the grid."""

    @property
    @abstractmethod
    def lap_range(self) -> tuple[int, int]:
        """The least and the greatest number of laps of a race."""


def is_assumed(rules: HouseRules, field: str, index: int | None = None) -> bool:
    """Tell whether the rulebook fails to give this field, or this entry of a table."""
    assumed = _rules_file(rules.game)["assumed"]
    return field in assumed or f"{field}[{index}]" in assumed


@cache
def _standard(rules_type: type[HouseRules]) -> HouseRules:
    return parse(rules_type, _rules_file(rules_type.game)["rules"])


@cache
def _rules_file(game: Game) -> dict[str, Any]:
    return read_resource("rules", f"{game}.toml")
