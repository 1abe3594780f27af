"""The designer's objects lie under the road, on the ground, and print in every theme."""

from dataclasses import replace

import pytest
import shapely

from tests.track.artworks import LOGO, decorated
from tests.track.circuits import OVAL, formule
from trackforge.drawing.board import draw_board, draw_roads
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Picture, Text
from trackforge.drawing.theme import BLACK_AND_WHITE
from trackforge.track.artwork import Background
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.games import analyse

TRACK = decorated(formule(OVAL))


def items(drawing, name):
    return [item for layer in drawing.layers if layer.name == name for item in layer.items]


def test_objects_lie_under_the_road_and_copies_share_one_figure():
    drawing = draw_roads(analyse(TRACK))
    names = [layer.name for layer in drawing.layers]
    assert names.index("decorations") < names.index("road")
    placed = items(drawing, "decorations")
    logos = [item.figure for item in placed if isinstance(item.figure.shapes[0], Picture)]
    assert (len(logos), len(set(logos))) == (2, 1)


def test_black_and_white_keeps_the_words_and_pictures_but_no_scenery():
    bare = with_artwork(TRACK, panels=())
    drawing = draw_board(analyse(bare), BLACK_AND_WHITE, ground=Ground.OUTLINE)
    shapes = [shape for item in items(drawing, "decorations") for shape in item.figure.shapes]
    assert [type(shape) for shape in shapes] == [Text, Picture, Picture]
    assert (shapes[0].fill, items(drawing, "background")) == ("#000000", [])


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [0, 35])
def test_a_background_covers_the_rectangle_and_its_bleed(degrees):
    track = with_artwork(replace(TRACK, edge_mm=90), background=Background(LOGO, degrees=degrees))
    drawing = draw_board(analyse(track), ground=Ground.RECTANGLE, bleed=5)
    (picture,) = items(drawing, "background")
    covered = shapely.Polygon(picture.map(picture.figure.bounds.corners))
    assert covered.buffer(0.01).contains(shapely.box(*drawing.bounds))
    assert not covered.buffer(-2).contains(shapely.box(*drawing.bounds))
