"""The kit's pages stay legible whatever the rules, the paper, the theme and the language."""

import gettext
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
import shapely

from tests.export.gp.sample_races import LONG_NAME
from tests.export.kit import sample_tracks
from tests.export.kit.sample_tracks import FORMULE, GP
from tests.export.measure import picture
from tests.export.printed_text import printed, words_on
from trackforge.base import i18n
from trackforge.base.paper_sizes import Paper
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR, INK_SAVING
from trackforge.export.font import missing_characters
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.formule.rulebook import formule_rulebook
from trackforge.export.gp.rulebook import gp_rulebook
from trackforge.export.layouts.kit import kit_pages
from trackforge.export.options import ExportOptions, paper_named

pytestmark = pytest.mark.slow

TRACKS = {
    "formule": replace(FORMULE, name=LONG_NAME),
    "lavish formule": sample_tracks.LAVISH_FORMULE,
    "bare formule": sample_tracks.BARE_FORMULE,
    "gp": replace(GP, name=LONG_NAME),
    "lavish gp": sample_tracks.LAVISH_GP,
    "many boxes": sample_tracks.MANY_BOXES_GP,
    "bare gp": sample_tracks.BARE_GP,
}
OPTIONS = {
    "A4": ExportOptions(),
    "Letter": ExportOptions(paper=paper_named("Letter"), margin=15, bleed=5, theme=BLACK_AND_WHITE),
    "A3 sideways": ExportOptions(paper=paper_named("A3").turned(), theme=INK_SAVING),
    "smallest": ExportOptions(paper=Paper("square", 210, 210), margin=15, bleed=5),
}


def assert_legible(pages, options):
    assert not missing_characters(item for page in pages for item in page.items)
    for page in pages:
        assert sorted([page.width, page.height]) == sorted(options.paper[1:])
        within = shapely.box(0, 0, page.width, page.height).buffer(0.01 - options.margin)
        texts = []
        for group in page.groups:
            room = shapely.Polygon(group.clip) if group.clip else within
            own = printed(group.items)
            assert [each.text for each in own if not room.contains(each.ink)] == []
            texts += own
        inks = [each.ink for each in texts]
        pairs = shapely.STRtree(inks).query(inks, "intersects").T
        assert [(texts[a].text, texts[b].text) for a, b in pairs if a < b] == []
        cut_short = [each.text for each in texts if each.text.endswith("…")]
        assert [text for text in cut_short if text[:-1].strip() not in LONG_NAME] == []


def assert_whole_rules(track, pages):
    rules = track.house_rules
    if track.game is GP.game:
        book = gp_rulebook(rules, track.route.terms, FULL_COLOUR)
    else:
        book = formule_rulebook(rules, FULL_COLOUR)
    words = words_on(*pages)
    for section in book.sections:
        assert [text for text in section.paragraphs if " ".join(text.split()) not in words] == []


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
@pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)
def test_nothing_collides_is_clipped_or_is_lost(track, options):
    pages = kit_pages(track, options)
    assert_legible(pages, options)
    assert_whole_rules(track, pages)


class Wordy(gettext.NullTranslations):
    def gettext(self, message):
        return f"{message} {('wordy ' * 99)[: int(0.4 * len(message))]}".strip()

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.mark.parametrize("track", [FORMULE, GP, sample_tracks.LAVISH_GP])
def test_there_is_room_for_a_wordier_language(track, czech, monkeypatch):
    monkeypatch.setattr(i18n, "_catalogue", lambda language: Wordy())
    pages = kit_pages(track, OPTIONS["Letter"])
    assert_legible(pages, OPTIONS["Letter"])
    assert_whole_rules(track, pages)


@pytest.mark.parametrize("track", [FORMULE, GP])
def test_czech_fits(track, czech):
    assert_legible(kit_pages(track, OPTIONS["Letter"]), OPTIONS["Letter"])


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("track", [FORMULE, GP])
def test_the_rules_take_one_page_in_comfortable_type(track, paper):
    pages = kit_pages(replace(track, name="Brno"), ExportOptions(paper=paper_named(paper)))
    (card,) = (page for page in pages if page.bookmark == "Rules card")
    lines = [each for each in printed(card.items) if len(each.text) > 32]
    assert min(each.size for each in lines if not each.text.startswith("*")) >= 3
    assert max(each.size for each in lines if each.text.startswith("*")) >= 3


@pytest.mark.parametrize("track", [FORMULE, GP])
def test_the_plainer_themes_save_ink_and_black_and_white_has_no_colour(track):
    inks, tints = [], []
    for theme in FULL_COLOUR, INK_SAVING, BLACK_AND_WHITE:
        pdf = pdfium.PdfDocument(render_pdf(kit_pages(track, ExportOptions(theme=theme)), "Kit"))
        pictures = [picture(page, 2) for page in pdf]
        inks.append(sum((255 - pixels).sum() for pixels in pictures))
        tints.append(max((pixels.max(axis=2) - pixels.min(axis=2)).max() for pixels in pictures))
    assert inks[1] < 0.85 * inks[0]
    assert tints[0] > 100
    assert tints[2] == 0


def test_the_largest_cars_still_print_on_a4():
    options = ExportOptions(margin=15, bleed=5)
    assert_legible(kit_pages(replace(FORMULE, edge_mm=1000), options), options)
