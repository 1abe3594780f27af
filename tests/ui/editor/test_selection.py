from dataclasses import dataclass, replace

import pytest
from PySide6.QtWidgets import QWidget

from tests.track.circuits import GP_OVAL, OVAL
from trackforge.ui.editor.forms.base import EditorForm
from trackforge.ui.editor.selection import NO_SELECTION, Selection
from trackforge.ui.editor.tools.base import Gesture
from trackforge.ui.editor.tools.objects import ObjectKind
from trackforge.ui.formule.editor.game import FormuleEditor


@pytest.mark.slow
def test_a_new_kind_of_object_is_picked_painted_shown_and_deleted(bot, monkeypatch):
    painted = []

    @dataclass(frozen=True)
    class NameSelection(Selection):
        def hint(self):
            return "This is the name."

        def paint(self, painter, analysis):
            painted.append(analysis.track.name)

        def delete_label(self):
            return "Remove the name"

        def delete(self, track):
            return replace(track, name="")

        def after_edit(self, before, after):
            return self if after.name else NO_SELECTION

    def press(document, view, point, modifiers):
        if not document.track.name:
            return None
        document.select(NameSelection())
        return Gesture()

    def form(document):
        made = EditorForm(document)
        made.setObjectName("name-form")
        return made

    monkeypatch.setattr(FormuleEditor, "object_kinds", (ObjectKind(NameSelection, press, form),))
    bot.edit("formule", OVAL)
    bot.document.edit("Rename", lambda: replace(bot.track, name="Ring"))
    bot.click(bot.centre(2))
    name_form = bot.widget("name-form")
    bot.editor.view.repaint()
    assert (set(painted), bot.editor.hints.text.text()) == ({"Ring"}, "This is the name.")
    bot.keys("Del")
    assert (bot.track.name, bot.document.undo_label) == ("", "Remove the name")
    assert (bot.code, name_form.isVisible()) == (OVAL, False)
    bot.click(bot.centre(2))
    assert bot.document.selected_segments == {2}


@pytest.mark.slow
def test_the_forms_show_only_the_rows_of_the_tracks_game(bot):
    def shown():
        names = "sponsor", "lanes", "fields", "safe-speed-0"
        return [name for name in names if bot.window.findChild(QWidget, name).isVisible()]

    for game, code, bend, of_track, of_bend in 2 * [
        ("gp", GP_OVAL, 5, ["sponsor"], ["lanes", "fields"]),
        ("formule", OVAL, 2, [], ["safe-speed-0"]),
    ]:
        bot.edit(game, code)
        assert shown() == of_track
        bot.document.select_segments([bend])
        assert shown() == of_bend
