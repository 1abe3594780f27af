"""The table of each game's house rules."""

from collections.abc import Mapping

from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.game import Game
from trackforge.base.gp.house_rules import GpRules
from trackforge.base.house_rules import HouseRules

GAME_RULES: Mapping[Game, type[HouseRules]] = {Game.FORMULE: FormuleRules, Game.GP: GpRules}


def standard_rules(game: Game) -> HouseRules:
    return GAME_RULES[game].standard()
