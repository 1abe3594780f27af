"""The table of each game's part of the window."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.ui.formule.game import FormuleUi
from trackforge.ui.game import GameUi
from trackforge.ui.gp.game import GpUi

GAME_UIS: Mapping[Game, GameUi] = {Game.FORMULE: FormuleUi(), Game.GP: GpUi()}
