"""The table of each game's printouts."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.export.formule.game import FormuleExports
from trackforge.export.game import GameExports
from trackforge.export.gp.game import GpExports

GAME_EXPORTS: Mapping[Game, GameExports] = {Game.FORMULE: FormuleExports(), Game.GP: GpExports()}
