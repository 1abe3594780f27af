"""The print dialog's offer to fill a poster's infield."""

import pytest

from tests.ui.printing.test_dialog import Printing
from trackforge.ui.settings import settings

pytestmark = pytest.mark.slow


def test_an_open_infield_is_filled_with_one_click(bot):
    settings().setValue("print/paper", "A4")
    printing = Printing(bot, "START S*4 L90 S*5 L90 S*5 L90 S*5 L90")
    dialog, promised = printing.dialog, printing.dialog.printout.sheets_to_fill
    assert f"With it filled, the board takes {promised} sheets." in dialog.summary.text()
    bot.push(dialog.fill_button)
    assert f"It takes {promised} sheets" in printing.settle()
    assert not dialog.fill_button.isVisible()
