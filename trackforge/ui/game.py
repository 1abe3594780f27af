"""What the window needs from a game."""

from typing import TYPE_CHECKING, Protocol

from trackforge.ui.widgets.commands import Key

if TYPE_CHECKING:
    from trackforge.ui.editor.game import GameEditor
    from trackforge.ui.play.game import GamePlay


class GameUi(Protocol):
    """One game's part of the window.

    The welcome page reads it, so the part for each other page is imported when it is asked for.
    """

    @property
    def new_track_text(self) -> str:
        """The File menu's untranslated entry for a new track."""

    @property
    def new_track_key(self) -> str | Key:
        """The shortcut of that entry."""

    @property
    def tagline(self) -> str:
        """The untranslated line that describes the game on the welcome page."""

    def editor(self) -> "GameEditor":
        """Return the game's part of the editor."""

    def play(self) -> "GamePlay":
        """Return the game's part of play mode."""
