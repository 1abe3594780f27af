"""GP's entry in the window's table. It imports each part only when that is first used."""

from typing import TYPE_CHECKING

from trackforge.base.i18n import N_

if TYPE_CHECKING:
    from trackforge.ui.editor.game import GameEditor
    from trackforge.ui.play.game import GamePlay


class GpUi:
    """GP's implementation of `GameUi`."""

    new_track_text = N_("New &GP track")
    new_track_key = "Ctrl+Shift+N"
    tagline = N_("Throw the dice; stop in every corner.")

    def editor(self) -> "GameEditor":
        from trackforge.ui.gp.editor.game import GpEditor

        return GpEditor()

    def play(self) -> "GamePlay":
        from trackforge.ui.gp.play import GpPlay

        return GpPlay()
