import pytest

from tests.track.circuits import OVAL
from trackforge.track.faces import standard_set
from trackforge.ui.editor.segment_sets.face_form import FaceForm


@pytest.mark.slow
def test_chicanes_are_laid_by_key_and_from_the_palette(bot):
    bot.edit("gp", "START")
    bot.keys("G", "H")
    bot.push("piece-CL")
    assert bot.code == "START CL CR CL"


@pytest.mark.slow
def test_a_chicane_replaces_a_straight_and_has_its_own_safe_speeds(bot):
    bot.edit("formule", OVAL)
    bot.click(bot.centre(4))
    bot.keys("Shift+G", "F")
    bot.type_in("safe-speed-0", "40")
    assert bot.code == "START L90*2 CR{speeds=40/120/160} L90*2"
    assert bot.findings == []


def test_the_set_dialogs_form_keeps_every_standard_face(bot):
    form = FaceForm()
    for face in standard_set().faces:
        form.present(face)
        assert form.face() == face
