from tests.engine.scenarios import formule_scenario, on
from trackforge.engine.formule.actions import CourseArea
from trackforge.playtest.hints import hint


def test_a_formule_hint_gives_the_risk_of_the_path_that_it_means():
    race = formule_scenario(on(3, 14, 320, tyres=1))
    advice = hint(race)
    speed = advice.action.speed
    assert advice.text.startswith(f"Drive at {speed} km/h")
    assert f"chance of going off is {race.risk(speed, advice.path).off:.0%}" in advice.text
    race.apply(advice.action)
    assert hint(race).action == advice.path.drive


def test_a_blocked_car_is_told_so():
    wall = [on(lane, 8) for lane in (1, 2, 3)]
    assert "No path is free" in hint(formule_scenario(on(2, 6, 320, tyres=0), *wall, turn=1)).text


def test_a_car_on_the_verge_is_told_to_return_or_to_wait():
    race = formule_scenario(*[on(3, 18, area=CourseArea.VERGE)] * 2)
    for words in "Return to the track", "Wait":
        assert hint(race).text.startswith(words)
        race.apply(hint(race).action)
