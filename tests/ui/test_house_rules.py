from dataclasses import fields, replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QSpinBox, QWidget

from trackforge.base.colours import LaneColour
from trackforge.base.formule.house_rules import FormuleRules, VergeReturn
from trackforge.base.gp.house_rules import CardRow, GpRules
from trackforge.ui.formule.house_rules import HOUSE_RULES_FORM as FORMULE_FORM
from trackforge.ui.gp.house_rules import HOUSE_RULES_FORM as GP_FORM
from trackforge.ui.house_rules.dialog import HouseRulesDialog, ask_for_house_rules

FORMS = {FormuleRules: FORMULE_FORM, GpRules: GP_FORM}
RED, WHITE, BLUE = LaneColour
OWN_FORMULE = FormuleRules(
    120, (0, 3, 5), (1, 2, 9), (1, 2, 3, 4, 5, 6), 7, (0, 1, 2) * 2, (1, 4), VergeReturn.RUNNING
)
OWN_GP = replace(
    GpRules.standard(),
    lane_card=(CardRow(1, (BLUE,)), CardRow(9, (RED,))),
    most_laps=9,
    stable_size=2,
)


class Owner:
    def __init__(self, qtbot, rules):
        self.qtbot, self.dialog = qtbot, HouseRulesDialog(None, rules, FORMS[type(rules)])
        qtbot.addWidget(self.dialog)
        with qtbot.waitActive(self.dialog):
            self.dialog.show()
            self.dialog.activateWindow()

    def __getitem__(self, name):
        return self.dialog.findChild(QWidget, name)

    def type(self, box, number):
        box.setFocus()
        box.selectAll()
        self.qtbot.keyClicks(box, f"{number}\t")

    def press(self, button):
        self.qtbot.keyClick(button, Qt.Key.Key_Space)

    def ok(self):
        buttons = self.dialog.findChild(QDialogButtonBox)
        self.press(buttons.button(QDialogButtonBox.StandardButton.Ok))
        return None if self.dialog.isVisible() else self.dialog.rules

    def problems(self):
        return [part.problem.text() for part in self.dialog.sections if part.problem.isVisible()]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [FormuleRules.standard(), GpRules.standard(), OWN_FORMULE, OWN_GP]
)
def test_every_rule_is_shown_and_comes_back_unchanged(qtbot, rules):
    owner = Owner(qtbot, rules)
    shown = {field for section in owner.dialog.sections for field in section.read()}
    assert shown == {field.name for field in fields(rules)}
    assert owner.problems() == []
    assert owner.ok() == rules


def test_typing_in_a_formule_card(qtbot):
    owner = Owner(qtbot, FormuleRules.standard())
    qtbot.keyClick(owner["top_speed"], Qt.Key.Key_Down)
    owner.type(owner["braking[8]"], 12)
    owner.type(owner["die_tyres[2]"], 3)
    owner.press(owner["off_faces[5]"])
    owner.press(owner["verge_return[running]"])
    owner.type(owner["grid_tyres[0]"], 20)
    owner["pit_tyres"].setFocus()
    owner["pit_tyres"].selectAll()
    qtbot.keyClicks(owner["pit_tyres"], "25")  # and straight to OK
    assert owner.ok() == FormuleRules(
        top_speed=360,
        speeding_up=(0, 0, 0, 1, 2, 4, 8, 16, 32),
        braking=(0, 1, 2, 3, 4, 5, 6, 7, 12),
        grid_tyres=(20, 28, 29, 29, 30, 30),
        pit_tyres=25,
        die_tyres=(1, 2, 3, 0, 0, 0),
        off_faces=(5, 6),
        verge_return=VergeReturn.RUNNING,
    )


def test_lowering_the_top_speed_and_raising_it_again_loses_nothing(qtbot):
    owner = Owner(qtbot, FormuleRules.standard())
    owner.type(owner["braking[7]"], 11)
    qtbot.keyClick(owner["top_speed"], Qt.Key.Key_Up)
    assert [owner[f"braking[{at}]"].isVisible() for at in (6, 7)] == [True, False]
    qtbot.keyClick(owner["top_speed"], Qt.Key.Key_Down)
    assert owner.ok().braking[7] == 11


