"""The places where cars stand agree with the drawn board."""

import math
from itertools import combinations

import pytest
from shapely import Point, Polygon, union_all

from trackforge.course.formule.cells import cells_of
from trackforge.course.gp.spots import Zone, spots_of
from trackforge.drawing.board import draw_unscaled_board
from trackforge.drawing.formule.places import FormulePlaces
from trackforge.drawing.gp.places import GpPlaces
from trackforge.drawing.shapes import Text
from trackforge.files.examples import example_paths, open_track
from trackforge.track.courses import course_of
from trackforge.track.edits.moving import mirror_board, reverse
from trackforge.track.games import analyse


def analyses(game):
    tracks = [open_track(name) for name in example_paths() if name.startswith(game)]
    changed = (change(track) for track in tracks for change in (reverse, mirror_board))
    return [analyse(track) for track in (*tracks, *changed)]


def lettering(analysis, layer):
    (items,) = (items for name, items in draw_unscaled_board(analysis).layers if name == layer)
    for item in items:
        texts = [shape for shape in item.figure.shapes if isinstance(shape, Text)]
        yield from zip((text.text for text in texts), item.map(t.at for t in texts), strict=True)


def covers(place, point):
    return Polygon(place.outline).contains(Point(point))


def bearing(place, point):
    """Degrees to the left of the place's heading."""
    heading = math.degrees(math.atan2(point[1] - place.at[1], point[0] - place.at[0]))
    return (heading - place.degrees + 180) % 360 - 180


def overlap(places):
    outlines = [Polygon(place.outline) for place in places]
    return sum(outline.area for outline in outlines) / union_all(outlines).area - 1


@pytest.mark.slow
@pytest.mark.parametrize("analysis", analyses("formule"))
def test_formule_cells_carry_the_signs_that_the_engine_reads(analysis):
    cells, places = cells_of(course_of(analysis.lap)), FormulePlaces(analysis)
    signs = list(lettering(analysis, "road"))
    for name, limit, onward in zip(cells.name, cells.limit, cells.successors, strict=True):
        place = places.cell(name)
        printed = [text for text, at in signs if math.dist(at, place.at) < 1]
        assert printed == ([str(limit)] if limit else [])
        assert covers(place, place.at)
        assert abs(bearing(place, places.cell(cells.name[onward[0]]).at)) < 45
    assert overlap(map(places.cell, cells.name)) < 0.005


@pytest.mark.parametrize("analysis", analyses("formule"))
def test_verge_spots_lie_outside_their_lane_and_pit_places_in_the_pits(analysis):
    cells, places = cells_of(course_of(analysis.lap)), FormulePlaces(analysis)
    for name in {cells.name[cell] for cell in cells.verge.values()}:
        cell, near, far = places.cell(name), places.verge(name), places.verge(name, 2)
        assert bearing(cell, near.at) == pytest.approx(90 if name[0] == 1 else -90)
        assert overlap([cell, near, far]) < 0.005
    bays = [places.pit(depth) for depth in range(1, 7)]
    assert overlap(bays) < 0.005
    assert all(covers(places.pits, bay.at) for bay in bays)
    assert covers(places.pits, dict(lettering(analysis, "marks"))["PITS"])


@pytest.mark.slow
@pytest.mark.parametrize("analysis", analyses("gp"))
def test_gp_lanes_divide_their_fields_and_run_offs_match_their_print(analysis):
    spots, places = spots_of(course_of(analysis.lap)), GpPlaces(analysis)
    printed = list(lettering(analysis, "run-offs"))
    for spot in spots.every:
        field = places.field(spot)
        lanes = [places.lane(spot, lane) for lane in range(1, len(spot.lanes) + 1)]
        assert all(covers(field, lane.at) for lane in lanes)
        assert not any(covers(one, other.at) for one, other in combinations(lanes, 2))
        if spot.zone is Zone.ROAD:
            assert bearing(field, lanes[0].at) == pytest.approx(90)
            assert abs(bearing(field, places.field(spot.ahead[0]).at)) < 90
        else:
            inside = [text for text, at in printed if covers(field, at)]
            assert inside == ([f"+{spot.field}"] if spot.zone is Zone.BRAKE else [])
