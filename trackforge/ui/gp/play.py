"""GP's part of play mode."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.model import Track
from trackforge.ui.gp.jury import JuryMenu
from trackforge.ui.gp.lineup import GpLineup
from trackforge.ui.gp.referee import RefereePresenter
from trackforge.ui.gp.repeats import RepeatList
from trackforge.ui.gp.scene import GpScene
from trackforge.ui.gp.setup_form import GpSetupForm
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
    has_likely_choices = True

    def setup_form(self, track: Track, lineup: Lineup) -> SetupForm:
        assert isinstance(lineup, GpLineup)
        return GpSetupForm(track, lineup)

    def scene(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> RaceScene:
        return GpScene(analysis, drivers)

    def presenter(self, controller: RaceController, scene: RaceScene) -> TurnPresenter:
        assert isinstance(scene, GpScene)
        return RefereePresenter(controller, scene)

    def prompt_widgets(self) -> list[PromptWidget]:
        return [RepeatList()]

    def submenus(self, parent: QWidget) -> list[RaceSubmenu]:
        return [JuryMenu(parent)]

    def turn_shortcuts(self) -> list[tuple[str, str]]:
        return [
            (_("Referee: change the last move's lane"), "A  ·  B  ·  C  ·  D"),
            (_("Referee: re-throw, or move four times the number"), "R  ·  F"),
            (_("Referee: throw 1, 2 or 3 dice"), "Q  ·  W  ·  E"),
            (_("Jury: a fallen die, a throw out of turn, a skipped throw"), "O  ·  T  ·  S"),
            (_("Jury: exclude a driver, or the stable too"), "V  ·  U"),
            (_("Jury: put a car right"), "M"),
        ]
