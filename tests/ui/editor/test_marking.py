from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QWidget

from tests.track.circuits import GP_OVAL, OVAL
from trackforge.base.colours import Colour
from trackforge.base.terms import Terms
from trackforge.ui.house_rules.dialog import HouseRulesDialog

BARE_OVAL = "START S*3 L90*2 S*6 L90*2 S*2"


def field_centre(player, number):
    seen = player.document.survey
    (sweep,) = seen.sweeps([seen.lap.fields[number - 1]])
    return sweep.point((sweep.start + sweep.end) / 2, 4)


def runoff_point(player, *place, **out):
    return player.document.survey.runoffs[0].point(*place, **out)


def test_dragging_over_fields_marks_a_corner_in_the_direction_of_driving(player):
    player.edit("gp", BARE_OVAL)
    player.keys("M")
    player.drag(field_centre(player, 23), field_centre(player, 20), field_centre(player, 16))
    lap = player.document.survey.lap
    assert [list(corner.fields) for corner in player.track.corners] == [lap.fields[15:23]]
    player.keys("Ctrl+Z")
    assert not player.track.corners


def test_escape_cancels_a_corner_half_dragged(player):
    player.edit("gp", BARE_OVAL)
    player.keys("M")
    player.hold(field_centre(player, 17), field_centre(player, 20))
    assert player.document.shown.track.corners
    player.keys("Esc")
    player.let_go(field_centre(player, 20))
    assert not player.document.shown.track.corners


def test_mark_all_bends(player):
    player.edit("gp", BARE_OVAL)
    player.keys("Shift+M")
    assert player.code == GP_OVAL


def test_a_corners_form(player):
    player.edit("gp", GP_OVAL)
    player.click(runoff_point(player, 1))
    player.type_in("corner-name", "Mill bend")
    player.type_in("brake-zone", "3")
    player.type_in("return-lane", "2")
    player.widget("flipped").click()
    corner = player.track.corners[0]
    assert (corner.name, corner.brake_zone, corner.return_lane, corner.flipped) == (
        "Mill bend",
        3,
        2,
        True,
    )
    player.keys("Esc", *["Ctrl+Z"] * 4)
    assert not player.document.is_modified


def test_dragging_the_runoffs_handles_and_its_side(player):
    player.edit("gp", GP_OVAL)
    player.click(runoff_point(player, 1))
    x, y = runoff_point(player, 6, 0)
    player.drag((x, y), (x - 48 / player.editor.view.zoom, y))
    assert player.track.corners[0].return_lane == 5
    x, y = runoff_point(player, 3, 1)
    player.drag((x, y), (x + 22 / player.editor.view.zoom, y))
    assert player.track.corners[0].brake_zone == 3
    x, y = runoff_point(player, 0)
    player.drag((x, y), (x, y - 110))
    assert player.track.corners[0].flipped
    player.keys("Del")
    assert len(player.track.corners) == 1


def test_a_flip_to_a_side_with_no_room_is_refused_with_the_reason(player):
    player.edit("gp", "START S*2 [L90]:30:30 S L90 S L90 S L60")
    track = player.track
    player.click(runoff_point(player, 1))
    refusals = []
    player.document.refused.connect(refusals.append)
    player.widget("flipped").click()
    assert refusals == ["There is no room for the run-off on the other side of the road."]
    assert player.track == track
    assert not player.widget("flipped").isChecked()


def test_moving_the_start_line_and_taking_the_cure(player):
    player.edit("gp", GP_OVAL)
    player.keys("T")
    player.click((4 * 180 - 70, 0))
    assert player.document.survey.lap.fields_to_first_corner == 2
    player.push(player.cure("Move the line back"))
    assert (player.findings, player.document.survey.lap.fields_to_first_corner) == ([], 13)


def test_lanes_and_fields_of_a_segment(player):
    player.edit("gp", GP_OVAL)
    player.click(player.centre(8))
    QTest.keyClicks(player.widget("lanes"), "3")
    player.type_in("fields", "7")
    road = player.track.by_id[8].roads[0]
    assert (road.lanes, road.fields) == (3, 7)


def test_one_stroke_paints_every_lane_it_crosses(player):
    player.edit("gp", GP_OVAL)
    player.keys("P")
    player.widget("paint-white-blue").click()
    player.drag((190, 24), (280, 24))
    painted = [lanes[0] for lanes in player.track.by_id[2].roads[0].colours]
    assert painted == [(Colour.WHITE, Colour.BLUE)] * 3 + [(Colour.RED,)] * 2
    player.keys("Ctrl+Z")
    assert not player.document.is_modified


