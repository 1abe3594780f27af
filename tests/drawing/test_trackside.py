"""The trackside finds room on any circuit, covers nothing, and changes only near an edit."""

import io
import math
from dataclasses import replace
from itertools import combinations

import pytest
import shapely
from PIL import Image

from tests.playtest.random_tracks import random_track
from tests.track.circuits import EIGHT, LONG_WAY, OVAL, SHORT_WAY, formule, gp
from trackforge.base.game import Game
from trackforge.drawing.board import draw_roads, draw_unscaled_board
from trackforge.drawing.board_panels import board_panels
from trackforge.drawing.builder import LayerName
from trackforge.drawing.decorations import decoration_outline
from trackforge.drawing.scenery.circuit.adverts import LIVERIES, advertiser_board
from trackforge.drawing.scenery.circuit.palette import SURFACES
from trackforge.drawing.scenery.compose import draw_scenery
from trackforge.drawing.scenery.kinds import footprint
from trackforge.drawing.scenery.outline import Ground, ground_outline
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.scenery.site import outlines_in
from trackforge.drawing.scenery.trackside.plan import plan_trackside
from trackforge.drawing.shapes import Area, Polygon, Text
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.files.examples import example_paths, open_track
from trackforge.track.artwork import (
    MAX_HOARDINGS,
    Bitmap,
    BoardPanel,
    CornerName,
    Decoration,
    Hoarding,
    Landscape,
    Lettering,
    PanelPlace,
)
from trackforge.track.artwork import SceneryKind as Kind
from trackforge.track.games import analyse
from trackforge.track.ribbon import paved_areas

pytestmark = pytest.mark.slow

LONG_OVAL = "START S*5 L90*2 S*9 L90*2 S*3"
CIRCUITS = {
    "bridge": lambda: formule(EIGHT),
    "gp bridge": lambda: gp(EIGHT),
    "forks": lambda: gp(SHORT_WAY, LONG_WAY),
    "three lanes": lambda: gp(SHORT_WAY, lanes=3),
    "open": lambda: formule("R60 START CL L90T S CR"),
    "start alone": lambda: formule("START"),
    "no straight": lambda: gp("[L90*4]"),
    **{f"{g} {s}": lambda g=g, s=s: random_track(g, s) for g in Game for s in range(3)},
}


def planned(track, neutral=False):
    analysis = analyse(track)
    roads = draw_roads(analysis, neutral=neutral)
    ground = ground_outline(analysis, roads.cover, Ground.OUTLINE)
    return plan_trackside(analysis, ground, outlines_in(roads, LayerName.LABELS), neutral=neutral)


def with_artwork(track, **changes):
    return replace(track, artwork=replace(track.artwork, **changes))


def words(items):
    return {s.text for item in items for s in item.figure.shapes if isinstance(s, Text)}


def title_of(track):
    return board_panels(analyse(track), FULL_COLOUR)[BoardPanel.TITLE]


def plate(item):
    return shapely.Polygon(item.map(item.figure.shapes[0].points))


@pytest.mark.parametrize("name", CIRCUITS)
def test_no_object_or_panel_covers_road_runoffs_verges_or_numbers(name):
    track = CIRCUITS[name]()
    analysis = analyse(track)
    roads = [road for segment in track.segments for road in analysis.placed_roads(segment)]
    paved = [area for road in roads for area in paved_areas(road)]
    paved += (runoff.area for runoff in analysis.roadside)
    # Numbers, kerbs and a car that has gone off all lie within 48 mm of a road's middle.
    verges = [
        paved_areas(road._replace(ribbon=road.ribbon.widened(48 - road.ribbon.half)))[0]
        for road in roads
    ]
    panels = [plate(panel) for panel in board_panels(analysis, FULL_COLOUR).values()]
    assert len(panels) == 2
    assert not any(one.intersects(other) for one, other in combinations(panels, 2))
    assert not shapely.STRtree(paved + verges).query(panels, "intersects").size
    for thing in planned(track).objects:
        kept_clear = paved if thing.kind is Kind.START_GANTRY else paved + verges + panels
        outline = footprint(thing, track.artwork.landscape)
        assert not shapely.intersects(outline, kept_clear).any(), thing


