"""Formule's entry in the window's table. It imports each part only when that is first used."""

from typing import TYPE_CHECKING

from trackforge.base.i18n import N_
from trackforge.ui.widgets.commands import Key

if TYPE_CHECKING:
    from trackforge.ui.editor.game import GameEditor
    from trackforge.ui.play.game import GamePlay


class FormuleUi:
    """Formule's implementation of `GameUi`."""

    new_track_text = N_("New &Formule track")
    new_track_key = Key.New
    tagline = N_("Choose your speed; mind the tyres.")

    def editor(self) -> "GameEditor":
        from trackforge.ui.formule.editor.game import FormuleEditor

        return FormuleEditor()

    def play(self) -> "GamePlay":
        from trackforge.ui.formule.play import FormulePlay

        return FormulePlay()
