import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.engine.test_history import driven
from tests.ui.bot import LEFT, PLAIN
from trackforge.engine import quick_setup, start
from trackforge.engine.history import history_of
from trackforge.files.examples import open_track
from trackforge.track.courses import course_of
from trackforge.track.games import analyse

pytestmark = pytest.mark.slow


def test_a_reopened_race_of_24_has_its_table_and_a_chart_that_picks_cars_out(race_bot, tmp_path):
    track = open_track("gp-full-box")
    setup = quick_setup(course_of(analyse(track).lap), track.house_rules, 24, track.route.terms)
    race = driven(start(setup))
    race_bot.resume(track, race, tmp_path / "over.race")
    cars, table = history_of(race).cars, race_bot.widget("results-table")
    assert table.topLevelItem(23).text(4).endswith(f" in round {cars[23].last_round}")
    assert race_bot.window.rect().contains(race_bot.widget("results").geometry())
    assert not race_bot.widget("results").geometry().intersects(race_bot.play.side.geometry())
    assert sum(table.topLevelItem(row).text(3).count("★") for row in range(24)) == 1
    assert table.columnWidth(1) >= table.sizeHintForColumn(1)  # no name is cut

    bar = race_bot.widget("results-tabs").tabBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(1).center())
    chart = race_bot.widget("position-chart")
    plain = chart.grab().toImage()
    QTest.mouseMove(chart, chart.point(0, 7).toPoint())
    assert chart.picked.places[0] == 7
    assert chart.grab().toImage() != plain
    QTest.mouseMove(chart, chart.point(race.round, 24).toPoint() + QPoint(40, 0))
    assert chart.picked == cars[23]
    QTest.keyClick(chart, Qt.Key.Key_Up)
    assert chart.picked == cars[22]
    assert f"grid place {cars[22].places[0]}," in chart.accessibleDescription()
    QTest.keyClick(chart, Qt.Key.Key_Down)
    QTest.keyClick(chart, Qt.Key.Key_Down)
    assert chart.accessibleDescription().endswith("finished in place 1")

    race_bot.push("fold-results")
    assert not chart.isVisible()
    race_bot.push("unfold-results")
    assert chart.isVisible()
