"""Each theme is measured on a rendered PDF."""

from functools import cache
from itertools import combinations

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw

from tests.track.circuits import LONG_WAY, OVAL, SHORT_WAY, formule, gp
from trackforge.base.colours import LaneColour
from trackforge.base.errors import InputError
from trackforge.drawing.board import draw_board
from trackforge.drawing.cars import car, number_disc
from trackforge.drawing.dice import die
from trackforge.drawing.shapes import CAP_HEIGHT, Figure, Placed, Rect, Text
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR, INK_SAVING, THEMES, theme_named
from trackforge.export.font import fitted_size, font
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.page import Page, Viewport, items_of
from trackforge.files.examples import open_track
from trackforge.track.games import analyse
from trackforge.track.gp.edits import paint
from trackforge.track.marks import Field, Leg

every_theme = pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
every_board = pytest.mark.parametrize(
    ("name", "neutral"),
    [
        ("gp-full-box", False),
        ("gp-club-board", False),
        ("gp-club-board", True),
        ("formule-flyover", False),
    ],
)


def printed(items, box, dots):
    """Rows of RGB pixels from the top, at so many dots to a millimetre."""
    view = Viewport(box, Rect(0, 0, box.width, box.height))
    page = Page(box.width, box.height, (view.group(items),))
    with pdfium.PdfDocument(render_pdf([page], "")) as document:
        return np.array(document[0].render(scale=dots * 25.4 / 72).to_pil().convert("RGB"))


def photocopied(pixels):
    """True where a copier that knows only black and white puts toner."""
    return pixels.mean(axis=2) < 128


def blots(marked):
    """How many separate marks there are."""
    image, count = Image.fromarray(marked.astype(np.uint8)).copy(), 0
    while len(left := np.argwhere(np.array(image))):
        ImageDraw.floodfill(image, tuple(map(int, left[0][::-1])), 0)
        count += 1
    return count


def luminance(pixels):
    """As the Web Content Accessibility Guidelines define it."""
    share = np.asarray(pixels) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@cache
def example(name, theme, neutral):
    return draw_board(analyse(open_track(name)), theme, neutral=neutral)


@cache
def wordless(figure):
    return Figure(tuple(shape for shape in figure.shapes if not isinstance(shape, Text)))


def points_under(item, text):
    size = fitted_size(text)
    width = font(text.bold).stringWidth(text.printable, size)
    left = {"start": 0, "middle": -width / 2, "end": -width}[text.anchor]
    spots = [
        (x, y * size * CAP_HEIGHT)
        for x in np.linspace(left + 0.1 * width, left + 0.9 * width, 9)
        for y in (-0.35, 0, 0.35)
    ]
    return item.map(Placed(item.figure, text.at, text.angle).map(spots))


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        *((theme.name, theme) for theme in THEMES),
        (" Color ", FULL_COLOUR),
        ("Full colour", FULL_COLOUR),
        ("INK_SAVING", INK_SAVING),
        ("B&W", BLACK_AND_WHITE),
    ],
)
def test_a_theme_is_found_as_people_spell_it(text, theme):
    assert theme_named(text) is theme


@pytest.mark.parametrize("text", ["sepia", ""])
def test_an_unknown_theme_is_refused_with_the_choices(text):
    with pytest.raises(InputError, match="colour, ink-saving, black-and-white"):
        theme_named(text)


@pytest.mark.slow
@pytest.mark.parametrize("track", [formule(OVAL), gp("START S [L90 L90]")], ids=["formule", "gp"])
def test_the_light_themes_use_under_a_quarter_of_the_ink(track):
    boards = [draw_board(analyse(track), theme) for theme in THEMES]
    full, *light = ((255 - printed(items_of(b), b.bounds, 3)).sum() for b in boards)
    assert all(0 < ink < full / 4 for ink in light)


@pytest.mark.slow
@every_board
def test_black_and_white_has_no_coloured_pixel(name, neutral):
    def coloured(theme):
        board = example(name, theme, neutral)
        pixels = printed(items_of(board), board.bounds, 0.5)
        return (pixels != pixels[..., :1]).any()

    assert coloured(INK_SAVING)
    assert not coloured(BLACK_AND_WHITE)


