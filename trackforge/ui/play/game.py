"""What play mode needs from a game."""

from collections.abc import Mapping
from typing import Protocol

from PySide6.QtWidgets import QMenu, QWidget

from trackforge.track.analysis import TrackAnalysis
from trackforge.track.model import Track
from trackforge.ui.play.controller import RaceController
from trackforge.ui.play.lineup import Lineup, RaceDriver
from trackforge.ui.play.prompt import Prompt, TurnPresenter
from trackforge.ui.play.scene import RaceScene
from trackforge.ui.play.setup_form import SetupForm


class PromptWidget(QWidget):
    """A game's own control in the turn panel, which hides for any prompt that is not for it."""

    def show_prompt(self, prompt: Prompt) -> None:
        raise NotImplementedError


class RaceSubmenu(QMenu):
    """A game's own part of the Race menu and the toolbar, which hides in other games' races."""

    def show_race(self, controller: RaceController, presenter: TurnPresenter) -> None:
        """Follow the race on show, which may be of any game. Every change calls this."""
        raise NotImplementedError


class GamePlay(Protocol):
    """One game's part of play mode."""

    @property
    def lineup_type(self) -> type[Lineup]: ...

    @property
    def has_race_sheet(self) -> bool:
        """Whether a race sheet can be exported."""

    @property
    def has_seasons(self) -> bool:
        """Whether races are numbered, and each takes something over from the one before."""

    @property
    def has_stables(self) -> bool:
        """Whether teams have names of their own, which the results then show."""

    @property
    def has_likely_choices(self) -> bool:
        """Whether a turn's choices can be guessed, so that a referee need type only its dice."""

    def setup_form(self, track: Track, lineup: Lineup) -> SetupForm: ...

    def scene(self, analysis: TrackAnalysis, drivers: Mapping[int, RaceDriver]) -> RaceScene: ...

    def presenter(self, controller: RaceController, scene: RaceScene) -> TurnPresenter:
        """Make the presenter of a race whose scene this game has made."""

    def prompt_widgets(self) -> list[PromptWidget]:
        """Make the game's own controls for the turn panel, once for all races."""

    def submenus(self, parent: QWidget) -> list[RaceSubmenu]:
        """Make the game's own menus, once for all races."""

    def turn_shortcuts(self) -> list[tuple[str, str]]:
        """List the actions that only this game's turn has, each with its keys."""
