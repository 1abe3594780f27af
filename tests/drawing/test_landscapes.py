"""The landscape fills the ground, keeps off the circuit, and depends only on what is near."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, cycle

import pytest
import shapely

from tests.track.circuits import OVAL, formule
from trackforge.assist.generating import GeneratorOptions, generate
from trackforge.drawing.board import draw_board, draw_roads
from trackforge.drawing.scenery.city_blocks import lots_round
from trackforge.drawing.scenery.compose import draw_scenery
from trackforge.drawing.scenery.country import draw_country
from trackforge.drawing.scenery.kinds import KINDS, draw_object, footprint
from trackforge.drawing.scenery.landscapes import LANDSCAPES as ARTS
from trackforge.drawing.scenery.landscapes import city, coast
from trackforge.drawing.scenery.lanes import parcels_with_lanes
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.outline import Ground, ground_outline
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.scenery.parcels import Parcel
from trackforge.drawing.scenery.plot import Plot
from trackforge.drawing.scenery.site import obstacles
from trackforge.drawing.scenery.sketch import polygon_of
from trackforge.drawing.scenery.surroundings import Surroundings, Tract
from trackforge.drawing.scenery.town_plan import plan_town
from trackforge.drawing.shapes import Area, Figure, Text
from trackforge.files.examples import example_paths, famous_paths, open_track
from trackforge.track.artwork import Decoration, Landscape, SceneryKind
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.games import analyse
from trackforge.track.ribbon import paved_areas
from trackforge.track.table import table_fit

pytestmark = pytest.mark.slow

LANDSCAPES = [each for each in Landscape if each is not Landscape.PLAIN]


def scenery_of(track, ground=Ground.OUTLINE):
    analysis = analyse(track)
    return draw_scenery(analysis, draw_roads(analysis), ground=ground)


def country_of(track, ground, more=()):
    analysis = analyse(track)
    claimed = [*obstacles(analysis, draw_roads(analysis)), *more]
    return draw_country(track, ground, claimed, lambda *_: None)


def paved(analysis):
    roads = (road for each in analysis.track.segments for road in analysis.placed_roads(each))
    return [area for road in roads for area in paved_areas(road)]


@pytest.mark.parametrize(
    ("seed", "landscape", "like"),
    list(
        zip(range(1, 7), cycle(LANDSCAPES), cycle(["gp-flyover", "formule-keyhole", "gp-full-box"]))
    ),
)
def test_no_object_or_shadow_touches_a_road_a_verge_a_runoff_or_a_label(like, seed, landscape):
    (track,) = generate(open_track(like), GeneratorOptions(size=14, seed=seed), count=1)
    analysis = analyse(with_artwork(track, landscape=landscape, seed=seed))
    labels = [
        shapely.Polygon(item.map(Figure((shape,)).bounds.corners))
        for item in dict(draw_roads(analysis).layers)["labels"]
        for shape in item.figure.shapes
        if isinstance(shape, Text)
    ]
    verges = [area.buffer(20) for area in paved(analysis) if len(area.exterior.coords) > 5]
    sacred = [*paved(analysis), *verges, *labels, *(each.area for each in analysis.roadside)]
    objects = country_of(analysis.track, shapely.box(*analysis.bounds)).objects
    assert len(objects) > 20
    touching = shapely.STRtree(sacred).query(
        [footprint(o, landscape) for o in objects], "intersects"
    )
    assert [objects[index] for index in touching[0]] == []


def test_all_scenery_lies_under_the_users_objects_and_gives_way_to_them():
    track = formule(OVAL)
    tree = next(each for each in scenery_of(track).objects if each.kind is SceneryKind.TREE)
    built_on = with_artwork(track, decorations=(Decoration(SceneryKind.BARN, tree.at, 50),))
    assert tree not in scenery_of(built_on).objects
    names = [layer.name for layer in draw_board(analyse(built_on), ground=Ground.OUTLINE).layers]
    assert names[:5] == ["ground", "landscape", "trackside", "rim", "decorations"]


def test_taking_one_object_away_leaves_all_the_others():
    track = formule(OVAL)
    first, *others = scenery_of(track).objects
    assert list(scenery_of(with_artwork(track, cleared=(first.at,))).objects) == others


def test_another_process_draws_the_same_bytes():
    script = """
