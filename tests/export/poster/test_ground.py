"""A real poster's ground, sheets and seams."""

import pytest
import shapely

from tests.export.sample_drawings import patches
from tests.track.artworks import LOGO
from trackforge.base.progress import ignore_progress
from trackforge.drawing.board import draw_board
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.scenery.site import obstacles
from trackforge.drawing.shapes import Rect
from trackforge.export.ground import GroundPlan, filled, turned
from trackforge.export.options import ExportOptions, GroundShape
from trackforge.export.poster.ground import plan_ground
from trackforge.export.poster.plan import plan_poster
from trackforge.files.examples import open_track
from trackforge.track.artwork import Background, BoardPanel, Decoration, Lettering, PanelPlace
from trackforge.track.code import track_from_codes
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow
RING = track_from_codes("formule", ["START S*4 L90 S*5 L90 S*5 L90 S*5 L90"])


def planned(track, **choices):
    options = ExportOptions(**choices)
    plan, ground, shape, trimming = plan_ground(track, options, ignore_progress)
    paper = shapely.union_all([shapely.box(*sheet.area) for sheet in plan.sheets])
    assert turned(shape, plan.angle).difference(paper).area < 1
    printed = shapely.union_all(obstacles(analyse(track), ground.roads))
    assert printed.difference(shape.buffer(3)).area < 1
    return len(plan.sheets), filled(shape).area - shape.area, trimming


@pytest.mark.parametrize(("name", "sheets"), [("formule-full-box", 11), ("gp-long-valley", 17)])
def test_an_examples_infield_is_filled_at_no_cost(name, sheets):
    count, hole, trimming = planned(open_track(name))
    assert not (trimming and trimming.opens_infield)
    assert count <= sheets
    assert hole < 10


def test_a_large_infield_is_filled_only_when_asked():
    thrifty, hole, trimming = planned(RING)
    assert thrifty <= len(plan_poster(draw_board(analyse(RING)), ExportOptions()).sheets)
    assert hole > 100_000
    count, hole, _trimming = planned(RING, ground=GroundShape.OUTLINE)
    assert (trimming.opens_infield, trimming.moves_panels) == (True, True)
    assert trimming.whole_sheets == count > thrifty
    assert hole < 10


def trackside(drawing):
    (layer,) = (each for each in drawing.layers if each.name == "trackside")
    return [item.at for item in layer.items]


@pytest.mark.parametrize(
    "artwork",
    [
        {"decorations": (Decoration(Lettering("Our club"), (400, 300), 30),)},
        {"background": Background(LOGO, scenery=True)},
        {"panels": (PanelPlace(BoardPanel.TITLE, (400, 300)),)},
    ],
)
def test_a_decorated_poster_has_everything_where_the_screen_has_it(artwork):
    track = with_artwork(RING, **artwork)
    assert planned(track)[1:] == (pytest.approx(0, abs=10), None)
    _plan, ground, shape, _trimming = plan_ground(track, ExportOptions(), ignore_progress)
    on_screen = draw_board(analyse(track), ground=Ground.RECTANGLE)
    assert shape.equals(GroundPlan(track, ExportOptions()).outline)
    assert trackside(ground.draw(shape)) == trackside(on_screen)


def test_a_decorated_poster_is_trimmed_when_asked():
    track = with_artwork(RING, background=Background(LOGO))
    count, _hole, trimming = planned(track, ground=GroundShape.TRIMMED)
    assert count == planned(RING)[0] < trimming.whole_sheets
    assert not trimming.changes_stands  # the background has none


def test_trimming_tells_of_the_stands_that_it_drops():
    track = open_track("formule-full-box")
    _plan, ground, shape, trimming = plan_ground(track, ExportOptions(), ignore_progress)
    assert set(trackside(ground.draw(ground.outline))) - set(trackside(ground.draw(shape)))
    assert "Trimming moves or leaves out some stands or garages." in trimming.summary


@pytest.mark.parametrize("name", ["formule-full-box", "gp-club-board"])
def test_a_trimmed_edge_has_no_steps_and_cuts_no_building(name):
    track = open_track(name)
    _plan, ground, shape, _trimming = plan_ground(track, ExportOptions(), ignore_progress)
    assert shape.area < 0.99 * ground.outline.area
    for radius in 12, -12:  # a right angle of either kind would lose 31 mm²
        corners = shape.symmetric_difference(shape.buffer(radius).buffer(-radius)).buffer(-0.3)
        assert corners.area < 10
    (trackside,) = (each for each in ground.draw(shape).layers if each.name == "trackside")
    standing = [item.at for item in trackside.items if item.figure.bounds.width < 100]
    assert shapely.contains(shape, shapely.points([at for at in standing if at != (0, 0)])).all()


def test_seams_move_off_a_sign_but_never_at_the_cost_of_a_sheet():
    board, options = patches(Rect(0, 0, 450, 300)), ExportOptions()

    def shows_whole(plan, sign):
        sign = turned(sign, plan.angle)
        top = [shapely.box(*s.area) for s in plan.sheets if shapely.box(*s.area).intersects(sign)][
            -1
        ]
        return top.contains(sign)

    plain = plan_poster(board, options)
    area = plain.sheets[-1].area
    sign = turned(shapely.Point(area.left, area.top).buffer(15).envelope, -plain.angle)
    sparing = plan_poster(board, options, kept_whole=[sign])
    assert (shows_whole(plain, sign), shows_whole(sparing, sign)) == (False, True)
    assert len(sparing.sheets) == len(plain.sheets)


@pytest.mark.parametrize("subject", [Lettering("Happy birthday"), LOGO])
def test_seams_move_off_the_designers_text_or_picture(subject):
    track, options = open_track("formule-full-box"), ExportOptions(ground=GroundShape.RECTANGLE)

    def shows_whole(plan, area):
        area = turned(area, plan.angle)
        sheets = [shapely.box(*sheet.area) for sheet in plan.sheets]
        return [sheet for sheet in sheets if sheet.intersects(area)][-1].contains(area)

    plain, _ground, shape, _trimming = plan_ground(track, options, ignore_progress)
    joints = [turned(shapely.Point(s.area.left, s.area.top), -plain.angle) for s in plain.sheets]
    joint = min(joints, key=shape.centroid.distance)
    own = Decoration(subject, (joint.x, joint.y), 8)
    plan = plan_ground(with_artwork(track, decorations=(own,)), options, ignore_progress).plan
    area = decoration_outline(own, track.artwork.landscape)
    assert (shows_whole(plain, area), shows_whole(plan, area)) == (False, True)
    assert len(plan.sheets) == len(plain.sheets)
