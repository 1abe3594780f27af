"""The two games."""

from enum import StrEnum

from trackforge.base.house_rules import HouseRules, formule_rules, gp_rules


class Game(StrEnum):
    FORMULE = "formule"
    GP = "gp"

    @property
    def label(self) -> str:
        return "GP" if self is Game.GP else "Formule"

    @property
    def has_marks(self) -> bool:
        """Whether corners and the start line are marked on the road, or come with its faces."""
        return self is Game.GP

    @property
    def standard_rules(self) -> HouseRules:
        return gp_rules() if self is Game.GP else formule_rules()
