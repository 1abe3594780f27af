"""What the kit holds, and that it agrees with the house rules and the engine."""

import math
from collections import Counter
from dataclasses import fields, replace

import pytest
import shapely

from tests.engine.scenarios import OVAL, along, at, drive, gp_grid, gp_scenario
from tests.export.kit.sample_tracks import (
    BARE_FORMULE,
    FORMULE,
    GP,
    LAVISH_FORMULE,
    row_each,
    termed,
    with_rules,
)
from tests.export.printed_text import lines_of, printed, words_on
from trackforge.base.errors import CancelledError
from trackforge.base.formule.house_rules import MAX_TYRES, FormuleRules, VergeReturn
from trackforge.base.gp.house_rules import GpRules
from trackforge.drawing.formule.tokens import token_values
from trackforge.drawing.shapes import Circle, Line, Rect
from trackforge.drawing.theme import BLACK_AND_WHITE, FULL_COLOUR
from trackforge.engine import Entrant, FormuleRace, FormuleSetup, Throw
from trackforge.engine.formule.actions import FormuleOutcome
from trackforge.engine.gp.actions import Accept
from trackforge.engine.gp.race import Phase
from trackforge.export.formule.kit import formule_pieces
from trackforge.export.gp.kit import gp_pieces
from trackforge.export.gp.throw_cards import throw_cards
from trackforge.export.layouts.kit import kit_pages
from trackforge.export.options import ExportOptions
from trackforge.export.page import CUT_LAYER

OPTIONS = ExportOptions()
ODD_FORMULE = with_rules(
    FORMULE,
    speeding_up=(0, 1, 3, 5, 7, 9, 11, 13),
    braking=(2, 4, 6, 8, 10, 12, 14, 17),
    die_tyres=(0, 3, 1, 0, 7, 2),
    off_faces=(1, 5),
    grid_tyres=(41, 42, 43, 44, 45, 46),
)
FORMULE_CHANGES = {
    "top_speed": {"top_speed": 280, "speeding_up": (0,) * 7, "braking": (1,) * 7},
    "speeding_up": {"speeding_up": (0, 0, 0, 1, 2, 4, 8, 17)},
    "braking": {"braking": (1, 1, 2, 3, 4, 5, 6, 7)},
    "grid_tyres": {"grid_tyres": (27, 28, 29, 29, 30, 30)},
    "pit_tyres": {"pit_tyres": 29},
    "die_tyres": {"die_tyres": (1, 2, 3, 0, 0, 0)},
    "off_faces": {"off_faces": (5,)},
    "verge_return": {"verge_return": VergeReturn.RUNNING},
}
GP_CHANGES = {
    "lane_card": row_each(3),
    "pit_table": row_each(3),
    "training_table": row_each(3),
    "training_throws": 4,
    "start_dice": 1,
    "stable_size": 2,
    "grid_places": 20,
    "least_laps": 1,
    "most_laps": 6,
    "least_penalty_limit": 4,
    "winner_rethrows": 2,
    "skips_to_exclude": 4,
}


def kit_words(track):
    return words_on(*kit_pages(track, OPTIONS))


def pieces_called(label, track, options=OPTIONS):
    pieces = gp_pieces if isinstance(track.house_rules, GpRules) else formule_pieces
    return [p for p in pieces(track, track.house_rules, options) if p.label.startswith(label)]


def cut_apart(cutout):
    """The outlines that scissors leave."""
    lines = [shapely.LinearRing(cutout.outline), *map(shapely.LineString, cutout.inner_cuts)]
    return list(shapely.polygonize([shapely.union_all(lines, grid_size=0.001)]).geoms)


@pytest.mark.slow
@pytest.mark.parametrize("track", [FORMULE, GP])
def test_a_track_with_no_segments_has_a_kit_of_four_named_sheets(track):
    pages = kit_pages(track, OPTIONS)
    assert [page.sheet for page in pages] == ["1", "2", "3", "4"]
    assert pages[0].bookmark == "Rules card"
    assert pages[-1].bookmark == "Pieces to cut out, sheet 4"
    cut = [any(group.layer == CUT_LAYER for group in page.groups) for page in pages]
    assert cut == [False, False, track is FORMULE, True]


def test_it_can_be_cancelled():
    def cancel(done, total):
        raise CancelledError

    with pytest.raises(CancelledError):
        kit_pages(GP, OPTIONS, cancel)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [field.name for field in fields(FormuleRules)])
