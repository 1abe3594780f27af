"""Tests of the quick fixes that are offered for findings."""

from dataclasses import replace

import pytest

from tests.track.circuits import EIGHT, GP_OVAL, OVAL, code, formule, found, gp
from trackforge.base.terms import Terms
from trackforge.track.checks import check
from trackforge.track.edits import pasting
from trackforge.track.games import analyse
from trackforge.track.gp.edits import move_start_line, with_corner
from trackforge.track.gp.start_line import legal_line_positions, line_after
from trackforge.track.marks import Leg, Route, StartLine
from trackforge.track.quick_fixes import quick_fix_for

LEGAL = gp(GP_OVAL)
FAULTY = {
    "overlap": gp(EIGHT.replace("B", "S").replace("U", "S")),
    "level-crossing": gp(EIGHT.replace("B", "X").replace("U", "X")),
    "stray-segment": pasting.paste(formule(OVAL), formule("S L60"), None)[0],
    "no-start": replace(LEGAL, routes=(Route(),)),
    "start-too-close": move_start_line(LEGAL, StartLine(Leg(4), 1)),
    "grid-in-corner": move_start_line(LEGAL, StartLine(Leg(15), 1)),
    "corner-misdriven": with_corner(LEGAL, 0, LEGAL.corners[0].reversed()),
    "no-brake-zone": gp(GP_OVAL.replace("]", "]:0", 1)),
    "no-return-lane": gp(GP_OVAL.replace("]", "]:4:0", 1)),
    "no-corner": replace(LEGAL, corners=()),
    "no-laps": formule(OVAL).with_terms(Terms(laps=0)),
    "laps-out-of-range": LEGAL.with_terms(Terms(laps=9)),
    "rethrows-too-few": LEGAL.with_terms(Terms(rethrows=1)),
    "penalty-limit-too-low": LEGAL.with_terms(Terms(penalty_limit=1)),
}


def fixed(track):
    (finding,) = check(analyse(track))
    return quick_fix_for(analyse(track), finding).apply()


@pytest.mark.parametrize("fault", FAULTY)
def test_a_quick_fix_leaves_nothing_to_report(fault):
    assert found(FAULTY[fault]) == [fault]
    assert found(fixed(FAULTY[fault])) == []


def test_the_line_moves_back_no_further_than_it_must():
    assert analyse(fixed(FAULTY["start-too-close"])).lap.fields_to_first_corner == 13


def test_the_later_straight_goes_over_the_bridge():
    assert code(fixed(FAULTY["overlap"])) == EIGHT.replace("B", "?").replace("U", "B").replace(
        "?", "U"
    )


def test_no_quick_fix_is_offered_where_no_place_is_legal():
    analysis = analyse(gp("START [L90*2] S [L90*2]"))
    assert quick_fix_for(analysis, check(analysis)[0]) is None


def test_the_legal_start_places_are_those_that_the_checks_accept():
    lap = analyse(LEGAL).lap
    verdicts = {line: found(move_start_line(LEGAL, line)) for line in map(line_after, lap.fields)}
    assert {place.line: place.clear_grid for place in legal_line_positions(lap)} == {
        line: not findings
        for line, findings in verdicts.items()
        if "start-too-close" not in findings
    }
