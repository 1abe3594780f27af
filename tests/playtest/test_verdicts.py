from dataclasses import replace
from functools import cache
from random import Random
from statistics import mean

import pytest

from benchmarks.calibration import calibrate, read_results, sample, size_in
from tests.engine.scenarios import RUNNING_RETURN
from tests.playtest.setups import report_on, setup_on
from tests.track.circuits import formule, gp
from trackforge import api
from trackforge.base.game import Game
from trackforge.drawing.charts import charts_of, draw_chart
from trackforge.drawing.shapes import Text
from trackforge.engine import quick_setup
from trackforge.files.examples import example_paths, open_track
from trackforge.playtest.batch import playtest
from trackforge.playtest.calibration import calibration_of, norms_for
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.games import metrics_of
from trackforge.playtest.judging.verdict import Tone
from trackforge.playtest.metrics import Metric
from trackforge.playtest.tally import Incident, Measure
from trackforge.playtest.verdicts import verdicts
from trackforge.playtest.words import measure_rows, method_note

pytestmark = pytest.mark.slow

ROUTES = {
    f"{name}-{index + 1}": replace(track, chosen=index)
    for name in example_paths()
    for track in [open_track(name)]
    for index in range(len(track.routes))
}
HAIRPINS = "L90T R90T L90T*2 R90T L90T"
PROCESSION = "START S*4 L60*2 S*3 R90 L60 L90 S*2 L60 S*4 R60 S L90*2 S*2"
JAM = "START S*3 L60*3 S*4 L90 B R60 R90 R60*2 U"
POLE_WINS = "START S*3 L90T*2 S*4 L90T*2"
MOVED_START = "START S L90T*2 S*4 L90T*2 S*2"
MANY_CORNERS = "START S*3 [L90] S [R90] S [L90] S*2 [L90] S*10 [L90] S*2 [L90] S [R90] S [L90] S*2"


@cache
def raced(track, races, seed=1):
    rules = track.house_rules
    setup = quick_setup(api.course(track), rules, rules.max_cars, track.route.terms)
    return playtest(setup, races, seed, processes=1)


def warnings(report):
    return {verdict.code: verdict for verdict in verdicts(report) if verdict.tone is Tone.WARNING}


def codes(report):
    return {verdict.code for verdict in verdicts(report)}


@pytest.mark.parametrize("track", ROUTES.values(), ids=ROUTES)
def test_every_example_passes_its_own_playtest(track):
    assert not api.findings(track)
    reports = [raced(track, 100 if track.game is Game.FORMULE else 40, seed) for seed in (1, 2, 3)]
    assert [warnings(report) for report in reports] == [{}] * 3
    # Short runs warn less readily, so the means themselves must be short of the marks as well.
    norms, figures = norms_for(reports[0].setup), list(map(metrics_of, reports))
    means = {metric: mean(each[metric].mean for each in figures) for metric in figures[0]}
    worst_when_high = Metric.OFFS, Metric.CORNER_TOLL, Metric.LOSSES, Metric.RETIREMENTS
    assert [m for m in worst_when_high if m in means and means[m] > norms[m].mark] == []
    assert means[Metric.LEAD_CHANGES] > norms[Metric.LEAD_CHANGES].mark


@pytest.mark.parametrize(
    ("track", "races", "expected"),
    [
        (
            gp("START S*3 [L60]:1 L60*2 S*6 [L60*3] S*2", lanes=3),
            20,
            {"ruinous-corner", "few-finishers"},
        ),
        (gp("START S*12 [L90*2] S*15 [L90*2] S*2", lanes=3), 20, {"pile-ups"}),
        (gp(MANY_CORNERS), 30, {"penalties"}),
        (formule(f"START {HAIRPINS} S {HAIRPINS}"), 50, {"ruinous-corner", "many-offs"}),
        (formule(JAM), 200, {"jam"}),
        (formule(PROCESSION), 200, {"procession"}),
        (formule(POLE_WINS), 300, {"favoured-place"}),
    ],
)
def test_a_bad_circuit_is_warned_of(track, races, expected):
    report = raced(track, races)
    assert expected <= warnings(report).keys()
    if expected & {"ruinous-corner", "many-offs"}:
        assert "sound-corners" not in codes(report)


def test_the_advice_on_penalty_points_cures():
    before = warnings(raced(gp(MANY_CORNERS), 30))["penalties"]
    assert before.text.endswith("Try a penalty limit higher than 5.")
    assert "penalties" not in warnings(raced(gp(f"{MANY_CORNERS} penalties=9"), 30))


def test_the_running_return_is_blamed_and_no_corner_is():
    report = raced(replace(open_track("formule-keyhole"), house_rules=RUNNING_RETURN), 30)
    assert "house rule, not the layout" in warnings(report)["running-return"].text
    assert not codes(report) & {"ruinous-corner", "many-offs", "sound-corners"}


