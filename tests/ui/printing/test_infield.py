"""The print dialog's choice between a trimmed poster and the whole outline."""

import pytest

from tests.ui.printing.test_dialog import Printing
from trackforge.export.options import GroundShape
from trackforge.files.examples import open_track
from trackforge.track.artwork import Decoration, Lettering
from trackforge.track.edits.artwork import with_artwork
from trackforge.ui.printing.form import PrintForm
from trackforge.ui.settings import settings

pytestmark = pytest.mark.slow


def test_an_open_infield_is_filled_with_one_click(bot):
    settings().setValue("print/paper", "A4")
    printing = Printing(bot, "START S*4 L90 S*5 L90 S*5 L90 S*5 L90")
    dialog, promised = printing.dialog, printing.dialog.printout.trimming.whole_sheets
    assert f"With everything in place, the board takes {promised} sheets." in dialog.summary.text()
    assert "The title and the tables move beside the road." in dialog.summary.text()
    bot.push(dialog.whole_button)
    assert f"It takes {promised} sheets" in printing.settle()
    assert not dialog.whole_button.isVisible()


def test_only_an_undecorated_board_starts_trimmed(qtbot):
    plain = open_track("formule-keyhole")
    decorated = with_artwork(plain, decorations=(Decoration(Lettering("Club"), (0, 200), 20),))
    shapes = [PrintForm(track).options().ground for track in (plain, decorated)]
    assert shapes == [GroundShape.TRIMMED, GroundShape.OUTLINE]
