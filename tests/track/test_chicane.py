import math
from dataclasses import replace

import pytest
from shapely import LineString, Polygon, box

from tests.track.circuits import SHORT_WAY, code, formule, found, gp, way
from trackforge.assist.constraints import PieceSupply
from trackforge.assist.reshaping import add_chicane
from trackforge.assist.tiles import STRAIGHT
from trackforge.base.errors import InputError
from trackforge.course.formule.cells import cells_of
from trackforge.drawing.board import draw_unscaled_board
from trackforge.drawing.formule.places import FormulePlaces
from trackforge.drawing.places import place_on_road
from trackforge.drawing.primitives import lane_sides, moved, rectangle
from trackforge.drawing.shapes import Figure, Line
from trackforge.geometry.outline import SegmentShape
from trackforge.playtest.formule.course import formule_corners
from trackforge.track.edits.junctions import junction_at
from trackforge.track.edits.moving import mirror_board, reverse
from trackforge.track.edits.segment_set import use_set
from trackforge.track.edits.splicing import flip, replace_segment
from trackforge.track.faces import Piece, standard_set
from trackforge.track.formule.course import formule_course
from trackforge.track.games import analyse
from trackforge.track.gp.edits import mark_all_bends
from trackforge.track.picking import hit_at
from trackforge.track.ribbon import Ribbon, evenly_spaced

CIRCUIT = "START CL L90*2 CR S L90*2"
CHICANE = standard_set().way("CL").face


def course_of(text):
    return formule_course(analyse(formule(text)).lap)


def holds_a_car(place):
    return Polygon(place.outline).contains(
        Polygon(moved(rectangle(-10, -5, 10, 5), place.at, place.degrees))
    )


@pytest.mark.parametrize("swing", [1, -1])
def test_the_road_swings_out_and_back_without_a_kink(swing):
    ribbon = Ribbon.even(0, 32, swing)
    assert ribbon.point(1, 20) == pytest.approx((180, 20))
    assert ribbon.point(0.5) == pytest.approx((90, swing * 37.28), abs=0.01)
    for t in evenly_spaced(0, 0.9999, 41):
        for offset in -32, 0, 32:
            (x, y), (ahead_x, ahead_y) = ribbon.point(t, offset), ribbon.point(t + 1e-4, offset)
            heading = math.degrees(math.atan2(ahead_y - y, ahead_x - x))
            assert heading == pytest.approx(ribbon.degrees(t), abs=0.02)
            step = math.dist((x, y), (ahead_x, ahead_y))
            assert step == pytest.approx(ribbon.length_at(offset, t, t + 1e-4), rel=1e-3)
            assert ribbon.locate((x, y)) == pytest.approx((t, offset), abs=1e-6)


def ink(item, shape):
    """Returns an area that holds a shape. A line with flat ends does not reach beyond them."""
    if isinstance(shape, Line) and not shape.round_caps:
        return LineString(item.map(shape.points)).buffer(shape.width / 2, cap_style="flat")
    return box(*item._replace(figure=Figure((shape,))).bounds)


@pytest.mark.parametrize("lay", [formule, gp])
def test_all_that_is_drawn_of_it_stays_on_its_square(lay):
    square = box(0, -90, 180, 90).buffer(0.81)  # half the width of a line on the joint
    for token in "CL", "CR":
        layers = draw_unscaled_board(analyse(lay(token)), numbered=False).layers
        items = [item for layer in layers if layer.name != "labels" for item in layer.items]
        assert len(items) >= 2
        assert all(square.contains(ink(item, s)) for item in items for s in item.figure.shapes)


@pytest.mark.parametrize("lanes", [3, 4])
@pytest.mark.parametrize("token", ["CL", "CR"])
def test_each_lane_of_each_field_holds_a_car_and_can_be_picked(token, lanes):
    analysis = analyse(gp(token, lanes=lanes))
    assert len(analysis.lap.fields) == 5
    for field in analysis.lap.fields:
        for lane in range(lanes):
            place = place_on_road(*analysis.sections([field]), *lane_sides(lane, lanes))
            assert holds_a_car(place)
            assert hit_at(analysis, place.at)[:2] == (field, lane)


@pytest.mark.parametrize("backwards", [False, True])
def test_each_cell_holds_a_car_and_its_sign_shows_the_speed_that_is_raced(backwards):
    analysis = analyse(reverse(formule(CIRCUIT)) if backwards else formule(CIRCUIT))
    course, places = formule_course(analysis.lap), FormulePlaces(analysis)
    cells = cells_of(course)
    signs = [
        (*item.map([shape.at]), shape.text)
        for layer in draw_unscaled_board(analysis).layers
        if layer.name == "road"
        for item in layer.items
        for shape in item.figure.shapes
        if hasattr(shape, "text")
    ]
    assert len(signs) == 18
    for name, limit in zip(cells.name, cells.limit, strict=True):
        place = places.cell(name)
        assert holds_a_car(place)
        shown = [int(text) for at, text in signs if math.dist(at, place.at) < 1]
        assert shown == ([limit] if limit else [])


