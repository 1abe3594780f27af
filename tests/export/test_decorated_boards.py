"""A decorated board has one size and one set of objects, on screen, in findings and in print."""

from dataclasses import replace

import pytest
import shapely

from tests.track.artworks import LOGO
from tests.track.circuits import formule
from trackforge.drawing.checks import board_findings, board_quick_fix
from trackforge.drawing.extent import board_ground, board_size
from trackforge.drawing.shapes import Picture, Text
from trackforge.drawing.theme import FULL_COLOUR, INK_SAVING
from trackforge.export.board import printout_warnings
from trackforge.export.ground import GroundPlan
from trackforge.export.layouts import lay_out, printed_findings
from trackforge.export.options import ExportOptions, GroundShape, Layout
from trackforge.export.scale import sized_for_table
from trackforge.files.examples import example_paths, open_track
from trackforge.track.artwork import (
    BoardPanel,
    Decoration,
    Hoarding,
    Landscape,
    Lettering,
    PanelPlace,
)
from trackforge.track.edits.artwork import with_artwork
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow
RING = with_artwork(formule("START S*2 L90 S*2 L90 S*3 L90 S*2 L90"), landscape=Landscape.PLAIN)
LEFT, BOTTOM, RIGHT, TOP = analyse(RING).bounds
MIDDLE = (LEFT + RIGHT) / 2, (BOTTOM + TOP) / 2
STRAIGHT = RING.segments[2].centre.mm


def greeting(at, size=20):
    return Decoration(Lettering("Happy 60th"), at, size)


def shapes_of(printout, kind):
    figures = (item.figure for page in printout.pages if page.sheet for item in page.items)
    return [shape for figure in figures for shape in figure.shapes if isinstance(shape, kind)]


def words_of(printout):
    return {text.text for text in shapes_of(printout, Text)}


def codes(track):
    return [finding.code for finding in board_findings(analyse(track))]


@pytest.mark.parametrize("table", [None, (1300, 1000)])
@pytest.mark.parametrize("name", example_paths())
def test_the_rectangle_on_screen_is_the_printed_one(name, table):
    track = replace(open_track(name), table_mm=table)
    printed, _turn = GroundPlan(track, ExportOptions()).on_table(GroundShape.RECTANGLE)
    shown = shapely.transform(board_ground(analyse(track)), lambda points: points * track.scale)
    assert printed.hausdorff_distance(shown) < 0.01


def test_the_table_slides_to_hold_an_object_and_the_size_is_the_printed_one():
    track = with_artwork(RING, decorations=(greeting((MIDDLE[0], TOP + 60)),))
    track = replace(track, table_mm=(1000, 820))
    assert codes(track) == []
    assert board_size(analyse(track)) == pytest.approx((900, 720 + 60 + 12 + 5), abs=6)
    assert lay_out(track, ExportOptions(Layout.SHEET)).size == pytest.approx(
        board_size(analyse(track))
    )


@pytest.mark.parametrize("theme", [FULL_COLOUR, INK_SAVING])
@pytest.mark.parametrize("layout", [Layout.POSTER, Layout.SHEET, Layout.PANELS])
def test_what_lies_beyond_the_table_is_named_and_not_printed(layout, theme):
    track = with_artwork(RING, decorations=(greeting((MIDDLE[0], TOP + 300)),))
    track, options = replace(track, table_mm=(920, 740)), ExportOptions(layout, theme=theme)
    (finding,) = printed_findings(track, options)
    assert (finding.code, "Happy 60th" in finding.message) == ("beyond-table", True)
    printout = lay_out(track, options)
    assert printout.size[0] < 920.01
    assert printout.size[1] < 740.01
    assert "Happy 60th" not in words_of(printout)


def test_a_board_that_is_scaled_to_a_table_keeps_its_objects():
    track = with_artwork(RING, decorations=(greeting((MIDDLE[0], TOP + 300)),))
    assert codes(sized_for_table(track, (800, 600), ExportOptions(Layout.SHEET))) == []


@pytest.mark.parametrize(
    ("artwork", "code"),
    [
        ({"decorations": (greeting(STRAIGHT),)}, "under-road"),
        ({"decorations": (greeting(MIDDLE, 100),)}, "under-road"),
        ({"panels": (PanelPlace(BoardPanel.TITLE, STRAIGHT, 10),)}, "under-road"),
        ({"panels": (PanelPlace(BoardPanel.TABLES, (RIGHT + 400, TOP)),)}, "beyond-table"),
    ],
)
def test_a_quick_fix_moves_an_object_to_free_ground_of_the_board(artwork, code):
    track = replace(with_artwork(RING, **artwork), table_mm=(920, 740))
    (finding,) = board_findings(analyse(track))
    mended = board_quick_fix(analyse(track), finding).apply()
    assert (finding.code, codes(mended)) == (code, [])
    assert board_size(analyse(mended)) == pytest.approx((900, 720))


def test_loose_segments_keep_the_tables_and_carry_an_object_whole_or_not_at_all():
    x, y = STRAIGHT
    whole = Decoration(Lettering("Go"), (x, y + 70), 10)
    track = with_artwork(
        RING,
        decorations=(whole, greeting(MIDDLE), Decoration(LOGO, (x, y + 110), 120)),
        panels=(PanelPlace(BoardPanel.TABLES, MIDDLE), PanelPlace(BoardPanel.TITLE, (x, y + 95))),
    )
    options = ExportOptions(Layout.SEGMENTS)
    printout = lay_out(track, options)
    assert words_of(printout) == words_of(lay_out(RING, options)) | {"Go"}
    assert shapes_of(printout, Picture) == []
    assert printout_warnings(printout) == [
        "What does not lie whole on one piece is left out: “Happy 60th”, 1 picture."
    ]
    assert printed_findings(track, options) == ()


def test_a_blurred_logo_is_named_but_only_where_it_is_printed():
    track = with_artwork(RING, hoardings=(Hoarding("Brewery"), Hoarding(logo=LOGO)))
    (finding,) = printed_findings(track, ExportOptions(Layout.SHEET))
    assert "row 2 of the hoardings, of 8 × 4 pixels" in finding.message
    for choice in {"cuts_only": True}, {"theme": INK_SAVING}:
        assert printed_findings(track, ExportOptions(Layout.SHEET, **choice)) == ()
