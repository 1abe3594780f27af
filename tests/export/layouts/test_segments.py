"""A track printed as loose segments, with its map and parts list."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.export.cutting.printed_sheets import (
    around,
    colours_at,
    outlines,
    pixels,
    printed,
    sheets,
    sides,
    words,
    words_within,
)
from tests.export.measure import coloured, far_apart, picture
from tests.track.circuits import formule, gp
from trackforge.base.colours import LaneColour
from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.progress import ignore_progress
from trackforge.drawing.board import draw_board
from trackforge.drawing.loose.track_pieces import loose_track
from trackforge.drawing.shapes import Text
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR
from trackforge.export.font import fitted_size
from trackforge.export.layouts.segments import segment_pages
from trackforge.export.options import ExportOptions
from trackforge.export.page import FigureGroup, Page
from trackforge.track.games import analyse
from trackforge.track.model import empty_track

OPTIONS = ExportOptions()
OVAL = "START S*3 [L60 L60 L60] S*4 [L60 L60 L60]"
SHORT_CUT = "START L90 S L90 S L90 S L90", "START S L90 S L90 S S L90 S L90"


def kept(pages):
    """The words on each piece, after cutting."""
    return [words_within(page, outline) for page in sheets(pages) for outline in outlines(page)]


def test_a_map_comes_first_and_then_every_segment_at_true_size():
    pages = segment_pages(gp(OVAL), OPTIONS)
    assert [page.sheet for page in pages] == ["", *map(str, range(1, 12))]
    shapes = [sides(outline) for page in pages for outline in outlines(page)]
    assert shapes == [[180] * 4] * 8 + [[180] * 3] * 6


@pytest.mark.slow
@pytest.mark.parametrize("edge", [30, 90, 180])
@pytest.mark.parametrize("make", [formule, gp])
def test_each_piece_keeps_its_tag_and_the_list_names_its_sheet(make, edge):
    track = replace(make("START B R90 R90 R90 U L90T L60 R60"), edge_mm=edge)
    leaflet, *pages = segment_pages(track, OPTIONS)
    listed = " ".join(words(leaflet)).replace("S, start", "S")
    tags = []
    for page in pages:
        for outline in outlines(page):
            for tag in (word for word in words_within(page, outline) if " · " in word):
                assert words(page).count(tag) == 2  # once more on the offcut
                assert f"{tag.replace(' · ', ' ')} {page.sheet}" in listed
                tags.append(tag)
    assert sorted(tags)[1:] == [
        *("2 · B", "3 · R90", "4 · R90", "5 · R90", "6 · L90T", "7 · L60", "8 · R60")
    ]


@pytest.mark.slow
def test_pieces_laid_by_the_map_make_the_board():
    analysis = analyse(gp(OVAL))
    board = draw_board(analysis)
    shift = -board.bounds.left, -board.bounds.bottom
    groups = []
    for piece in loose_track(analysis, FULL_COLOUR, ignore_progress, neutral=False).pieces:
        entry = analysis.track.road(piece.leg).entry
        laid = piece.cutout.placed(entry.point.mm, entry.degrees).placed(shift, 0)
        groups.append(FigureGroup(laid.items, laid.outline))
    unlettered = replace(board, layers=tuple(x for x in board.layers if x.name != "labels"))
    whole = Page.showing(unlettered)
    expected, found = (
        picture(page, 1) for page in printed([whole, whole._replace(groups=tuple(groups))])
    )
    lettering = 2 * 170 * 38
    assert far_apart(found, expected).sum() < 1.2 * lettering
    for colour in FULL_COLOUR.blue, FULL_COLOUR.red, FULL_COLOUR.yellow:
        wanted = coloured(expected, colour)
        assert (wanted & coloured(found, colour)).sum() > 0.95 * wanted.sum() > 0


def test_field_numbers_are_in_the_list_and_not_on_the_pieces():
    pages = segment_pages(gp(OVAL), OPTIONS)
    assert {"55–58, 1", "2–6", "17–19"} <= set(words(pages[0]))
    assert words(pages[0]).count("S, start") == 1
    assert "The start line is printed on piece 1." in words(pages[0])
    numbers = sorted(int(word) for piece in kept(pages) for word in piece if word.isdigit())
    assert numbers == [1, *range(1, 25)]  # the key's example, and the grid


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "colour"),
    [(gp, FULL_COLOUR.lane_ground((LaneColour.RED,))), (formule, FULL_COLOUR.asphalt)],
)
@pytest.mark.parametrize("code", ["S", "L60", "R90T", "S S"])
def test_road_and_grass_run_on_into_the_bleed(make, colour, code):
    page = sheets(segment_pages(make(code), OPTIONS))[0]
    outline, image = outlines(page)[0], pixels(page)
    inside, outside = (colours_at(image, page, around(outline, by))[None] for by in (-2, 2))
    assert coloured(outside, colour).sum() == pytest.approx(coloured(inside, colour).sum(), rel=0.4)
    assert coloured(outside, colour).sum() > 20
    assert (outside.min(axis=2) == 255).sum() == 0


def test_a_run_off_that_hangs_over_gets_a_loose_copy():
    pages = segment_pages(gp("START [L90T] L90T S [L90] S"), OPTIONS)
    labels = [word for page in pages for word in words(page) if word.startswith("Run-off")]
    assert labels == ["Run-off beside piece 2"]
    assert kept(pages).count(["+1", "+2", "+3", "+4"]) == 1


def test_only_a_neutral_print_has_the_unused_segments_and_the_overlays():
    track = gp(*SHORT_CUT)
    routed, neutral = (
        kept(segment_pages(track, replace(OPTIONS, neutral=n))) for n in (False, True)
    )
    tags = [sum(" · " in word for piece in each for word in piece) for each in (routed, neutral)]
    assert tags == [8, len(track.segments)] != [8, 8]
    assert ["A1"] in neutral
    assert [str(place) for place in range(1, 25)] in neutral
    assert not any("A1" in piece for piece in routed)


def test_the_key_is_a_loose_part_where_no_verge_has_room():
    pieces = kept(segment_pages(gp("L60*6"), OPTIONS))
    assert sum("Grid place" in piece for piece in pieces) == 1


@pytest.mark.slow
def test_a_black_and_white_print_has_no_colour():
    for page in segment_pages(gp("START [L60]"), replace(OPTIONS, theme=BLACK_AND_WHITE)):
        assert np.ptp(pixels(page), axis=2).max() == 0


@pytest.mark.slow
def test_a_large_map_is_split_so_that_every_number_can_be_read():
    track = replace(formule("START S*39 L90 S*20 L90 S*40 L90 S*20 L90"), edge_mm=60)
    pages = [p for p in segment_pages(track, OPTIONS) if p.bookmark.startswith("Map, part")]
    shown = {
        shape.text
        for page in pages
        for group in page.groups
        for item in group.items
        for shape in item.figure.shapes
        if isinstance(shape, Text) and group.clip and fitted_size(shape) * item.scale > 2
        if shapely.Polygon(group.clip).contains(shapely.Point(shape.at))
    }
    assert len(pages) > 1
    assert shown >= {str(number) for number in range(1, 125)}


def test_refusals():
    with pytest.raises(InputError, match="no segments"):
        segment_pages(empty_track(Game.GP), OPTIONS)
    with pytest.raises(InputError, match="edge length of 190 mm or less"):
        segment_pages(replace(gp(OVAL), edge_mm=250), OPTIONS)
