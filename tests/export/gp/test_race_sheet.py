"""The race sheet is read back from its PDF."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pytest
import shapely

from tests.export.gp.sample_races import (
    LONG_NAME,
    ONE_WORD,
    entered,
    renamed,
    stables,
    with_terms,
    zigzag,
)
from tests.export.measure import extent, inked, picture, size_mm, text_of
from tests.export.printed_text import printed
from tests.track.circuits import EIGHT, GP_OVAL, LONG_WAY, OVAL, SHORT_WAY, code, formule, found, gp
from trackforge.base.colours import LaneColour
from trackforge.base.errors import CancelledError, InputError
from trackforge.base.game import Game
from trackforge.drawing.shapes import Text
from trackforge.engine import Throw
from trackforge.export.blocks import MARGIN
from trackforge.export.font import fitted_size, text_width
from trackforge.export.gp.race_sheet.board_setup import setup_instructions
from trackforge.export.gp.race_sheet.front import front_page
from trackforge.export.gp.race_sheet.protocol import protocol_pages
from trackforge.export.gp.race_sheet.track_rules import RuleStatus, track_rules
from trackforge.export.options import A4, paper_named
from trackforge.export.race_sheet import export_race_sheet
from trackforge.files.examples import open_track
from trackforge.playtest.drivers import run
from trackforge.track import checks
from trackforge.track.games import analyse
from trackforge.track.gp import checks as gp_checks
from trackforge.track.gp.edits import move_start_line, paint
from trackforge.track.marks import Field, Leg, StartLine
from trackforge.track.model import empty_track

LETTER = paper_named("Letter")
CLUB = open_track("gp-club-board")


@pytest.fixture
def sheet(tmp_path):
    def pages(track, paper=A4, saved=None):
        export_race_sheet(track, tmp_path / "sheet.pdf", paper, saved)
        return pdfium.PdfDocument((tmp_path / "sheet.pdf").read_bytes())

    return pages


def words(page):
    return " ".join(text_of(page).split())


def collisions(page):
    texts, boxes = [], []
    for item in page.items:
        for text in (shape for shape in item.figure.shapes if isinstance(shape, Text)):
            size, (x, y) = fitted_size(text), text.at
            width = text_width(text.printable, size, text.bold)
            x -= width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
            corners = item.map([(x, y - 0.55 * size), (x + width, y + 0.55 * size)])
            texts.append(text.text)
            boxes.append(shapely.box(*(value for corner in corners for value in corner)))
    pairs = shapely.STRtree(boxes).query(boxes, predicate="intersects").T
    return [(texts[one], texts[other]) for one, other in pairs if one < other]


def test_the_front_page_has_what_the_jury_needs(sheet):
    front, protocol = sheet(with_terms(CLUB, sponsor="Pivovar <b>Łódź</b>", laps=3, rethrows=8))
    for expected in (
        *("Club Board", "Grand Prix", "Pivovar <b>Łódź</b>", "Legal", "START S*4 [L90] S*2"),
        *("3 Laps", "Penalty limit", "Re-throws per stable", "at least 6 G22 8 ✓"),
        *("1 Lipová 22–25 4 3", "4 Kaplička 105–108 3 3", "A1, B1, C1, D1, E1"),
        "the first corner G5 21 fields ✓ met",
    ):
        assert expected in words(front)
    for expected in "Stable", "Driver", "Training", "Grid", "Pit stop", "Penalty", "Place":
        assert expected in words(protocol)


def test_an_illegal_route_gets_a_sheet_that_says_so(sheet):
    text = words(sheet(gp("START S [L90*2] S*6 [L90*2] S*4"))[0])
    assert "Not legal: 1 error" in text
    assert "the first corner G5 6 fields ✗ broken" in text
    assert "Only 6 fields lie between" in text
    assert "Route" not in text


STRAINS = {
    "no corner": gp("START S*3 L90*2 S*6 L90*2 S*2"),
    "one segment": gp("S"),
    "half squares": gp("START L60 [L90T] R60 [R90T] L60 [L90T]"),
    "60 corners": with_terms(renamed(zigzag(60), ONE_WORD), laps=99, penalty_limit=0),
    "every corner at fault": renamed(gp("START " + "[L90]:0:0 S [R90]:9 S " * 32), ONE_WORD),
    "forks": renamed(CLUB, LONG_NAME),
}


@pytest.mark.slow
@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
@pytest.mark.parametrize("name", STRAINS)
def test_two_pages_hold_it_all_within_their_margins(sheet, name, paper):
    track = STRAINS[name]
    pages = sheet(track, paper)
    assert len(pages) == 2 + (name == "every corner at fault")  # its code needs a page
    for page in pages:
        assert size_mm(page) == pytest.approx(paper[1:], abs=0.01)
        left, top, width, height = extent(inked(picture(page, 2)), 2)
        rims = left, top, paper.width - left - width, paper.height - top - height
        assert min(rims) >= MARGIN - 0.7
    assert collisions(protocol_pages(track, None, paper)[0]) == []
    assert collisions(front_page(analyse(track), paper)) == []


@pytest.mark.slow
def test_the_fullest_front_page_fits_the_shortest_paper_in_legible_type():
    analysis = analyse(STRAINS["every corner at fault"])
    page = front_page(analysis, paper_named("21 x 21 cm"))
    sentences = [each for each in printed(page.items) if " " in each.text or "W" in each.text]
    assert min(each.size for each in sentences) >= 2
    assert min(each.ink.bounds[1] for each in printed(page.items)) >= MARGIN


@pytest.mark.slow
def test_sixty_corners_are_all_listed_and_more_are_counted(sheet):
    analysis = analyse(zigzag(60))
    text = words(sheet(analysis.track, LETTER)[0])
    assert (found(analysis.track), len(analysis.lap.corners)) == ([], 60)
    assert len(re.findall(r"\d+ \d+–\d+ 4 3", text)) == 60
    for paper in A4, LETTER:
        assert "Corner Fields Brake zone Return lane" in words(sheet(analysis.track, paper)[0])
    assert "8 more corners are not listed" in words(sheet(zigzag(68))[0])


def test_the_longest_names_of_track_route_and_sponsor_are_printed_whole(sheet):
    assert words(sheet(renamed(CLUB, LONG_NAME))[0]).count(LONG_NAME) == 3


def test_every_finding_that_the_checks_can_make_has_its_rule():
    codes = {
        node.value
        for path in (*Path(checks.__file__).parent.glob("*.py"), Path(gp_checks.__file__))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+(-[a-z]+)+", str(node.value))
    }
    listed = {code for rule in track_rules(analyse(CLUB)) for code in rule.codes}
    no_rules_of_the_game = {"over-box", "over-table", "coarse-picture"}
    assert (codes | {"overlap"}) - no_rules_of_the_game == listed


@pytest.mark.parametrize(
    ("track", "code", "verdict", "measured"),
    [
        (gp("START S"), "open-end", RuleStatus.BROKEN, "gap of 360 mm"),
        (gp("START S"), "lap-too-short", RuleStatus.NOT_JUDGED, "10 fields so far"),
        (gp("S*4 [L90*2] S*4 [L90*2]"), "start-too-close", RuleStatus.NOT_JUDGED, "–"),
        (gp(EIGHT), "level-crossing", RuleStatus.MET, "0 crossings on the level"),
        (gp(re.sub("[BU]", "X", EIGHT)), "level-crossing", RuleStatus.BROKEN, "1 crossing"),
        (gp("START S*3 [L90*2] S*4 [L90*2]"), "grid-in-corner", RuleStatus.WARNING, "4 fields"),
        (gp(GP_OVAL.replace("]", "]:6", 1)), "no-brake-zone", RuleStatus.WARNING, "4 to 6 fields"),
        (gp(GP_OVAL.replace("]", "]:0", 1)), "no-brake-zone", RuleStatus.BROKEN, "0 to 4 fields"),
        (with_terms(CLUB, laps=9), "laps-out-of-range", RuleStatus.BROKEN, "9"),
        (with_terms(CLUB, laps=9, rethrows=1), "rethrows-too-few", RuleStatus.NOT_JUDGED, "1"),
        (with_terms(CLUB, rethrows=4), "rethrows-too-few", RuleStatus.BROKEN, "4"),
    ],
)
def test_a_rule_shows_its_measure_and_the_checks_verdict(track, code, verdict, measured):
    (rule,) = (rule for rule in track_rules(analyse(track)) if code in rule.codes)
    assert rule.status(checks.check(analyse(track))) is verdict
    assert rule.measured.startswith(measured)


def test_the_line_is_placed_by_what_a_neutral_board_shows():
    board = gp(SHORT_WAY, LONG_WAY)
    assert "A1, B1" in setup_instructions(analyse(board))
    longer = replace(board, chosen=1)
    assert "A2, B2" in setup_instructions(analyse(longer))
    assert "16 fields between the start line and overlay A2" in setup_instructions(analyse(longer))
    on_fork = move_start_line(longer, StartLine(analyse(longer).lap.legs[4], 2))
    assert "on overlay A2, after its field 2" in setup_instructions(analyse(on_fork))
    assert setup_instructions(analyse(gp(GP_OVAL))).startswith("Leave 16 fields")


@pytest.mark.slow
def test_a_race_fills_the_protocol_and_brings_its_terms(sheet):
    saved = entered(with_terms(CLUB, laps=3), [("Eva", "Orli"), ("Jan", "Orli")])
    saved.race.apply(Throw((1, 1)))
    saved.race.apply(saved.race.legal_actions()[-1])
    front, protocol = sheet(CLUB, saved=saved)
    assert "3 Laps" in words(front)
    assert "1 Orli Eva 1 0 1 4 0 (1) racing 2 Orli Jan 2 0 0 4 0 (2) racing" in words(protocol)
    assert "The race is not over" in words(protocol)


@pytest.mark.slow
@pytest.mark.parametrize(("cars", "pages"), [(27, 2), (36, 3)])
def test_only_a_long_entry_list_takes_more_pages(sheet, cars, pages):
    track = gp(GP_OVAL)
    saved = entered(track, stables(cars), training=True)
    run(saved.race, seed=1)
    document = sheet(track, LETTER, saved)
    text = " ".join(map(words, document))
    assert len(document) == pages
    assert all(f"{stable} {driver} " in text for driver, stable in stables(cars))
    assert text.count("– did not start") == cars - 24


@pytest.mark.slow
def test_long_names_stay_in_their_cells():
    saved = entered(CLUB, [(ONE_WORD, LONG_NAME), (LONG_NAME, ONE_WORD)])
    run(saved.race, seed=2)
    assert collisions(protocol_pages(CLUB, saved, LETTER)[0]) == []


@pytest.mark.slow
@pytest.mark.usefixtures("installed_fonts")
def test_characters_that_the_font_lacks_are_returned(tmp_path):
    assert export_race_sheet(CLUB, tmp_path / "a.pdf") == ""
    saved = entered(CLUB, [("鈴木", "")])
    assert export_race_sheet(CLUB, tmp_path / "a.pdf", saved=saved) == "鈴木"


def test_a_refusal_or_a_cancel_writes_nothing(tmp_path):
    def cancel(done, total):
        raise CancelledError

    path = tmp_path / "a.pdf"
    with pytest.raises(InputError, match="Only GP"):
        export_race_sheet(formule(OVAL), path)
    with pytest.raises(InputError, match="no segments"):
        export_race_sheet(empty_track(Game.GP), path)
    with pytest.raises(InputError, match="not run on this track"):
        export_race_sheet(gp(GP_OVAL), path, saved=entered(CLUB, stables(1)))
    with pytest.raises(CancelledError):
        export_race_sheet(CLUB, path, progress=cancel)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("corners", [4, 100, 400])
def test_the_code_is_printed_whole_however_long_it_is(sheet, corners):
    track = paint(zigzag(corners), [(Field(Leg(2), 1), 0)], (LaneColour.BLUE,))
    printed_words = " ".join(" ".join(text_of(page) for page in sheet(track)).split())
    assert code(track) in printed_words
    assert ("It is on the last page." in printed_words) == (corners > 4)


@pytest.mark.slow
def test_the_sheet_says_when_its_code_lacks_the_house_rules(sheet):
    track = gp(GP_OVAL)
    assert "track file" not in text_of(sheet(track)[0])
    changed = replace(track, house_rules=replace(track.house_rules, most_laps=6))
    assert "does not hold this track's house rules" in text_of(sheet(changed)[0])
