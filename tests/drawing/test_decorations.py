"""The designer's objects lie under the road, on the ground, and print in every theme."""

from dataclasses import replace
from io import BytesIO

import pytest
import shapely
from PIL import Image

from tests.track.artworks import LOGO, decorated
from tests.track.circuits import OVAL, formule
from trackforge.drawing.board import draw_board, draw_roads, draw_unscaled_board
from trackforge.drawing.panels.signs import sign_area
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Picture, Text
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR
from trackforge.files.examples import open_track
from trackforge.files.pictures import bitmap_from
from trackforge.track.artwork import Background, CornerName, Decoration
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


@pytest.mark.parametrize(("kind", "colour"), [("PNG", (255, 0, 0, 90)), ("JPEG", (255, 0, 0))])
def test_black_and_white_prints_a_picture_grey_and_as_transparent_as_it_was(kind, colour):
    Image.new("RGBA"[: len(colour)], (8, 4), colour).save(content := BytesIO(), kind)
    red = Decoration(bitmap_from(content.getvalue()), (0, 0), 20)
    drawing = draw_roads(analyse(with_artwork(formule(OVAL), decorations=(red,))), BLACK_AND_WHITE)
    ((picture,),) = (item.figure.shapes for item in items(drawing, "decorations"))
    pixel = Image.open(BytesIO(picture.image)).getpixel((1, 1))
    assert pixel == pytest.approx((76, 76, 76, *colour[3:]), abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [0, 35])
def test_a_background_covers_the_rectangle_and_its_bleed(degrees):
    track = with_artwork(replace(TRACK, edge_mm=90), background=Background(LOGO, degrees=degrees))
    drawing = draw_board(analyse(track), ground=Ground.RECTANGLE, bleed=5)
    (picture,) = items(drawing, "background")
    covered = shapely.Polygon(picture.map(picture.figure.bounds.corners))
    assert covered.buffer(0.01).contains(shapely.box(*drawing.bounds))
    assert not covered.buffer(-2).contains(shapely.box(*drawing.bounds))


def test_a_corners_sign_stands_in_the_same_place_in_every_theme():
    track = open_track("formule-full-box")
    names = tuple(CornerName(each.id, "Grandma's Kitchen") for each in track.segments[1:])
    analysis = analyse(with_artwork(track, corner_names=names))
    coloured, plain = (
        [item.at for item in items(draw_roads(analysis, theme), "labels")[:-2]]
        for theme in (FULL_COLOUR, BLACK_AND_WHITE)
    )
    assert coloured == plain != []


def test_a_long_name_shrinks_to_lie_whole_on_one_loose_segment():
    track = open_track("formule-full-box")
    names = tuple(CornerName(each.id, "Grandma's Kitchen") for each in track.segments[1:])
    board = draw_unscaled_board(analyse(with_artwork(track, corner_names=names)), numbered=False)
    segments = [shapely.Polygon(segment.outline_mm) for segment in track.segments]
    signs = items(board, "labels")[:-2]
    assert min(sign.scale for sign in signs) < 1
    assert all(shapely.contains(segments, sign_area(sign)).any() for sign in signs)
