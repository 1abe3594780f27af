"""A neutral board and its overlays serve every route."""

from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from tests.export.cutting.printed_sheets import around, colours_at, outlines, pixels
from tests.track.circuits import LONG_WAY, SHORT_WAY, formule, gp
from trackforge.drawing.barriers import wall_across
from trackforge.drawing.board import draw_board, draw_roads, loose_overlays
from trackforge.drawing.shapes import Polygon, Text
from trackforge.drawing.theme import INK_SAVING, THEMES
from trackforge.export.cutting.sheets import cut_sheets
from trackforge.export.options import ExportOptions
from trackforge.files.examples import open_track
from trackforge.track.games import analyse
from trackforge.track.ribbon import paved_areas


def layers(track, neutral):
    return dict(draw_board(analyse(track), neutral=neutral).layers)


def words(items):
    return sorted(s.text for item in items for s in item.figure.shapes if isinstance(s, Text))


def test_unused_road_lies_beneath_the_route_and_is_barred_at_each_fork():
    board = layers(formule(SHORT_WAY, LONG_WAY), neutral=False)
    assert list(board).index("unused-road") < list(board).index("road")
    assert len(board["unused-road"]) == 2 * 8  # roads and shoulders
    forked, plain = (
        dict(draw_board(analyse(formule(*ways)), INK_SAVING).layers)["marks"]
        for ways in ((SHORT_WAY, LONG_WAY), (SHORT_WAY,))
    )
    assert len(forked) - len(plain) == 2


@pytest.mark.parametrize("make", [formule, gp])
def test_a_wall_spans_the_mouth_of_a_closed_road_and_keeps_off_the_route(make):
    analysis = analyse(make(SHORT_WAY, LONG_WAY))
    forks = [segment for segment in analysis.track.segments if segment.kind.roads_meet]
    assert len(forks) == 2
    for fork in forks:
        roads, shut = analysis.placed_roads(fork), int((fork.id, 1) in analysis.unused)
        wall = wall_across(roads[shut], roads[1 - shut], analysis.roadside_style.shoulder)
        assert wall in dict(draw_roads(analysis).layers)["verges"]
        line = shapely.LineString(wall.figure.shapes[0].points)
        closed, driven = (paved_areas(roads[index])[0] for index in (shut, 1 - shut))
        assert len(shapely.get_parts(closed.difference(line.buffer(1)))) == 2
        assert line.distance(driven) > analysis.roadside_style.shoulder


def test_a_neutral_board_has_no_numbers_but_an_overlay_for_every_branch_and_grid_place():
    board = layers(open_track("gp-club-board"), neutral=True)
    branches = [fork + road for fork in "ABCDE" for road in "12"]
    assert [word for word in words(board["labels"]) if word.isdigit()] == ["1"]  # the legend's
    assert set(branches) <= set(words(board["labels"]))
    assert {*branches, *map(str, range(1, 25))} <= set(words(board["overlays"]))


@pytest.mark.parametrize("make", [formule, gp])
def test_overlays_are_the_routes_own_roads_and_lie_clear_of_each_other(make):
    track = make(SHORT_WAY, LONG_WAY)
    neutral = draw_board(analyse(track), neutral=True)
    on_offer = {
        item.figure
        for name, items in neutral.layers
        if name in ("road", "overlays")
        for item in items
    }
    assert {item.figure for item in layers(track, neutral=False)["road"]} <= on_offer
    tray = [shapely.Polygon(p) for p in neutral.cover if max(y for _x, y in p) < -100]
    assert len(tray) >= 7
    assert not any(one.intersects(other) for one, other in combinations(tray, 2))


def test_the_tray_can_be_left_out():
    analysis = analyse(gp(SHORT_WAY, LONG_WAY))
    bare = draw_board(analysis, neutral=True, tray=False)
    assert "overlays" not in dict(bare.layers)
    assert bare.bounds.height < draw_board(analysis, neutral=True).bounds.height


@pytest.mark.parametrize("make", [formule, gp])
def test_loose_overlays_are_cut_round_their_artwork_at_the_tracks_scale(make):
    track = make(SHORT_WAY, LONG_WAY)
    whole, halved = (loose_overlays(analyse(replace(track, edge_mm=edge))) for edge in (180, 90))
    assert [piece.label for piece in whole[:5]] == [
        *(f"Branch {name}" for name in ("A1", "A2", "B1", "B2")),
        "Barrier",
    ]
    for big, small in zip(whole, halved, strict=True):
        outline = shapely.Polygon(small.outline)
        assert outline.area == pytest.approx(shapely.Polygon(big.outline).area / 4)
        _bleed, *artwork = small.items
        painted = [
            point
            for item in artwork
            for shape in item.figure.shapes
            for point in item.map(getattr(shape, "points", ()))
        ]
        cuts = [point for cut in small.inner_cuts for point in cut]
        assert outline.buffer(0.05).covers(shapely.MultiPoint(painted + cuts))


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
@pytest.mark.parametrize("make", [formule, gp])
def test_an_overlay_has_no_blank_paper_to_hide_the_board_with(make, theme):
    for piece in loose_overlays(analyse(make(SHORT_WAY, LONG_WAY)), theme):
        _bleed, *artwork = piece.items
        painted = [
            shapely.Polygon(item.map(shape.points)).buffer(0.1)
            for item in artwork
            for shape in item.figure.shapes
            if isinstance(shape, Polygon)
        ]
        assert shapely.union_all(painted).covers(shapely.Polygon(piece.outline))


@pytest.mark.slow
@pytest.mark.parametrize("make", [formule, gp])
def test_a_crooked_cut_round_an_overlay_shows_no_paper(make):
    for page in cut_sheets(loose_overlays(analyse(make(SHORT_WAY, LONG_WAY))), ExportOptions(), ""):
        image = pixels(page)
        for outline in outlines(page):
            assert colours_at(image, page, around(outline, 1.5)).max() < 128