import hashlib, shapely
from tests.track.circuits import formule
from trackforge.drawing.board import draw_board
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.page import Page
from trackforge.track.artwork import Landscape
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.games import analyse

for landscape in Landscape:
    track = with_artwork(formule("L90"), landscape=landscape, seed=5)
    board = draw_board(analyse(track), ground=shapely.box(0, -220, 150, 0))
    print(hashlib.sha256(render_pdf([Page.showing(board)], "")).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        ).split()
        for hash_seed in "12"
    )
    assert first == second
    assert len(set(first)) == len(Landscape)


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_a_new_obstacle_changes_and_redraws_only_what_is_near_it(landscape):
    track = with_artwork(open_track("gp-long-valley"), landscape=landscape)
    ground = shapely.box(*analyse(track).bounds)
    before = country_of(track, ground)
    spot = shapely.Point(min((each.at for each in before.objects), key=sum))
    after = country_of(track, ground, [spot.buffer(30)])
    changed = shapely.points([each.at for each in set(before.objects) ^ set(after.objects)])
    assert changed.size
    assert shapely.distance(spot, changed).max() < 650
    far = [item for item in before.surfaces if item.bounds.left > spot.x + 900]
    assert far
    assert set(far) <= set(after.surfaces)


def surroundings_of(name, landscape, seed):
    analysis = analyse(with_artwork(open_track(name), landscape=landscape, seed=seed))
    claimed = obstacles(analysis, draw_roads(analysis))
    return Surroundings(
        analysis.track, ARTS[landscape].lattice, shapely.box(*analysis.bounds), claimed
    )


@pytest.mark.parametrize(
    ("seed", "name"), list(enumerate(["gp-full-box", "formule-flyover", "baku"]))
)
class TestThePlan:
    def test_the_sea_is_one_piece_that_the_circuit_neither_crosses_nor_encloses(self, name, seed):
        surroundings = surroundings_of(name, Landscape.COAST, seed)
        sea = surroundings.shoreline(coast.SHORE).side(500)
        enclosed = shapely.polygons(
            shapely.get_exterior_ring(shapely.get_parts(surroundings.blocked))
        )
        assert sea.is_valid
        assert not shapely.intersects(sea.buffer(-2), enclosed).any()
        assert sea.intersects(surroundings.ground)

    def test_a_street_ends_only_at_a_junction_or_at_the_circuit(self, name, seed):
        surroundings = surroundings_of(name, Landscape.CITY, seed)
        _blocks, streets = plan_town(
            surroundings, surroundings.shoreline(city.SHORE) if seed else None
        )
        stopped = [
            end for end in dead_ends(streets) if surroundings.ground.buffer(100).contains(end)
        ]
        assert stopped
        assert shapely.distance(surroundings.blocked, stopped).max() < 45
        assert not shapely.intersects(surroundings.blocked, [way.course for way in streets]).any()

    def test_a_lane_keeps_off_the_circuit_and_ends_only_beside_it(self, name, seed):
        surroundings = surroundings_of(name, Landscape.PARKLAND, seed)
        ways = [way for tract in parcels_with_lanes(surroundings) for way in tract.ways]
        assert shapely.distance(surroundings.blocked, dead_ends(ways)).max() < 45
        assert not shapely.intersects(surroundings.blocked, [way.course for way in ways]).any()


def dead_ends(ways):
    return [
        shapely.Point(way.course.coords[end])
        for way in ways
        for end in (0, -1)
        if way.dead_ends[end]
    ]


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_the_shape_of_the_ground_only_clips_the_scenery(landscape):
    track = with_artwork(open_track("formule-full-box"), landscape=landscape)
    trimmed, whole = (scenery_of(track, ground) for ground in (Ground.OUTLINE, Ground.RECTANGLE))
    outline = shapely.Polygon(trimmed.drawing.cover[0])
    shown, also_shown = (
        [each for each in scenery.objects if shapely.contains_xy(outline, *each.at)]
        for scenery in (trimmed, whole)
    )
    assert shown == also_shown != []


