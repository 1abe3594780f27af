"""A whole set printed on both sides of the paper."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import shapely

from tests.export.cutting.printed_sheets import (
    around,
    colours_at,
    cuts,
    outlines,
    pixels,
    sheets,
    words,
    words_within,
)
from tests.export.measure import coloured
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.drawing.shapes import Circle, Line
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR
from trackforge.export.layouts.whole_set import set_pages
from trackforge.export.options import A4, ExportOptions, paper_named
from trackforge.track.faces import Piece, standard_set
from trackforge.track.model import empty_track

OPTIONS = ExportOptions()


def owning(game, *pieces, **changes):
    pieces = tuple(Piece(tuple(sides.split("/")), count) for sides, count in pieces)
    return replace(empty_track(game), segment_set=replace(standard_set(), pieces=pieces), **changes)


def both_sides(pages):
    """Each piece's front page and outline, with its back page and where it must lie there."""
    for front, back in zip(sheets(pages)[::2], sheets(pages)[1::2], strict=True):
        for outline in outlines(front):
            mirrored = shapely.affinity.scale(outline, -1, 1, origin=(front.width / 2, 0))
            yield (front, outline), (back, mirrored)


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
def test_every_piece_of_every_box_has_the_right_side_behind_it(game):
    pages = set_pages(replace(empty_track(game), boxes=2), OPTIONS)
    found = Counter(
        tuple(word for side in piece for word in words_within(*side) if word in standard_set().ways)
        for piece in both_sides(pages)
        if piece[0][1].area > 10_000
    )
    assert found == {piece.sides: 2 * piece.count for piece in standard_set().pieces}


@pytest.mark.slow
@pytest.mark.parametrize("kinds", [1, 200])
def test_fronts_are_odd_pages_and_only_they_have_cuts(kinds):
    track = owning(Game.FORMULE, *[("L60/R60", 1)] * kinds, edge_mm=60)
    pages = set_pages(track, ExportOptions(paper=A4.turned()))
    assert any("long edge" in line for line in words(pages[0]))
    assert pages[0].sheet == ""
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert (front.sheet, bool(cuts(front)), cuts(back)) == (back.sheet, bool(back.sheet), [])
        assert (front.width, front.height) == (back.width, back.height) == (210, 297)


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["L90/R90", "L60/R60", "L90T/R90T", "R90T/R90T", "B/S+L90"])
def test_a_mirrored_back_lies_on_its_front_with_bleed_to_spare(piece):
    pages = set_pages(owning(Game.FORMULE, (piece, 2)), ExportOptions(paper=paper_named("Letter")))
    front, back = sheets(pages)[:2]
    turned_over = pixels(back)[:, ::-1]
    for outline in outlines(front):
        for image in pixels(front), turned_over:
            assert not (colours_at(image, front, around(outline, 2.4)).min(axis=1) == 255).any()
        # A road that is out of place would not cross the cut at an edge's very middle.
        corners = shapely.get_coordinates(outline)
        entrances = 0
        for start, end in pairwise(corners):
            line = shapely.LineString([start, end]).offset_curve(-2)
            along = shapely.get_coordinates(line.segmentize(0.5))
            road = coloured(colours_at(turned_over, front, along)[None], FULL_COLOUR.asphalt)[0]
            road &= np.roll(road, 1) | np.roll(road, -1)  # the hairline behind a kerb is no road
            if road.sum() > 60:
                first, last = along[road][[0, -1]]
                assert shapely.Point((first + last) / 2).distance(line.centroid) < 0.7
                entrances += 1
        assert entrances == (3 if "+" in piece else 2)


def test_a_back_has_no_border_to_show_up_drift():
    options = replace(OPTIONS, theme=BLACK_AND_WHITE)
    ((_front, (back, outline)),) = both_sides(set_pages(owning(Game.FORMULE, ("S/S", 1)), options))
    assert (colours_at(pixels(back), back, around(outline, 0)).min(axis=1) > 240).mean() > 0.8


def test_the_test_sheets_cross_lies_behind_its_ring():
    front, back = set_pages(empty_track(Game.GP), OPTIONS)[:2]
    (ring,) = (s for item in front.items for s in item.figure.shapes if isinstance(s, Circle))
    arms = [s for item in back.items for s in item.figure.shapes if isinstance(s, Line)]
    assert {arm.points[0] for arm in arms} == {(back.width - ring.centre[0], ring.centre[1])}


def test_a_gp_set_comes_with_what_marks_corners_routes_and_the_start():
    pages = set_pages(owning(Game.GP, ("S/L90", 4), ("X/S+R90", 2)), OPTIONS)
    labels = Counter(word for page in pages for word in words(page))
    assert labels["Start line"] == labels["Grid places"] == 1
    assert labels["Corner markers"] == labels["Run-off"] == 3
    assert sum(label.startswith("Branch") for label in labels) == 8
    brake_zone = ["+1", "+2", "+3", "+4"]
    strips = [piece for piece in both_sides(pages) if words_within(*piece[0]) == brake_zone]
    assert [words_within(*back) for _front, back in strips] == [brake_zone] * 3


def test_refusals():
    with pytest.raises(InputError, match="lists no pieces"):
        set_pages(owning(Game.GP, ("S", 0)), OPTIONS)
    with pytest.raises(InputError, match="at most 2000 pieces"):
        set_pages(owning(Game.GP, ("S", 9999), boxes=99), OPTIONS)