def test_every_formule_house_rule_shows(rule):
    assert kit_words(with_rules(FORMULE, **FORMULE_CHANGES[rule])) != kit_words(FORMULE)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [field.name for field in fields(GpRules)])
def test_every_gp_house_rule_shows(rule):
    assert kit_words(with_rules(GP, **{rule: GP_CHANGES[rule]})) != kit_words(GP)


def test_the_rules_card_and_score_sheet_follow_the_terms():
    track = termed(GP, laps=4, penalty_limit=6, rethrows=10, sponsor="Pivovar")
    card, _lessons, score, _pieces = kit_pages(track, OPTIONS)
    race = gp_grid(3, terms=track.route.terms)
    shared = race.cars[1].stable.shared_rethrows
    for words in "has 4 laps", "retires at 6 points", f"shares {shared} re-throws":
        assert words in words_on(card)
    assert "Pivovar" in words_on(score)
    boxes = [[len(t) for t in line if "☐" in t] for line in lines_of(score.items)]
    stable = [[4, 1, 6, 1, shared], [4, 1, 6, 1], [4, 1, 6, 1]]
    assert list(filter(None, boxes)) == stable * 8
    assert race.cars[1].rethrows == 1 + shared


def formule_race(track):
    entrants = tuple(map(Entrant, range(1, 7)))
    return FormuleRace(FormuleSetup(OVAL, track.house_rules, entrants, 2))


def test_the_printed_tyres_are_what_the_engine_charges_and_hands_out():
    card = kit_pages(ODD_FORMULE, OPTIONS)[0]
    rows = {line[0]: line[1:9] for line in lines_of(card.items)}
    race = formule_race(ODD_FORMULE)
    stocks = ", ".join(str(car.tyres) for car in race.cars.values())
    assert stocks in words_on(card).replace("†", "")
    from_rest = race.speedometer()[1:]
    assert rows["Change, km/h"] == [str(option.speed) for option in from_rest]
    assert rows["Speeding up"] == [str(option.cost) for option in from_rest]
    race.car.speed = 320
    assert rows["Braking"] == [str(option.cost) for option in race.speedometer()[-2::-1]]


