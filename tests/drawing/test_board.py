"""The boards are measured as pixels and read as text, the way a player meets them."""

from collections import Counter
from dataclasses import replace

import pytest
import shapely
from PIL import Image

from tests.track.circuits import EIGHT, GP_OVAL, OVAL, SKETCH, formule, gp
from trackforge.base.colours import LaneColour
from trackforge.base.i18n import using_language
from trackforge.base.languages import Language
from trackforge.drawing.board import draw_board
from trackforge.drawing.gp.start import draw_grid, draw_start_line
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Circle, Polygon, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import INK_SAVING
from trackforge.export.formats.png import render_png
from trackforge.export.page import Page
from trackforge.files.examples import example_paths, open_track
from trackforge.track.formule.edits import set_safe_speeds
from trackforge.track.games import analyse
from trackforge.track.gp.edits import move_start_line, paint
from trackforge.track.marks import Field, Leg, RoadId, StartLine


def shapes(track, kind, layer=None):
    """Each shape of this kind, with the item that places it."""
    return [
        (item, shape)
        for name, items in draw_board(analyse(track)).layers
        for item in items
        for shape in item.figure.shapes
        if isinstance(shape, kind) and layer in (None, name)
    ]


def words(track, layer=None):
    return Counter(text.text for _item, text in shapes(track, Text, layer))


def printed(track, folder):
    """The colour at a point of the printed board, by its millimetres."""
    board, dots = draw_board(analyse(track), ground=Ground.OUTLINE), 40 / 25.4
    (folder / "board.png").write_bytes(render_png(Page.showing(board), 40))
    image, box = Image.open(folder / "board.png").convert("RGB"), board.bounds
    top = image.height / dots - box.height

    def colour(x, y):
        pixel = image.getpixel((int((x - box.left) * dots), int((box.top - y + top) * dots)))
        return "#" + bytes(pixel).hex()

    return colour


def test_formule_has_its_signs_grid_pits_and_tables():
    track = set_safe_speeds(formule(OVAL), RoadId(2, 0), (40, 120, 200))
    assert words(track, "road") == {"40": 1, "80": 3, "120": 4, "160": 3, "200": 1}
    assert set(words(track, "marks")) == {*"123456", "FINISH", "PITS", "IN", "OUT"}
    assert {"Speeding up", "Braking", "16", "320"} <= set(words(track, "labels"))


def test_the_tyre_tables_follow_the_house_rules():
    track = formule(OVAL)
    rules = replace(track.house_rules, braking=(0, 1, 2, 3, 4, 5, 6, 77))
    assert "77" in words(replace(track, house_rules=rules))


def test_formules_road_is_54_mm_wide_with_the_red_row_fourth(tmp_path):
    colour = printed(formule(OVAL), tmp_path)
    assert [colour(x, 24) == THEME.red for x in (106, 116, 142, 146)] == [False, True, True, False]
    on_asphalt = [max(bytes.fromhex(colour(5, y)[1:])) < 100 for y in (-31, -25, 25, 31)]
    assert on_asphalt == [False, True, True, False]
    assert colour(90, -41) == THEME.asphalt != colour(90, 41)  # the pits are on the right


def test_gp_numbers_every_field_and_grid_place_once():
    track = gp(SKETCH)
    numbers = [t.text for item, t in shapes(track, Text, "labels") if item.at == (0, 0)]
    assert sorted(map(int, numbers)) == list(range(1, 96))
    assert words(track, "marks") == Counter(map(str, range(1, 25)))
    assert words(track, "run-offs") == {f"+{field}": 5 for field in range(1, 5)}