@pytest.mark.parametrize("name", [*example_paths(), *famous_paths()])
def test_the_ground_is_one_piece_with_no_hole_and_holds_all_the_road(name):
    analysis = analyse(open_track(name))
    outline = ground_outline(analysis, draw_roads(analysis).cover, Ground.OUTLINE)
    assert (outline.geom_type, len(outline.interiors)) == ("Polygon", 0)
    assert outline.contains(
        shapely.union_all([*paved(analysis), *(r.area for r in analysis.roadside)])
    )


@pytest.mark.parametrize("ground", [Ground.OUTLINE, Ground.RECTANGLE])
def test_the_ground_stays_on_a_table_that_the_segments_only_just_fit(ground):
    track = open_track("formule-full-box")
    track = replace(track, table_mm=analyse(track).true_size_mm)
    analysis = analyse(track)
    outline = ground_outline(analysis, draw_roads(analysis).cover, ground)
    assert shapely.Polygon(table_fit(track).corners).buffer(0.01).contains(outline)


@pytest.mark.parametrize("seed", range(4))
def test_a_trimmed_coast_shows_its_sea(seed):
    drawing = scenery_of(
        with_artwork(open_track("formule-flyover"), landscape=Landscape.COAST, seed=seed)
    ).drawing
    shallows = PALETTES[Landscape.COAST].water[0]
    rings = [
        shapely.Polygon(ring)
        for item in dict(drawing.layers)["landscape"]
        for shape in item.figure.shapes
        if isinstance(shape, Area) and shape.fill == shallows
        for ring in shape.rings
        if len(ring) > 3
    ]
    sea, islands = (
        shapely.union_all([ring.buffer(0) for ring in rings if ring.exterior.is_ccw is outer])
        for outer in (True, False)
    )
    ground = shapely.Polygon(drawing.cover[0])
    assert sea.difference(islands).intersection(ground).area > 0.005 * ground.area


@pytest.mark.parametrize("name", ["gp-club-board", "gp-long-valley"])
def test_sailing_boats_keep_apart_and_boulders_keep_off_the_sea_wall(name):
    track = with_artwork(open_track(name), landscape=Landscape.COAST)
    objects = country_of(track, shapely.box(*analyse(track).bounds).buffer(100)).objects
    boats, boulders = (
        [footprint(each, Landscape.COAST) for each in objects if each.kind is kind]
        for kind in (SceneryKind.SAILING_BOAT, SceneryKind.ROCK)
    )
    assert min(one.distance(other) for one, other in combinations(boats, 2)) > 10
    shoreline = surroundings_of(name, Landscape.COAST, track.artwork.seed).shoreline(coast.SHORE)
    assert shapely.distance(shoreline.side(-500), boulders).min() > 4


def test_every_kind_is_drawn_about_as_large_as_asked_in_every_variant():
    assert set(KINDS) == set(SceneryKind)
    for kind, art in KINDS.items():
        for variant in range(art.variants):
            box = draw_object(SceneryObject(kind, (0, 0), 0, 100, variant), Landscape.DESERT).bounds
            assert 60 < max(box.width, box.height) < 220, (kind, variant)


@pytest.mark.parametrize(
    "block",
    [
        shapely.box(0, 0, 190, 140),
        shapely.Polygon([(0, 0), (260, 0), (40, 150)]),
        shapely.Point(0, 0).buffer(170).difference(shapely.Point(60, 0).buffer(120)),
    ],
    ids=["oblong", "wedge", "crescent"],
)
def test_houses_stay_in_a_block_of_any_shape_and_never_overlap(block):
    parcel = Parcel(city.ART.lattice, 1, 0, 0)
    lots, _court = lots_round(Plot(Tract(parcel, block), Landscape.CITY, []), block, 32, 26)
    houses = [polygon_of(outline) for lot in lots for outline in lot.outlines()]
    built = shapely.union_all(houses)
    assert block.buffer(0.5).contains(built)
    assert built.area == pytest.approx(sum(house.area for house in houses), rel=0.002)
    assert built.area > 0.3 * block.area