@pytest.mark.parametrize("name", example_paths())
def test_every_example_has_its_pits_paddock_stands_and_marshals(name):
    kinds = {thing.kind for thing in planned(open_track(name)).objects}
    pits = {Kind.GARAGES, Kind.CONTROL_TOWER, Kind.TEAM_LORRY, Kind.HELIPAD, Kind.START_GANTRY}
    assert pits | {Kind.GRANDSTAND, Kind.CURVED_STAND, Kind.MARSHAL_POST} <= kinds


def test_an_edit_changes_only_the_trackside_near_it():
    code = "START S*8 {} S*2 L90*2 S*14 L90*2 S*2"
    before, after = (planned(formule(code.format(middle))) for middle in ("S", "CL"))
    edit = 9.5 * 180, 0
    changed = set(before.surfaces) ^ set(after.surfaces)
    assert changed
    assert all(shapely.box(*i.bounds).distance(shapely.Point(edit)) < 400 for i in changed)
    assert all(math.dist(t.at, edit) < 400 for t in set(before.objects) ^ set(after.objects))


def test_a_neutral_boards_trackside_is_the_same_for_every_route():
    track = open_track("gp-club-board")
    assert planned(track, neutral=True) == planned(replace(track, chosen=1), neutral=True)


def hoardings(track):
    """Returns each board's words, or its figure if it has none or is an invented advertiser's."""
    boards = (i for i in planned(track).surfaces if 55 < i.figure.bounds.width < 61)
    invented = {name for name, *_design in LIVERIES}
    return [
        "".join(words([i]) - invented) or i.figure for i in boards if i.figure.bounds.height < 10
    ]


def test_the_hoardings_vary_and_show_the_tracks_name_now_and_then():
    boards = hoardings(replace(formule(LONG_OVAL), name="Oval"))
    assert 0 < boards.count("Oval") < len(boards) / 4
    assert len(set(boards)) > 8


def test_the_designers_advertisers_take_most_hoardings_but_not_all():
    boards = hoardings(with_artwork(formule(LONG_OVAL), hoardings=(Hoarding("Brzdy Novák"),)))
    assert {board for board in boards if isinstance(board, str)} == {"Brzdy Novák"}
    assert len(boards) / 2 < boards.count("Brzdy Novák") < len(boards)


@pytest.mark.parametrize("name", example_paths())
def test_every_advertiser_has_a_board_in_the_order_given(name):
    names = [f"Sponsor {number}" for number in range(MAX_HOARDINGS)]
    track = with_artwork(open_track(name), hoardings=tuple(map(Hoarding, names)))
    assert hoardings(track)[:MAX_HOARDINGS] == names


@pytest.mark.parametrize(
    ("ground", "ink", "board"),
    [("#0000", "#fff", "#23272e"), ("#0000", "#126", "#f6f3ea"), ("#a00000", "#fff", "#a00000")],
)
def test_a_logos_board_sets_it_off_or_continues_its_ground(ground, ink, board):
    image, file = Image.new("RGBA", (80, 20), ground), io.BytesIO()
    image.paste(ink, (10, 5, 70, 15))
    image.save(file, "PNG")
    figure = advertiser_board(Hoarding(logo=Bitmap(file.getvalue(), 80, 20)), 0)
    assert [shape.fill for shape in figure.shapes if isinstance(shape, Polygon)][-1] == board


def test_the_paddock_makes_room_for_the_designers_text():
    def lorries(track):
        analysis = analyse(track)
        objects = draw_scenery(analysis, draw_roads(analysis)).objects
        return [thing for thing in objects if thing.kind is Kind.TEAM_LORRY]

    track = with_artwork(open_track("formule-full-box"), landscape=Landscape.PLAIN)
    text = Decoration(Lettering("Jana"), lorries(track)[2].at, size=20)
    row = lorries(with_artwork(track, decorations=(text,)))
    assert len(row) > 1
    assert not shapely.MultiPoint([t.at for t in row]).convex_hull.intersects(
        decoration_outline(text, Landscape.PLAIN)
    )


