"""Corner signs and field numbers keep off what a player counts along."""

from dataclasses import replace

import pytest
import shapely

from tests.track.test_runoffs import EXAMPLES, ending_at
from trackforge.drawing.board import sketch_board
from trackforge.drawing.easel import LayerName
from trackforge.drawing.gp_corner import plate
from trackforge.drawing.shapes import Text
from trackforge.files.examples import open_track
from trackforge.track.runoff_placing import paved_areas
from trackforge.track.survey import survey

FORKS = [("L90", "S"), ("S", "L90"), ("L90", "R90"), ("R60", "L60")]


def signs_and_the_rest(seen):
    labels, corners = dict(sketch_board(seen).layers)[LayerName.LABELS], len(seen.track.corners)
    return [plate(sign) for sign in labels[:corners]], labels[corners:]


def on_a_fork(branches, field, **changes):
    return survey(ending_at("|".join(f"START S {way} S" for way in branches), field, **changes))


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("field", [6, 8, 10])
@pytest.mark.parametrize("branches", FORKS)
def test_a_name_on_a_fork_covers_no_road_and_no_runoff(branches, field, flipped):
    seen = on_a_fork(branches, field, flipped=flipped, name="The Long Devil's Elbow")
    roads = [road for segment in seen.track.segments for road in seen.pavings(segment)]
    paved = [seen.runoffs[0].area, *(area for road in roads for area in paved_areas(road))]
    (sign,), _rest = signs_and_the_rest(seen)
    assert not shapely.intersects(paved, sign).any()


def test_no_field_number_stands_in_a_runoff():
    seen = on_a_fork(("L90", "S"), 8)
    _signs, rest = signs_and_the_rest(seen)
    texts = [(item, s) for item in rest for s in item.figure.shapes if isinstance(s, Text)]
    places = {text.text: shapely.Point(*item.map([text.at])) for item, text in texts}
    assert not any(seen.runoffs[0].area.contains(places[number]) for number in ("8", "9"))


@pytest.mark.parametrize("name", EXAMPLES)
def test_cutting_the_segments_apart_leaves_a_plain_sign_whole(name):
    track = open_track(name)
    seen = survey(replace(track, corners=tuple(replace(c, name="") for c in track.corners)))
    segments = [shapely.Polygon(segment.outline_mm) for segment in track.segments]
    signs, _rest = signs_and_the_rest(seen)
    assert signs
    assert all(shapely.contains(segments, sign).any() for sign in signs)