def test_only_assumed_numbers_have_a_star(qtbot):
    owner = Owner(qtbot, FormuleRules.standard())
    boxes = [box for box in owner.dialog.findChildren(QSpinBox) if box.isVisible()]
    assert {box.objectName() for box in boxes if "*" in box.text()} == {
        *(f"speeding_up[{at}]" for at in (4, 5, 6)),
        *(f"braking[{at}]" for at in (1, 3, 4, 6, 7)),
    }
    club = Owner(qtbot, GpRules.standard())
    starred = ["*" in club[card].title() for card in ("lane_card", "pit_table", "training_table")]
    assert starred == [True, True, False]


def test_a_bad_combination_is_explained_and_keeps_what_was_typed(qtbot):
    owner = Owner(qtbot, GpRules.standard())
    owner.type(owner["winner_rethrows"], 2)
    owner.type(owner["least_laps"], 7)
    assert owner.problems() == ["The greatest number of laps must be from 7 to 99, not 5."]
    assert owner.ok() is None
    owner.type(owner["most_laps"], 8)
    assert owner.problems() == []
    assert owner.ok() == replace(GpRules.standard(), winner_rethrows=2, least_laps=7, most_laps=8)


def test_rows_are_added_in_any_order_and_removed(qtbot):
    owner = Owner(qtbot, GpRules.standard())
    card = owner["lane_card"]
    owner.press(card.add)
    owner.type(card.rows[3].least, 4)
    assert owner.problems() == ["Two rows begin at 4. Change or remove one of them."]
    owner.type(card.rows[3].least, 3)
    assert [row.most.text() for row in card.rows] == ["2", "6", "18", "3"]
    owner.press(card.rows[3].ticks[WHITE])
    owner.press(card.rows[1].remove)
    owner.press(card.rows[0].ticks[BLUE])
    assert owner.problems() == ["Tick at least one colour in the row that begins at 1."]
    owner.press(card.rows[0].ticks[WHITE])
    assert owner.ok().lane_card == (
        CardRow(1, (WHITE,)),
        CardRow(3, (RED, BLUE)),
        CardRow(7, (RED, WHITE, BLUE)),
    )


@pytest.mark.slow
def test_a_full_table_takes_no_more_rows_and_the_dialog_still_fits_a_small_screen(qtbot):
    owner = Owner(qtbot, GpRules.standard())
    for _press in range(20):
        owner.press(owner["lane_card"].add)
    QApplication.processEvents()
    assert owner.dialog.width() <= 1366
    assert owner.dialog.height() <= 700
    assert [row.least for row in owner.ok().lane_card] == list(range(1, 19))


def test_tab_walks_through_a_table_row_by_row(qtbot):
    card = Owner(qtbot, GpRules.standard())["pit_table"]
    card.rows[1].least.setFocus()
    for expected in [*card.rows[1].widgets[2:], card.rows[2].least, *card.rows[2].widgets[2:]]:
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        assert expected.hasFocus()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert card.add.hasFocus()


@pytest.mark.parametrize(
    ("own", "standard"), [(OWN_FORMULE, FormuleRules.standard), (OWN_GP, GpRules.standard)]
)
def test_restoring_the_standard_rules(qtbot, own, standard):
    owner = Owner(qtbot, own)
    owner.press(owner.dialog.restore)
    assert owner.ok() == standard()


@pytest.mark.parametrize(
    ("key", "answer"), [(Qt.Key.Key_Return, OWN_GP), (Qt.Key.Key_Escape, None)]
)
def test_asking(qtbot, key, answer):
    parent = QWidget()
    qtbot.addWidget(parent)
    QTimer.singleShot(0, lambda: qtbot.keyClick(QApplication.activeModalWidget(), key))
    assert ask_for_house_rules(parent, OWN_GP, GP_FORM) == answer