def test_consecutive_bends_are_one_corner():
    report = raced(formule("START S R60*3 S*2 R60*3"), 10)
    assert [each.corner.name for each in report.corners] == ["Corner 1", "Corner 2"]


@pytest.mark.parametrize(
    ("track", "advice"),
    [
        (gp("START S*3 [L90*2] S*6 [L90*2] S*2"), "Try fewer corners."),
        (gp("START S*17 [L90*2] S*20 [L90*2] S*2"), "Try a shorter lap."),
        (formule("START L90*2 S L90*2 laps=9"), "Try fewer laps."),
    ],
)
def test_a_long_evening_gets_advice_that_can_be_followed(track, advice):
    report = raced(track, 1)
    long = replace(report, measures=report.measures | {Measure.MINUTES: Estimate(900, 890, 910)})
    assert warnings(long)["long-race"].text.endswith(advice)


def test_too_few_races_judge_nothing_but_the_length():
    assert codes(raced(gp(MANY_CORNERS), 2)) == {"few-races", "length"}


def grid_verdicts(wins):
    report = replace(report_on("formule-keyhole"), wins_by_grid=tuple(wins), races=sum(wins))
    return {code for code in codes(report) if "grid" in code} | (
        warnings(report).keys() & {"favoured-place", "hopeless-place"}
    )


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ((600, 80, 80, 80, 80, 80), {"favoured-place"}),
        ((200, 200, 200, 200, 200, 0), {"hopeless-place"}),
        ((320, 190, 150, 130, 110, 100), {"grid-edge"}),
        ((170, 170, 170, 170, 160, 160), {"fair-grid"}),
        ((6, 1, 1, 1, 1, 1), {"unsettled-grid"}),
        ((2, 2, 2, 2, 2, 2), set()),
    ],
)
def test_the_grid_is_judged_by_its_intervals(wins, expected):
    assert grid_verdicts(wins) == expected


