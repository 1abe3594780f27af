import pytest
from PySide6.QtTest import QTest

from tests.track.circuits import GP_OVAL
from trackforge.base.colours import LaneColour
from trackforge.base.terms import Terms
from trackforge.track.gp.analysis import as_gp

pytestmark = pytest.mark.slow

BARE_OVAL = "START S*3 L90*2 S*6 L90*2 S*2"


def field_centre(bot, number):
    analysis = bot.document.analysis
    (section,) = analysis.sections([analysis.lap.fields[number - 1]])
    return section.point((section.start + section.end) / 2, 4)


def runoff_point(bot, *place, **out):
    return as_gp(bot.document.analysis).runoffs[0].point(*place, **out)


def test_dragging_over_fields_marks_a_corner_in_the_direction_of_driving(bot):
    bot.edit("gp", BARE_OVAL)
    bot.keys("M")
    bot.drag(field_centre(bot, 23), field_centre(bot, 20), field_centre(bot, 16))
    lap = bot.document.analysis.lap
    assert [list(corner.fields) for corner in bot.track.corners] == [lap.fields[15:23]]
    bot.keys("Ctrl+Z")
    assert not bot.track.corners


def test_escape_cancels_a_corner_half_dragged(bot):
    bot.edit("gp", BARE_OVAL)
    bot.keys("M")
    bot.hold(field_centre(bot, 17), field_centre(bot, 20))
    assert bot.document.shown.track.corners
    bot.keys("Esc")
    bot.let_go(field_centre(bot, 20))
    assert not bot.document.shown.track.corners


def test_mark_all_bends(bot):
    bot.edit("gp", BARE_OVAL)
    bot.keys("Shift+M")
    assert bot.code == GP_OVAL


def test_a_corners_form(bot):
    bot.edit("gp", GP_OVAL)
    bot.click(runoff_point(bot, 1))
    bot.type_in("corner-name", "Mill bend")
    bot.type_in("brake-zone", "3")
    bot.type_in("return-lane", "2")
    bot.widget("flipped").click()
    corner = bot.track.corners[0]
    assert (corner.name, corner.brake_zone, corner.return_lane, corner.flipped) == (
        "Mill bend",
        3,
        2,
        True,
    )
    bot.keys("Esc", *["Ctrl+Z"] * 4)
    assert not bot.document.is_modified


def test_a_corner_grows_at_its_exit_and_shrinks_back(bot):
    bot.edit("gp", "START S*3 L90{corner=1-3} L90 S*6 [L90*2] S*2")
    track = bot.track
    bot.click(runoff_point(bot, 1))
    bot.type_in("corner-length", "8")
    assert bot.code == GP_OVAL
    bot.type_in("corner-length", "3")
    assert bot.track == track


def test_a_corner_grows_only_where_that_brings_no_finding(bot):
    bot.edit("gp", "START S*3 [L90] [L90] S*6 [L90*2] S*2")
    bot.click(runoff_point(bot, 1))
    findings, refusals = bot.findings, []
    bot.document.refused.connect(refusals.append)
    bot.type_in("corner-length", "5")
    assert bot.track.corners[0].fields == tuple(bot.document.analysis.lap.fields[15:20])
    bot.type_in("corner-length", "20")
    assert refusals[0].startswith("There is no room for a longer corner.")
    assert (bot.widget("corner-length").value(), bot.findings) == (5, findings)


def test_dragging_the_runoffs_handles_and_its_side(bot):
    bot.edit("gp", GP_OVAL)
    bot.click(runoff_point(bot, 1))
    x, y = runoff_point(bot, 6, 0)
    assert runoff_point(bot, 6, 0.5)[0] > x  # The chevrons point to the right.
    bot.drag((x, y), (x + 48 / bot.editor.view.zoom, y))
    assert bot.track.corners[0].return_lane == 5
    x, y = runoff_point(bot, 3, 1)
    bot.drag((x, y), (x + 22 / bot.editor.view.zoom, y))
    assert bot.track.corners[0].brake_zone == 3
    x, y = runoff_point(bot, 0)
    bot.drag((x, y), (x, y - 110))
    assert bot.track.corners[0].flipped
    bot.keys("Del")
    assert len(bot.track.corners) == 1


def test_a_flip_to_a_side_with_no_room_is_refused_with_the_reason(bot):
    bot.edit("gp", "START S*2 [L90]:30:30 S L90 S L90 S L60")
    track = bot.track
    bot.click(runoff_point(bot, 1))
    refusals = []
    bot.document.refused.connect(refusals.append)
    bot.widget("flipped").click()
    assert refusals == ["There is no room for the run-off on the other side of the road."]
    assert bot.track == track
    assert not bot.widget("flipped").isChecked()


def test_moving_the_start_line_and_taking_the_quick_fix(bot):
    bot.edit("gp", GP_OVAL)
    bot.keys("T")
    bot.click((4 * 180 - 70, 0))
    assert bot.document.analysis.lap.fields_to_first_corner == 2
    bot.push(bot.quick_fix("Move the line back"))
    assert (bot.findings, bot.document.analysis.lap.fields_to_first_corner) == ([], 13)


def test_lanes_and_fields_of_a_segment(bot):
    bot.edit("gp", GP_OVAL)
    bot.click(bot.centre(8))
    QTest.keyClicks(bot.widget("lanes"), "3")
    bot.type_in("fields", "7")
    road = bot.track.by_id[8].roads[0]
    assert (road.lanes, road.fields) == (3, 7)


def test_one_stroke_paints_every_lane_it_crosses(bot):
    bot.edit("gp", GP_OVAL)
    bot.keys("P")
    bot.widget("paint-white-blue").click()
    bot.drag((190, 24), (280, 24))
    painted = [lanes[0] for lanes in bot.track.by_id[2].roads[0].colours]
    assert painted == [(LaneColour.WHITE, LaneColour.BLUE)] * 3 + [(LaneColour.RED,)] * 2
    bot.keys("Ctrl+Z")
    assert not bot.document.is_modified


def test_the_sponsor_and_the_terms(bot):
    bot.edit("gp", GP_OVAL)
    bot.type_in("sponsor", "Sad Brewery")
    bot.type_in("laps", "4")
    assert (bot.widget("rethrows").value(), bot.code) == (7, f"{GP_OVAL} laps=4")
    bot.type_in("rethrows", "6")
    assert bot.track.route.terms == Terms("Sad Brewery", laps=4, rethrows=6)
    assert bot.findings == ["rethrows-too-few"]