def test_the_sponsor_and_the_terms(player):
    player.edit("gp", GP_OVAL)
    player.type_in("sponsor", "Sad Brewery")
    player.type_in("laps", "4")
    assert (player.widget("rethrows").value(), player.code) == (7, f"{GP_OVAL} laps=4")
    player.type_in("rethrows", "6")
    assert player.track.route.terms == Terms("Sad Brewery", laps=4, rethrows=6)
    assert player.findings == ["rethrows-too-few"]


def test_a_formule_bends_safe_speeds(player):
    player.edit("formule", OVAL)
    player.click(player.centre(2))
    player.type_in("safe-speed-0", "40")
    player.type_in("safe-speed-2", "130")
    assert "multiple of 40" in player.editor.hints.text.text()
    assert player.track.by_id[2].roads[0].safe_speeds == (40, 120, 160)
    assert player.widget("safe-speed-2").value() == 160


def is_shown(player, name):
    return player.window.findChild(QWidget, name).isVisible()


def safe_speeds(player):
    return [segment.roads[0].safe_speeds for segment in player.track.segments]


def test_a_formule_corners_safe_speeds_are_set_in_one_undo_step(player):
    player.edit("formule", "START L60 L90 R90 S L90")
    before = safe_speeds(player)
    player.click(player.centre(2))
    assert player.widget("whole-corner").text() == "The whole corner (2 bends)"
    assert player.widget("safe-speed-0").text() == "80 – 120 km/h"
    player.type_in("safe-speed-0", "40")
    assert safe_speeds(player) == [None, (40, 160, 200), (40, 120, 160), *before[3:]]
    assert player.widget("safe-speed-0").text() == "40 km/h"
    player.document.undo()
    assert safe_speeds(player) == before


def test_bends_that_differ_are_made_alike(player):
    player.edit("formule", "START L60 L90 S")
    player.document.select([2, 3])
    assert not is_shown(player, "whole-corner")
    player.push("lowest-speeds")
    assert safe_speeds(player)[1:3] == [(80, 120, 160)] * 2
    assert not is_shown(player, "lowest-speeds")


def test_typing_the_lowest_of_a_range_sets_it_but_passing_through_the_box_does_not(player):
    player.edit("formule", "START L60 L90 S")
    player.click(player.centre(2))
    player.widget("safe-speed-0").setFocus()
    player.keys("Tab")
    assert not player.document.undo_label
    player.type_in("safe-speed-0", "80")
    assert safe_speeds(player)[1:3] == [(80, 160, 200), (80, 120, 160)]


def test_one_bend_of_a_corner_is_set_alone(player):
    player.edit("formule", OVAL)
    player.click(player.centre(3))
    player.widget("whole-corner").click()
    player.type_in("safe-speed-2", "200")
    assert safe_speeds(player)[1:3] == [(80, 120, 160), (80, 120, 200)]


def test_a_corner_goes_on_past_the_first_segment_of_a_lap_with_no_start(player):
    player.edit("formule", "L90 S L90*2 S L90")
    player.click(player.centre(1))
    player.type_in("safe-speed-0", "40")
    assert [speeds and speeds[0] for speeds in safe_speeds(player)] == [40, None, 80, 80, None, 40]


@pytest.mark.parametrize("selection", [[1], [2, 4], [3, 5]])
def test_only_a_selection_within_one_corner_has_safe_speeds(player, selection):
    player.edit("formule", OVAL)
    player.document.select(selection)
    assert not is_shown(player, "safe-speed-0")


def test_the_edge_length_as_typed_and_a_bad_one(player):
    player.edit("formule", OVAL)
    before = player.track
    player.type_in("edge", "13,5 cm")
    player.type_in("edge", "huge")
    assert "not a length" in player.editor.hints.text.text()
    assert player.track == replace(before, edge_mm=135)
    assert player.editor.status.measures.text().endswith("40 × 27 cm")


def test_house_rules_are_one_undo_step(player):
    def lower_the_top_speed(dialog):
        dialog.findChild(QComboBox, "top_speed").setCurrentIndex(6)
        dialog.accept()

    player.edit("formule", OVAL)
    with player.answering((HouseRulesDialog, lower_the_top_speed)):
        player.editor.commands["house-rules"].trigger()
    assert player.track.house_rules.top_speed == 280
    player.keys("Ctrl+Z")
    assert not player.document.is_modified
