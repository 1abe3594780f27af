"""GP's part of play mode."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.model import Track
from trackforge.ui.gp.jury import JuryMenu
from trackforge.ui.gp.lineup import GpLineup
from trackforge.ui.gp.scene import GpScene
from trackforge.ui.gp.setup_form import GpSetupForm
from trackforge.ui.gp.turn import GpTurnPresenter
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import PromptWidget, RaceSubmenu
from trackforge.ui.play.lineup import Lineup, RaceDriver
from trackforge.ui.play.prompt import TurnPresenter
from trackforge.ui.play.scene import RaceScene
from trackforge.ui.play.setup_form import SetupForm


class GpPlay:
    """GP's implementation of `GamePlay`."""

    lineup_type = GpLineup
    has_race_sheet = True
    has_seasons = True
    has_stables = True

    def setup_form(self, track: Track, lineup: Lineup) -> SetupForm:
        assert isinstance(lineup, GpLineup)
        return GpSetupForm(track, lineup)

    def scene(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> RaceScene:
        return GpScene(analysis, drivers)

    def presenter(self, controller: RaceController, scene: RaceScene) -> TurnPresenter:
        assert isinstance(scene, GpScene)
        return GpTurnPresenter(controller, scene)

    def prompt_widgets(self) -> list[PromptWidget]:
        return []

    def submenus(self, parent: QWidget) -> list[RaceSubmenu]:
        return [JuryMenu(parent)]

    def turn_shortcuts(self) -> list[tuple[str, str]]:
        return []