@pytest.mark.slow
@pytest.mark.parametrize("face", range(1, 7))
def test_the_printed_die_does_what_the_engine_does(face):
    race = formule_race(ODD_FORMULE)
    car, marked = race.car, race.cells.index[2, 18]
    speed = race.cells.limit[marked] + 40
    race.traffic.put(car, car.position.area, race.cells.index[2, 17])
    car.speed = speed
    race._to_play.append(car)
    race._next_turn()
    move = drive(race, speed, along(2, 18, 17 + speed // 40), [face])
    cost = move.tyres_before - car.tyres
    paid = f"−{cost} tyre" + "s" * (cost > 1) if cost else "No harm"

    texts = [each.text for each in printed(kit_pages(ODD_FORMULE, OPTIONS)[0].items)]
    caption = texts[texts.index("The die in a bend†") + face]
    assert caption == ("Go off" if move.outcome is FormuleOutcome.OFF else paid)


def read_card(card):
    """For each total, the pips of the swatches that stand level with it."""
    pips = [
        (item.at[1], sum(isinstance(shape, Circle) for shape in item.figure.shapes))
        for item in card.items
    ]
    allowed = {}
    for each in printed(card.items):
        if each.text.replace("–", "").isdigit():
            ends = [int(end) for end in each.text.split("–")]
            level = {count for y, count in pips if count and abs(y - each.ink.centroid.y) < 1}
            allowed |= dict.fromkeys(range(ends[0], ends[-1] + 1), level)
    return allowed


def dice_making(total):
    count = math.ceil(total / 6)
    return tuple(total // count + (index < total % count) for index in range(count))


def pips_on_offer(race, move):
    """Of the lanes that the engine offers, or of the only one, which it has already taken."""
    if race.phase is not Phase.LANE:
        return {move.end.colours[0].dice}
    return {race.landing.spot.lanes[action.lane - 1][0].dice for action in race.legal_actions()}


def thrown(dice, field, rules, pit=False):
    race = gp_scenario(at(field), rules=rules)
    race.phase, race.dice_due, race.announced = Phase.THROW, len(dice), pit
    race.apply(Throw(dice))
    return race, race.apply(Accept())


CARDS = [
    GP,
    with_rules(GP, lane_card=row_each(18), pit_table=row_each(6), training_table=row_each(18)),
]


@pytest.mark.parametrize("track", CARDS)
def test_the_lane_card_allows_what_the_engine_allows(track):
    rules = track.house_rules
    card = read_card(throw_cards(rules, FULL_COLOUR)[0])
    assert card == {
        total: pips_on_offer(*thrown(dice_making(total), 2, rules)) for total in range(1, 19)
    }


@pytest.mark.parametrize("track", CARDS)
def test_the_pit_stop_table_allows_what_the_engine_allows(track):
    rules, offered = track.house_rules, {}
    for face in range(1, 7):
        race, _move = thrown((4,), len(gp_grid().spots.road) - 1, rules, pit=True)
        offered[face] = pips_on_offer(race, race.apply(Throw((face,))))
    assert read_card(throw_cards(rules, BLACK_AND_WHITE)[-2]) == offered


@pytest.mark.parametrize("track", CARDS)
def test_the_training_table_earns_what_the_engine_gives(track):
    earned = {}
    for total in range(1, 19):
        training = gp_grid(rules=track.house_rules, training=True).training
        training.dice_due = len(dice_making(total))
        training.apply(Throw(dice_making(total)))
        earned[total] = {training.dice_due}
    assert read_card(throw_cards(track.house_rules, FULL_COLOUR)[-1]) == earned


@pytest.mark.parametrize("track", [BARE_FORMULE, FORMULE, LAVISH_FORMULE])
def test_six_speedometers_show_every_speed_beside_its_cells(track):
    dials = pieces_called("Speedometer", track)
    assert len(dials) == len(pieces_called("Pointer", track)) == 6
    bearings = {}
    for each in printed(dials[0].items[:1]):
        if each.text.isdigit():
            bearing = math.atan2(each.ink.centroid.x, each.ink.centroid.y)
            bearings.setdefault(round(bearing, 2), []).append(int(each.text))
    speeds = [option.speed for option in formule_race(track).speedometer()]
    assert [bearings[bearing] for bearing in sorted(bearings)] == [[s, s // 40] for s in speeds]


def test_a_purse_makes_up_every_amount():
    for most in range(MAX_TYRES + 1):
        amounts = {0}
        for worth in token_values(most):
            amounts |= {amount + worth for amount in amounts}
        assert amounts >= set(range(most + 1))


@pytest.mark.parametrize(
    ("track", "ones", "fives"),
    [(FORMULE, 60, 24), (with_rules(FORMULE, pit_tyres=41), 60, 42), (BARE_FORMULE, 0, 0)],
)
def test_there_are_tyres_for_six_full_stocks(track, ones, fives):
    strips = pieces_called("Tyre tokens", track)
    worths = Counter(each.text for strip in strips for each in printed(strip.items))
    assert worths == +Counter({"1": ones, "5": fives})
    assert sum(len(cut_apart(strip)) for strip in strips) == ones + fives


@pytest.mark.parametrize(("laps", "counted"), [(1, 4), (7, 6), (16, 15)])
def test_there_are_tokens_for_every_lap_but_the_last(laps, counted):
    strips = pieces_called("Lap tokens", termed(FORMULE, laps=laps))
    assert sum(int(each.text) for strip in strips for each in printed(strip.items)) == 6 * counted


@pytest.mark.parametrize("edge", [90, 180, 400])
@pytest.mark.parametrize(("track", "count"), [(FORMULE, 6), (with_rules(GP, grid_places=23), 23)])
def test_every_car_folds_to_the_boards_scale(track, count, edge):
    numbers = []
    for strip in pieces_called("Cars", replace(track, edge_mm=edge)):
        folds = [
            shapely.LineString(item.map(shape.points))
            for item in strip.items
            for shape in item.figure.shapes
            if isinstance(shape, Line) and shape.dash
        ]
        for car in cut_apart(strip):
            own = [fold for fold in folds if car.contains(fold.centroid)]
            top = Rect(*shapely.MultiLineString(own).bounds)
            assert (top.width, top.height) == pytest.approx((edge / 9, edge / 18))
            (number,) = {each.text for each in printed(strip.items) if car.contains(each.ink)}
            numbers.append(int(number))
    assert sorted(numbers) == list(range(1, count + 1))


@pytest.mark.parametrize(
    ("theme", "size"), [(FULL_COLOUR, 2), (FULL_COLOUR, 3), (BLACK_AND_WHITE, 3)]
)
def test_stablemates_look_alike_and_stables_differ(theme, size):
    (strip,) = pieces_called("Cars", with_rules(GP, stable_size=size), ExportOptions(theme=theme))
    bodies = [item.figure.shapes for item in strip.items[3::5]]
    assert [bodies.index(body) for body in bodies] == [car - car % size for car in range(24)]