def test_a_sharper_corner_far_away_leaves_the_stands_where_they_are():
    before, after = (
        {thing for thing in planned(formule(code)).objects if thing.kind is Kind.CURVED_STAND}
        for code in ("START S L90 S*9", "START S L90 S*9 L90*2 S")
    )
    assert before
    assert before == after


def test_the_title_stays_in_the_infield_while_a_distant_segment_is_out():
    code = "START S*3 L90 S*3 L90 S*7 L90 S*3 L90 S*3"
    track = formule(code)
    opened = replace(track, segments=track.segments[:13] + track.segments[14:])
    assert not analyse(opened).lap.closed
    assert title_of(opened)[1:] == title_of(track)[1:]


@pytest.mark.parametrize("panel", [BoardPanel.TITLE, BoardPanel.TABLES])
def test_a_panel_makes_way_for_an_object_on_it_but_not_for_one_beside_it(panel):
    track = open_track("formule-full-box")
    before = board_panels(analyse(track), FULL_COLOUR)[panel]

    def with_tree(at):
        planted = with_artwork(track, decorations=(Decoration(Kind.TREE, at, size=12),))
        return board_panels(analyse(planted), FULL_COLOUR)[panel]

    assert plate(with_tree(before.at)).distance(shapely.Point(before.at)) > 5
    assert with_tree((before.at[0], before.bounds.top + 15)) == before


def test_a_panel_makes_way_for_one_that_is_moved_onto_it():
    track = open_track("formule-full-box")
    place = PanelPlace(BoardPanel.TABLES, title_of(track).at, 0, 1)
    title = title_of(with_artwork(track, panels=(place,)))
    assert plate(title).distance(shapely.Point(place.at)) > 16


def test_gravel_goes_round_a_runoff():
    track = open_track("gp-full-box")
    fill = SURFACES[track.artwork.landscape].trap
    shapes = (shape for item in planned(track).surfaces for shape in item.figure.shapes)
    rings = (r for s in shapes if isinstance(s, Area) and s.fill == fill for r in s.rings)
    gravel = shapely.union_all([shapely.Polygon(ring) for ring in rings])
    runoffs = analyse(track).roadside
    assert len(runoffs) == 3
    assert all(gravel.contains(runoff.area.buffer(10)) for runoff in runoffs)


def test_the_title_credits_the_designer_and_goes_where_it_is_put():
    place = PanelPlace(BoardPanel.TITLE, (500, 40), 15, 2)
    track = with_artwork(formule(OVAL), designer="Jana", panels=(place,))
    title = board_panels(analyse(track), FULL_COLOUR)[BoardPanel.TITLE]
    assert (title.at, title.angle, title.scale) == ((500, 40), 15, 2)
    assert "Designed by Jana" in words([title])


def test_in_a_landscape_the_corners_signs_stand_upright():
    track = open_track("gp-flyover")
    signs = dict(draw_roads(analyse(track)).layers)[LayerName.LABELS][: len(track.corners)]
    assert [sign.angle for sign in signs] == [0] * 5


@pytest.mark.parametrize("name", ["gp-club-board", "monaco"])
def test_where_there_is_room_the_key_is_large_and_in_line_with_a_level_title(name):
    title, key = sorted(
        board_panels(analyse(open_track(name)), FULL_COLOUR).values(), key=lambda item: -item.scale
    )
    assert title.angle == key.angle == 0
    assert key.scale > 1
    assert title.at[0] == pytest.approx(key.at[0])


def test_a_formule_corner_has_one_sign_inside_it():
    track = with_artwork(formule(OVAL), corner_names=(CornerName(2, "Hook"), CornerName(3, "Hook")))
    labels = dict(draw_roads(analyse(track)).layers)[LayerName.LABELS]
    (sign,) = (item for item in labels if "Hook" in words([item]))
    assert math.dist(sign.at, (180, 90)) < 40


def test_loose_segments_take_the_landscapes_ground():
    track = with_artwork(formule(OVAL), landscape=Landscape.DESERT)
    ground = dict(draw_unscaled_board(analyse(track), ground=Ground.TILES).layers)[LayerName.GROUND]
    assert ground[0].figure.shapes[0].fill == PALETTES[Landscape.DESERT].ground
