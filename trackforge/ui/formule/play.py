"""Formule's part of play mode."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.model import Track
from trackforge.ui.formule.lineup import FormuleLineup
from trackforge.ui.formule.scene import FormuleScene
from trackforge.ui.formule.setup_form import FormuleSetupForm
from trackforge.ui.formule.speedometer import Speedometer
from trackforge.ui.formule.turn import FormuleTurnPresenter
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.game import PromptWidget, RaceSubmenu
from trackforge.ui.play.lineup import Lineup, RaceDriver
from trackforge.ui.play.prompt import TurnPresenter
from trackforge.ui.play.scene import RaceScene
from trackforge.ui.play.setup_form import SetupForm
from trackforge.ui.widgets.commands import named_keys


class FormulePlay:
    """Formule's implementation of `GamePlay`."""

    lineup_type = FormuleLineup
    has_race_sheet = False
    has_seasons = False
    has_stables = False
    has_likely_choices = False

    def setup_form(self, track: Track, lineup: Lineup) -> SetupForm:
        return FormuleSetupForm(track, lineup)

    def scene(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> RaceScene:
        return FormuleScene(analysis, drivers)

    def presenter(self, controller: RaceController, scene: RaceScene) -> TurnPresenter:
        assert isinstance(scene, FormuleScene)
        return FormuleTurnPresenter(controller, scene)

    def prompt_widgets(self) -> list[PromptWidget]:
        return [Speedometer()]

    def submenus(self, parent: QWidget) -> list[RaceSubmenu]:
        return []

    def turn_shortcuts(self) -> list[tuple[str, str]]:
        return [
            (_("Change speed in Formule"), named_keys("Up", "Down")),
            (_("Change path in Formule"), named_keys("Left", "Right")),
        ]