@pytest.mark.parametrize(("first", "words"), [(2900, "nothing unusual"), (3800, "than is usual")])
def test_the_best_grid_place_is_worded_by_what_is_typical(first, words):
    wins = first, *[(10_000 - first) // 5] * 5
    report = replace(report_on("formule-keyhole"), wins_by_grid=wins, races=10_000)
    (edge,) = (each for each in verdicts(report) if each.code == "grid-edge")
    assert words in edge.text


@pytest.mark.parametrize("edge", [1.2, 1.4, 1.5, 1.7])
def test_luck_does_not_make_one_grid_both_fair_and_unfair(edge):
    rng, seen = Random(1), set()
    for _seed in range(100):
        winners = rng.choices(range(6), [edge, *[(6 - edge) / 5] * 5], k=1000)
        seen |= grid_verdicts([winners.count(place) for place in range(6)])
    assert seen <= {"fair-grid"} or "fair-grid" not in seen


@pytest.mark.parametrize("game", Game)
def test_the_marks_come_from_the_kept_results_and_those_from_todays_drivers(game):
    rows = read_results(game)
    row = min(rows, key=lambda each: int(each["races"]) * int(each["cars"]) * size_in(each).laps)
    number = int(row["number"])
    _track, setup = sample(game, number)
    assert calibration_of(setup) == calibrate(game, rows)
    report = playtest(setup, int(row["races"]), number, processes=1)
    assert f"{report.measures[Measure.OVERTAKES].mean:.4g}" == row["overtakes"]


def exactly(value, reach=0.0):
    return Estimate(value, value - reach, value + reach)


def with_incident(report, incident, *figures):
    """The report with these figures at its first corners, and none at the others."""
    figures = (*figures, *[exactly(0)] * len(report.corners))
    corners = (
        each._replace(incidents=each.incidents | {incident: figure})
        for each, figure in zip(report.corners, figures, strict=False)
    )
    return replace(report, corners=tuple(corners))


def gp_report(corner="[L90*2]", cars=6, laps=2):
    return playtest(
        setup_on(gp(f"START S*3 {corner} S*6 [L90*2] S*2"), cars, laps), 10, 1, processes=1
    )


@pytest.mark.parametrize(
    ("corner", "advice"),
    [("[L90*2]", "Try a longer corner."), ("[L90*2]:3", "corner, or a brake zone of 4.")],
)
def test_a_gp_corner_is_advised_no_unusual_brake_zone(corner, advice):
    report = with_incident(gp_report(corner), Incident.WRECKS, exactly(3))
    found = warnings(with_incident(report, Incident.BLOCKS, exactly(9)))
    assert found["ruinous-corner"].text.endswith(advice)
    assert found["jam"].text.endswith(advice)


@pytest.mark.parametrize(("reach", "first"), [(0, "ruinous-corner"), (2, "unsettled-corner")])
def test_a_runner_up_past_the_mark_is_unsettled(reach, first):
    report = report_on("formule-keyhole")
    report = with_incident(report, Incident.OFFS, exactly(3.5, reach), exactly(3.4, 2))
    found = [(v.code, v.corner) for v in verdicts(report) if v.code.endswith("-corner")]
    assert found == [(first, 1), ("unsettled-corner", 2)]


def test_corners_are_not_praised_beside_a_warning_that_blames_them():
    mild = with_incident(with_incident(gp_report(), Incident.WRECKS), Incident.BLOCKS)
    assert "sound-corners" in codes(mild)
    for blocks in exactly(9), exactly(1, 1):
        assert "sound-corners" not in codes(with_incident(mild, Incident.BLOCKS, blocks))
    lossy = replace(mild, measures=mild.measures | {Measure.FINISHERS: exactly(1)})
    assert warnings(lossy)["few-finishers"].text.endswith("Try fewer corners.")
    assert "sound-corners" not in codes(lossy)


@pytest.mark.parametrize(("wins", "noted"), [((80, 600), True), ((600, 80), False)])
def test_pole_is_noted_unless_a_verdict_gave_its_own_figure(wins, noted):
    report = replace(gp_report(), wins_by_grid=(*wins, 80, 80, 80, 80), races=1000)
    assert "favoured-place" in codes(report)
    assert ("pole" in codes(report)) == noted


def test_the_running_return_does_not_hide_that_all_drove_alike():
    report = raced(replace(open_track("formule-keyhole"), house_rules=RUNNING_RETURN), 30)
    found = codes(replace(report, wins_by_style=dict([report.wins_by_style.copy().popitem()])))
    assert found & {"running-return", "one-style", "house-rules"} == {"running-return", "one-style"}


def test_offs_at_a_corner_are_a_rate_and_not_a_share_of_the_cars():
    report = with_incident(report_on("formule-keyhole"), Incident.OFFS, exactly(18))
    assert "each car off the track 1.5 times a lap" in warnings(report)["ruinous-corner"].text
    (chart,) = (chart for chart in charts_of(report) if chart.title.startswith("Offs"))
    texts = [shape.text for shape in draw_chart(chart, 90, 44).shapes if isinstance(shape, Text)]
    assert "1.5" in texts
    assert not any("%" in text for text in texts)


def test_a_race_beyond_the_samples_sizes_is_judged_by_its_own():
    report = gp_report(laps=5)
    assert "None of them" not in method_note(report)
    rules, terms = replace(report.setup.rules, most_laps=9), replace(report.setup.terms, laps=9)
    long = replace(report, setup=replace(report.setup, rules=rules, terms=terms))
    long = replace(long, measures=long.measures | {Measure.FINISHERS: exactly(0.1)})
    assert warnings(long)["few-finishers"].text.endswith("Try fewer laps.")
    assert "the nearest that was tried: 5 laps." in method_note(long)
    five, nine = norms_for(report.setup), norms_for(long.setup)
    assert nine[Metric.ROUNDS].typical > 1.5 * five[Metric.ROUNDS].typical
    assert [nine[m].mark for m in (Metric.LOSSES, Metric.MINUTES)] == [
        five[m].mark for m in (Metric.LOSSES, Metric.MINUTES)
    ]


def test_a_very_short_lap_owes_fewer_lead_changes():
    short, shorter = (
        norms_for(setup_on(formule(code), 6))[Metric.LEAD_CHANGES].mark
        for code in ("START S*2 L90T*2 S*3 L90T*2", "START L90T*2 S L90T*2")
    )
    assert shorter < short


def test_a_lone_car_has_no_typical_overtakes():
    typical = {name: usual for name, _mean, usual in measure_rows(gp_report(cars=1))}
    assert (typical["Overtakes"], typical["Close finishes"]) == ("0.00", "0%")


@pytest.mark.parametrize(
    ("code", "warning", "advice", "old", "new"),
    [
        (JAM, "jam", "higher safe speeds", "L90 B", "L90{speeds=160/200/240} B"),
        (POLE_WINS, "favoured-place", "more laps", "S*4 L90T*2", "S*4 L90T*2 laps=4"),
        (POLE_WINS, "favoured-place", "start at another place", POLE_WINS, MOVED_START),
    ],
)
def test_the_advice_on_jams_and_the_grid_cures(code, warning, advice, old, new):
    races = 200 if warning == "jam" else 300
    assert advice in warnings(raced(formule(code), races))[warning].text
    assert warning not in warnings(raced(formule(code.replace(old, new)), races))
