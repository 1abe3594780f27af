"""Corner signs and field numbers keep off what a player counts along."""

from dataclasses import replace

import pytest
import shapely

from tests.track.gp.test_runoffs import EXAMPLES, ending_at
from trackforge.drawing.board import draw_unscaled_board
from trackforge.drawing.builder import LayerName
from trackforge.drawing.panels.signs import sign_area
from trackforge.drawing.shapes import Text
from trackforge.files.examples import open_track
from trackforge.track.games import analyse
from trackforge.track.gp.analysis import GP_LANE_WIDTH, as_gp
from trackforge.track.ribbon import paved_areas

FORKS = [("L90", "S"), ("S", "L90"), ("L90", "R90"), ("R60", "L60")]


def signs_and_the_rest(analysis, numbered=True):
    labels, corners = (
        dict(draw_unscaled_board(analysis, numbered=numbered).layers)[LayerName.LABELS],
        len(analysis.track.corners),
    )
    return [sign_area(sign) for sign in labels[:corners]], labels[corners:]


def on_a_fork(branches, field, **changes):
    return analyse(ending_at("|".join(f"START S {way} S" for way in branches), field, **changes))


@pytest.mark.slow
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("field", [6, 8, 10])
@pytest.mark.parametrize("branches", FORKS)
def test_a_name_on_a_fork_covers_no_road_and_no_runoff(branches, field, flipped):
    analysis = on_a_fork(branches, field, flipped=flipped, name="The Long Devil's Elbow")
    roads = [road for segment in analysis.track.segments for road in analysis.placed_roads(segment)]
    paved = [
        as_gp(analysis).runoffs[0].area,
        *(area for road in roads for area in paved_areas(road)),
    ]
    (sign,), _rest = signs_and_the_rest(analysis)
    assert not shapely.intersects(paved, sign).any()


def test_no_field_number_stands_in_a_runoff():
    analysis = on_a_fork(("L90", "S"), 8)
    _signs, rest = signs_and_the_rest(analysis)
    texts = [(item, s) for item in rest for s in item.figure.shapes if isinstance(s, Text)]
    places = {text.text: shapely.Point(*item.map([text.at])) for item, text in texts}
    assert not any(
        as_gp(analysis).runoffs[0].area.contains(places[number]) for number in ("8", "9")
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_field_number_stands_in_a_runoffs_mouth(name):
    analysis = analyse(open_track(name))
    _signs, rest = signs_and_the_rest(analysis)
    shapes = (shape for item in rest if item.at == (0, 0) for shape in item.figure.shapes)
    numbers = [shape for shape in shapes if isinstance(shape, Text)]
    runoffs = [shapely.Polygon(each.outline) for each in as_gp(analysis).runoffs.values()]
    assert len(numbers) == len(analysis.lap.fields)
    assert not [n.text for n in numbers if shapely.contains_xy(runoffs, *n.at).any()]


def test_field_numbers_keep_one_side_along_a_straight_with_runoffs_on_the_other():
    _signs, rest = signs_and_the_rest(analyse(open_track("gp-flyover")))
    shapes = (shape for item in rest if item.at == (0, 0) for shape in item.figure.shapes)
    heights = {int(shape.text): shape.at[1] for shape in shapes if isinstance(shape, Text)}
    straight = [heights[number] for number in (*range(80, 94), *range(1, 17))]
    assert max(straight) - min(straight) < GP_LANE_WIDTH


@pytest.mark.parametrize("name", EXAMPLES)
def test_cutting_the_segments_apart_leaves_a_plain_sign_whole(name):
    track = open_track(name)
    analysis = analyse(replace(track, corners=tuple(replace(c, name="") for c in track.corners)))
    segments = [shapely.Polygon(segment.outline_mm) for segment in track.segments]
    signs, _rest = signs_and_the_rest(analysis, numbered=False)
    assert signs
    assert all(shapely.contains(segments, sign).any() for sign in signs)
