"""The rules card's pictures and example turn follow the house rules, however odd those are."""

import random

import pytest

from tests.export.kit.sample_tracks import BARE_FORMULE, FORMULE, GP, row_each, with_rules
from tests.export.printed_text import printed, words_on
from trackforge.base.colours import LaneColour
from trackforge.base.formule.house_rules import VergeReturn
from trackforge.base.gp.house_rules import CardRow
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.export.formule.lessons import formule_lessons
from trackforge.export.games import GAME_EXPORTS
from trackforge.export.gp.lessons import gp_lessons
from trackforge.export.options import ExportOptions, paper_named


def lessons_of(track, **changes):
    lessons = gp_lessons if track.game is GP.game else formule_lessons
    rows = lessons(with_rules(track, **changes).house_rules, FULL_COLOUR)
    return {lesson.title: lesson for row in rows for lesson in row}


def words(lesson):
    return " ".join(note.text for note in lesson.notes)


def picture(lesson):
    items = lesson.diagram.items(lesson.diagram.focus)
    return [(item.figure.shapes, item.at) for item in items]


def car_a(lesson):
    items = lesson.diagram.items(lesson.diagram.focus)
    (letter,) = (each for each in printed(items) if each.text == "A")
    return letter.ink.centroid


def ranges(lesson):
    return [note.lead.shapes[1].text for note in lesson.notes if note.lead]


def test_formules_example_adds_up():
    example = words(lessons_of(FORMULE)["An example turn"])
    for part in (
        *("from 320 to 200 km/h, which costs 2 tyres", "drives 5 cells"),
        *("80 km/h too fast for the cell marked 120, so it makes 2 throws", "throw costs 2 tyres"),
        "24 tyres left of 28",
    ):
        assert part in example


def test_formules_house_rules_change_the_example_and_its_dice():
    usual = lessons_of(FORMULE)
    changed = lessons_of(
        FORMULE,
        braking=(0, 1, 5, 6, 9, 9, 9, 9),
        die_tyres=(1, 1, 1, 7, 0, 1),
        off_faces=(3,),
        grid_tyres=(40,) * 6,
    )
    for part in "costs 5† tyres", "throw costs 7 tyres", "28 tyres left of 40":
        assert part in words(changed["An example turn"])
    assert "throws a 3 and goes off. Braking to 0 costs 9† tyres" in words(changed["Going off"])
    differing = [title for title in usual if picture(usual[title]) != picture(changed[title])]
    assert differing == ["An example turn", "Going off"]


def test_a_running_return_ends_a_cell_further_on():
    whole, running = (
        lessons_of(FORMULE, verge_return=way)["Coming back from the verge"] for way in VergeReturn
    )
    assert car_a(running).x - car_a(whole).x == pytest.approx(33, abs=3)
    assert "ordinary move" in words(running)


def test_going_off_is_shown_only_if_a_throw_can_cause_it():
    assert "Going off" not in lessons_of(BARE_FORMULE)
    assert "Going off" not in lessons_of(FORMULE, off_faces=(), die_tyres=(0,) * 6)
    assert "has no tyres to pay" in words(lessons_of(FORMULE, off_faces=())["Going off"])


def test_gps_pictures_give_every_total_its_outcome():
    lessons = lessons_of(GP)
    assert ranges(lessons["A throw into a corner"]) == ["2", "3–6", "7–9", "10–12"]
    assert ranges(lessons["A collision"]) == ["2", "3–5", "6–12"]
    assert "hits D" in words(lessons["A collision"])


def test_the_lane_card_changes_the_lane_that_gps_example_ends_in():
    heights = []
    for colour in LaneColour.BLUE, LaneColour.WHITE, LaneColour.RED:
        example = lessons_of(GP, lane_card=(CardRow(1, (colour,)),))["An example turn"]
        assert f"its next throw is {colour.dice} di" in words(example)
        heights.append(round(car_a(example).y))
    assert heights == sorted(set(heights))
    generous = lessons_of(GP, lane_card=row_each(5))["An example turn"]
    assert "allows every lane" in words(generous)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_any_house_rules_give_a_whole_example(seed):
    pick = random.Random(seed).choice
    steps, costs = seed % 12 + 1, (0, 0, 1, 3, 99)
    lessons = lessons_of(
        FORMULE,
        top_speed=40 * steps,
        speeding_up=(0,) * steps,
        braking=tuple(pick(costs) for _step in range(steps)),
        grid_tyres=(pick([0, 1, 28, 99]),) * 6,
        die_tyres=tuple(pick(costs) for _face in range(6)),
        off_faces=pick([(), (1,), (2, 3, 4, 5, 6)]),
        verge_return=pick(list(VergeReturn)),
    )
    example = lessons["An example turn"]
    assert f"drives {min(steps, 5)} cell" in words(example)
    assert example.notes[-1].lead == "Result"


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("track", [FORMULE, GP])
def test_the_pictures_take_one_legible_page_in_czech_too(track, paper, czech):
    options = ExportOptions(paper=paper_named(paper))
    pages = GAME_EXPORTS[track.game].reference_pages(track, options)
    (page,) = (page for page in pages if "v obrázcích" in page.bookmark)
    assert "Příklad tahu" in words_on(page)
    assert min(each.size for each in printed(page.items)) >= 2
    assert min(each.size for each in printed(page.items) if " " in each.text) >= 3