def test_gp_lanes_are_16_mm_wide_and_show_their_paint(tmp_path):
    track = paint(gp(GP_OVAL), [(Field(Leg(2), 1), 0)], (LaneColour.BLUE,))
    colour = printed(track, tmp_path)
    red, white, blue = ((each,) for each in LaneColour)
    edges, middles = (red, white, white, blue), (red, red, white, blue)
    for inset, lanes in (2, edges), (8, middles), (14, edges):
        grounds = [THEME.lane_ground(lane) for lane in lanes]
        assert [colour(182, 32 - 16 * lane - inset) for lane in range(4)] == grounds
    assert len(set(grounds)) == 3
    assert min(bytes.fromhex(THEME.lane_ground(white)[1:])) > 200
    assert colour(219, 24) == THEME.lane_ground(blue)
    dice = [colour(195, 27 - 16 * lane) for lane in (0, 2, 3)]
    assert dice == [THEME.red, THEME.paper, THEME.blue]


def test_every_gp_lane_reads_by_its_pips_alone():
    track = paint(gp("S"), [(Field(Leg(1), 0), 3)], tuple(LaneColour))
    pips = Counter(
        (int(c.centre[0] // 36), int((32 - c.centre[1]) // 16))
        for _i, c in shapes(track, Circle, "road")
    )
    assert [pips[1, lane] for lane in range(4)] == [3, 3 + 2, 2, 1]
    assert pips[0, 3] == 3 + 2 + 1


@pytest.mark.slow
def test_a_bridges_upper_road_is_what_shows(tmp_path):
    for first, second, lane in ("B", "U", LaneColour.BLUE), ("U", "B", LaneColour.RED):
        track = gp(EIGHT.replace("B", "?").replace("U", second).replace("?", first))
        assert printed(track, tmp_path)(810 + 30.2, -30.2) == THEME.lane_ground((lane,))


@pytest.mark.slow
def test_a_bridge_throws_no_shadow_on_the_fields_below(tmp_path):
    colour = printed(gp(EIGHT), tmp_path)
    grounds = {THEME.lane_ground((lane,)) for lane in (LaneColour.RED, LaneColour.BLUE)}
    for out in 40.5, -40.5:
        assert {colour(810 + 30.2, out), colour(810 - 30.2, out)} == grounds


def test_a_board_with_no_free_verge_still_gets_its_legend():
    assert "3 dice" in words(gp("[L90*4]"))


@pytest.mark.slow
@pytest.mark.parametrize("name", example_paths())
def test_nothing_is_drawn_outside_the_cover(name):
    track = replace(open_track(name), edge_mm=120)
    cover = shapely.union_all(
        [shapely.Polygon(p).buffer(0.5) for p in draw_board(analyse(track)).cover]
    )
    points = [point for item, shape in shapes(track, Polygon) for point in item.map(shape.points)]
    assert cover.covers(shapely.MultiPoint(points))


def test_the_grid_has_as_many_places_as_the_house_rules():
    track = gp(GP_OVAL)
    five = replace(track, house_rules=replace(track.house_rules, grid_places=5))
    assert words(five, "marks") == Counter("12345")


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("behind", ["S", "L60", "R90"])
def test_the_first_grid_places_stand_clear_of_the_start_line(behind, backwards):
    track = gp(f"START {behind} S")
    line = StartLine(Leg(2, 0, not backwards), track.road(Leg(2)).fields)
    analysis = analyse(move_start_line(track, line))
    flag = draw_start_line(analysis, line, INK_SAVING)
    chequered = shapely.Polygon(flag.map(flag.figure.bounds.corners))
    front_row = next(draw_grid(analysis, INK_SAVING))
    discs = [s for s in front_row.figure.shapes if isinstance(s, Circle) and s.radius > 2]
    centres = shapely.points(list(front_row.map(disc.centre for disc in discs)))
    assert len(discs) == 2
    assert all(chequered.distance(centres) > [disc.radius + 0.5 for disc in discs])


@pytest.mark.parametrize(
    ("track", "english"),
    [(formule(OVAL), {"FINISH", "PITS", "Braking"}), (gp(GP_OVAL), {"Grid place"})],
)
def test_a_board_drawn_again_in_another_language_keeps_no_old_words(track, english):
    assert english <= set(words(track))
    with using_language(Language.CZECH):
        assert not english & set(words(track))
    assert english <= set(words(track))