@pytest.mark.slow
@every_theme
@every_board
def test_every_text_stands_out_from_what_lies_under_it(name, neutral, theme):
    board, dots = example(name, theme, neutral), 1.5
    items, box = items_of(board), board.bounds
    under = printed([item._replace(figure=wordless(item.figure)) for item in items], box, dots)
    faded = {theme.dimmed.ink, theme.dimmed.area(theme.dimmed.blue)[1]}  # beside unused road
    contrasts = []
    for item in items:
        for text in item.figure.shapes:
            if isinstance(text, Text) and text.text and text.fill not in faded:
                spots = points_under(item, text)
                pixels = [
                    under[int((box.top - y) * dots), int((x - box.left) * dots)] for x, y in spots
                ]
                ink = luminance(list(bytes.fromhex(text.fill[1:]))) + 0.05
                ground = luminance(pixels) + 0.05
                contrasts.append(
                    (np.quantile(np.maximum(ink / ground, ground / ink), 0.2), text.text)
                )
    assert len(contrasts) > 50
    assert min(contrasts)[0] > 4.4, min(contrasts)


@pytest.mark.slow
@every_theme
def test_gp_lanes_read_by_their_pips_on_a_photocopy(theme):
    track = paint(gp("S"), [(Field(Leg(1), 1), 3)], (LaneColour.WHITE, LaneColour.BLUE))
    items = items_of(draw_board(analyse(track), theme))

    def pips(lane, x, width):
        top = 32 - 16 * lane
        copy = photocopied(printed(items, Rect(x - width / 2, top - 13, x + width / 2, top - 3), 6))
        return blots(copy != copy[0, 0])

    assert [pips(lane, 54, 30) for lane in (0, 2)] == [3, 2]
    assert pips(3, 18, 30) == 1
    assert [pips(lane, x, 9.4) for lane in (1, 3) for x in (45, 63)] == [3, 2, 2, 1]


def test_black_and_white_has_no_grey_for_a_photocopier_to_lose():
    for name in "gp-flyover", "formule-flyover":
        shapes = (
            s for i in items_of(example(name, BLACK_AND_WHITE, False)) for s in i.figure.shapes
        )
        colours = {getattr(shape, part, None) for shape in shapes for part in ("fill", "stroke")}
        assert colours == {None, "#000000", "#ffffff"}


@pytest.mark.parametrize("theme", [INK_SAVING, BLACK_AND_WHITE], ids=lambda theme: theme.name)
def test_on_bare_paper_a_segment_shows_its_outline_and_no_scenery(theme):
    items = items_of(draw_board(analyse(formule("L90")), theme))
    assert printed(items, Rect(110, -88, 178, -50), 4).min() == 255
    assert printed(items, Rect(179, -88, 181, -50), 8).min() < 200


def test_a_photocopy_shows_the_finish_row_and_a_corners_fields():
    def toner(track, box):
        items = items_of(draw_board(analyse(track), BLACK_AND_WHITE))
        return photocopied(printed(items, box, 6))

    assert blots(toner(formule(OVAL), Rect(111, 11, 141, 25))) > 8
    assert not toner(formule(OVAL), Rect(147, 11, 177, 25)).any()
    for side in Rect(200, 33, 340, 34), Rect(200, -34, 340, -33):
        assert blots(toner(gp("S [S] S"), side)) > 20
        assert not toner(gp("S S S"), side).any()


def test_unused_road_is_dashed_so_that_a_dark_photocopy_still_shows_it():
    layers = dict(draw_board(analyse(formule(SHORT_WAY, LONG_WAY)), BLACK_AND_WHITE).layers)

    def pieces_of_edge(layer):
        straight = next(i for i in layers[layer] if i.figure.bounds.height < 60)
        pixels = printed([Placed(straight.figure)], Rect(3, 26, 33, 28), 6)
        return blots(pixels.mean(axis=2) < 220)

    assert pieces_of_edge("road") == 1
    assert pieces_of_edge("unused-road") > 4


def test_eight_liveries_differ_in_black_and_white():
    def token(livery):
        figures = (
            car("#e5342b", BLACK_AND_WHITE, livery),
            number_disc(1, "#e5342b", BLACK_AND_WHITE),
        )
        return printed(map(Placed, figures), Rect(-16, -8, 16, 8), 6)

    tokens = [token(livery) for livery in range(8)]
    assert all((pixels == pixels[..., :1]).all() for pixels in tokens)
    assert all(
        (one != other).mean() > 0.08 for one, other in combinations(map(photocopied, tokens), 2)
    )


@every_theme
def test_a_die_shows_its_pips(theme):
    faces = (
        printed([Placed(die(face, theme))], Rect(-6.5, -6.5, 6.5, 6.5), 6) for face in range(1, 7)
    )
    assert [blots(photocopied(face)) for face in faces] == [1, 2, 3, 4, 5, 6]
