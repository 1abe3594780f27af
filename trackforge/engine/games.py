"""The table of each game's part of the engine."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.engine.formule.game import FormuleEngine
from trackforge.engine.game import GameEngine
from trackforge.engine.gp.game import GpEngine

GAME_ENGINES: Mapping[Game, GameEngine] = {Game.FORMULE: FormuleEngine(), Game.GP: GpEngine()}
