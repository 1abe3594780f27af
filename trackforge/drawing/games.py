"""The table of each game's drawings."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.drawing.formule.game import FormuleDrawing
from trackforge.drawing.game import GameDrawing
from trackforge.drawing.gp.game import GpDrawing

GAME_DRAWINGS: Mapping[Game, GameDrawing] = {Game.FORMULE: FormuleDrawing(), Game.GP: GpDrawing()}
