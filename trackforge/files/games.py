"""The table of each game's part in reading and writing files."""

from collections.abc import Mapping

from trackforge.base.game import Game
from trackforge.files.formule.game import FormuleFiles
from trackforge.files.game import GameFiles
from trackforge.files.gp.game import GpFiles

GAME_FILES: Mapping[Game, GameFiles] = {Game.FORMULE: FormuleFiles(), Game.GP: GpFiles()}
