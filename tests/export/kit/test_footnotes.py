"""No assumed or changed number looks official in print."""

import re
from dataclasses import fields, replace
from itertools import pairwise

import pytest

from tests.export.kit.sample_tracks import FORMULE, GP, with_rules
from tests.export.kit.test_contents import FORMULE_CHANGES, GP_CHANGES, pieces_called
from tests.export.printed_text import printed, words_on
from trackforge.base.formule.house_rules import FormuleRules
from trackforge.base.gp.house_rules import GpRules
from trackforge.drawing.formule.tyre_tables import tyre_tables
from trackforge.drawing.shapes import Placed
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.export.gp.race_sheet.front import front_page
from trackforge.export.layouts.kit import kit_pages
from trackforge.export.options import A4, ExportOptions
from trackforge.files.examples import open_track
from trackforge.track.games import analyse

ASSUMED = "* Assumed: the rulebook’s text does not give this."
CHANGED = "† House rule: changed for this track."


def card_of(track):
    return words_on(kit_pages(track, ExportOptions())[0])


def words_of(piece):
    return " ".join(each.text for each in printed(piece.items))


def marked_in(words):
    return re.findall(r"\S+[*†]", words)


def test_gps_rules_card_marks_only_the_size_of_a_stable():
    card = card_of(GP)
    assert marked_in(card) == ["3*"]
    assert "up to 3* cars" in card
    assert ASSUMED in card
    assert "†" not in card


@pytest.mark.parametrize(
    ("title", "note"), [("Lane card", ASSUMED), ("Pit-stop table", ASSUMED), ("Training", None)]
)
def test_a_throw_card_that_is_assumed_says_so_itself(title, note):
    words = words_of(pieces_called(title, GP)[0])
    assert (f"{title}*" in words and note in words) if note else "*" not in words


@pytest.mark.slow
@pytest.mark.parametrize("rule", [field.name for field in fields(GpRules)])
def test_every_changed_gp_rule_is_marked_as_a_house_rule(rule):
    words = words_on(*kit_pages(with_rules(GP, **{rule: GP_CHANGES[rule]}), ExportOptions()))
    assert len({word for word in marked_in(words) if word.endswith("†")}) == 1
    assert CHANGED in words


@pytest.mark.slow
def test_formules_rules_card_marks_the_top_speed_in_its_text():
    assert "up to 320* km/h" in card_of(FORMULE)
    assert "†" not in card_of(FORMULE)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [field.name for field in fields(FormuleRules)])
def test_every_changed_formule_rule_is_marked_as_a_house_rule(rule):
    card = card_of(with_rules(FORMULE, **FORMULE_CHANGES[rule]))
    assert CHANGED in card
    assert "†" in card.replace(CHANGED, "")


def test_a_winners_extra_rethrow_that_was_taken_away_is_a_house_rule_too():
    assert "has no extra re-throw.†" in card_of(with_rules(GP, winner_rethrows=0))


@pytest.mark.parametrize(
    ("track", "top", "note"),
    [
        (FORMULE, "320 *", "* assumed"),
        (
            with_rules(FORMULE, top_speed=80, speeding_up=(0, 0), braking=(0, 1)),
            "80 †",
            "† house rule",
        ),
    ],
)
def test_a_speedometer_marks_its_top_speed(track, top, note):
    words = words_of(pieces_called("Speedometer", track)[0])
    assert top in words
    assert note in words


def marks_of_the_tyre_tables(track):
    """Each mark with the number that it stands beside, and the footnote."""
    texts = [each.text for each in printed([Placed(tyre_tables(track.house_rules, FULL_COLOUR))])]
    return [a + b for a, b in pairwise(texts) if b in ("*", "†")], texts[1]


def test_the_tyre_tables_mark_what_the_rulebook_does_not_give():
    marks = ["2*", "4*", "8*", "1*", "3*", "4*", "6*", "7*"]
    assert marks_of_the_tyre_tables(FORMULE) == (marks, "* assumed")


def test_a_changed_cost_is_a_house_rule_whether_it_was_official_or_assumed():
    track = with_rules(FORMULE, top_speed=120, speeding_up=(0, 0, 5), braking=(0, 9, 2))
    assert marks_of_the_tyre_tables(track) == (["5†", "9†"], "† house rule")


def test_the_race_sheet_marks_a_limit_that_the_owner_changed():
    track = open_track("gp-flyover")
    assert "†" not in words_on(front_page(analyse(track), A4))
    changed = replace(track, house_rules=replace(track.house_rules, most_laps=9))
    words = words_on(front_page(analyse(changed), A4))
    assert "from 2 to 9†" in words
    assert CHANGED in words