@pytest.mark.parametrize(("token", "outer_lane"), [("CL", 1), ("CR", 3)])
def test_no_path_avoids_the_safe_speeds_and_cars_go_off_outside_the_middle_bend(token, outer_lane):
    cells = cells_of(course_of(f"START {token} L90*2 S*2 L90*2"))
    reached = [cell for cell, stretch in enumerate(cells.stretch) if stretch == 0]
    for cell in reached:
        reached += {on for on in cells.successors[cell] if not cells.limit[on]} - set(reached)
    assert {cells.stretch[cell] for cell in reached} == {0, 1}
    verges = {verge for cell, verge in cells.verge.items() if cells.stretch[cell] == 1}
    assert [(cells.name[verge][0], cells.limit[verge]) for verge in verges] == [(outer_lane, 160)]


def test_each_chicane_is_a_corner_of_its_own():
    assert len(formule_corners(course_of("START CR*2 L90*2 CR S*2 L90*2"))) == 5
    marked = mark_all_bends(gp("START S*2 CL*2 L90*2 CR S*6 L90*2 S*2"))
    assert code(marked) == "START S*2 [CL] [CL] [L90*2] [CR] S*6 [L90*2] S*2"


@pytest.mark.slow
@pytest.mark.parametrize("lanes", [3, 4])
@pytest.mark.parametrize("other", ["S", "CL", "CR", "L90", "R90", "L60", "R60", "L90T", "R90T"])
def test_a_run_off_fits_on_the_outside_before_and_after_it(other, lanes):
    for pair in f"[CL] {other}", f"[{other}] CL":
        analysis = analyse(gp(f"S {pair} S", lanes=lanes))
        assert analysis.placements[0].covers is None
        assert not analysis.lies_inside(0)


@pytest.mark.parametrize("lay", [formule, gp])
def test_reversing_mirroring_and_flipping_give_the_other_hand(lay):
    def tokens(track):
        return " ".join(track.way(leg).token for leg in analyse(track).lap.legs[1:])

    track = lay(CIRCUIT)
    assert tokens(reverse(track)) == "R90 R90 S CL R90 R90 CR"
    assert tokens(mirror_board(track)) == "CR R90 R90 CL S R90 R90"
    assert tokens(flip(track, frozenset([2]))) == "CR L90 L90 CR S L90 L90"
    assert tokens(replace_segment(track, 6, way(track, "CL"))) == "CL L90 L90 CR CL L90 L90"
    for edited in reverse(track), mirror_board(track):
        assert tokens(lay(code(edited))) == tokens(edited)


def test_a_code_holds_its_repeats_and_safe_speeds():
    assert code(formule("start cl2 crx2 CL{speeds=40/80/80}")) == (
        "START CL*2 CR*2 CL{speeds=40/80/80}"
    )
    assert course_of("START CL{speeds=40/80/120} L90*2 S*2 L90*2").stretches[1].lanes == (
        (None, None, None, 120, None, None),
        (None, None, 80, None, None),
        (None, None, 40, None),
    )


def test_it_shares_its_square_with_no_other_road():
    for there, new in ("CL", "L90"), ("L90", "CL"), ("CL", "S"), ("S", "CL"), ("CL", "B"):
        track = formule(there)
        entry = track.segments[0].roads[0].entry
        for pose in entry, entry.ahead(6).turned(3).ahead(-6):
            assert junction_at(track, way(track, new), pose) is None


def test_the_box_lacks_it_and_the_closer_never_takes_it_for_a_straight():
    assert found(use_set(formule(CIRCUIT), standard_set())) == ["over-box"]
    faces = CHICANE, *(face for face in standard_set().faces if not face.chicane)
    pieces = Piece(("CL",), 2), *standard_set().pieces
    own = replace(standard_set(), faces=faces, pieces=pieces)
    assert found(use_set(formule(CIRCUIT), own)) == []
    assert (own.chicane(left=False).token, own.straight().token) == ("CR", "S")
    assert PieceSupply(use_set(formule("START"), own)).ways([STRAIGHT]) == [own.straight()]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"shape": SegmentShape.TRIANGLE}, "Only a square"), ({"right_token": None}, "right_token")],
)
def test_an_impossible_chicane_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        replace(CHICANE, **change)


@pytest.mark.parametrize(("left", "token"), [(True, "CL"), (False, "CR")])
def test_reshaping_puts_it_on_a_straight_as_one_corner(left, token):
    track = gp(SHORT_WAY)
    new = add_chicane(track, 11, left=left)
    assert code(new) == SHORT_WAY.replace("S*6", f"S*2 [{token}] S*3")
    assert found(new) == []
