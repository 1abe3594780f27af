"""How the window fills scenery in beneath the road."""

import threading

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPointF, QSize

from tests.export.measure import far_apart
from trackforge.base.progress import ignore_progress
from trackforge.drawing.shapes import Circle, Drawing, Figure, Layer, Placed, Rect, area_of
from trackforge.files.examples import example_paths
from trackforge.files.tracks import load_track
from trackforge.track.games import analyse
from trackforge.ui.board import ground
from trackforge.ui.board.scenery_index import SceneryIndex
from trackforge.ui.settings import shows_scenery
from trackforge.ui.window.thumbnails import SceneryThumbnails, quick_thumbnail

OVAL = "START S L90 S L90 S*2 L90 S L90"
DOT = Figure((Circle((0, 0), 10, "#ff0000"),))


def pixels_of(image):
    rows = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return rows[:, :, :3].astype(np.int16)


def seen(view):
    return pixels_of(view.grab().toImage())


def settled(bot):
    view = bot.editor.view
    view.repaint()
    bot.qtbot.waitUntil(lambda: not view.ground.is_busy)
    return seen(view)


def is_rectangle(view):
    (outline,) = map(shapely.Polygon, view.scenery.drawing.cover)
    return outline.area == pytest.approx(outline.envelope.area)


@pytest.mark.slow
def test_the_old_scenery_stays_until_the_new_is_drawn_elsewhere(with_scenery, bot, monkeypatch):
    bot.edit("formule", OVAL)
    view, may_draw, draw_scenery = bot.editor.view, threading.Event(), ground.draw_scenery
    assert view.scenery is None
    before, old = settled(bot), view.scenery
    assert is_rectangle(view)

    def draw_when_allowed(*arguments, **options):
        assert threading.current_thread() is not threading.main_thread()
        may_draw.wait(60)
        return draw_scenery(*arguments, **options)

    monkeypatch.setattr(ground, "draw_scenery", draw_when_allowed)
    bot.keys("Backspace")
    view.repaint()
    bot.qtbot.wait(300)
    assert view.scenery is old
    assert 0 < far_apart(seen(view), before).mean() < 0.1
    may_draw.set()
    patched = settled(bot)
    assert not is_rectangle(view)

    view.ground.follow_setting()  # which forgets every tile
    assert far_apart(patched, settled(bot)).mean() < 1e-4


@pytest.mark.slow
def test_what_a_pan_uncovers_shows_coarse_scenery_at_once(with_scenery, bot):
    bot.edit("formule", OVAL)
    view = bot.editor.view
    settled(bot)
    left, bottom, right, top = view.scenery.drawing.bounds
    view.fit(Rect(right, top, right, top))
    view.zoom_by(2)
    bot.qtbot.wait(200)
    settled(bot)
    view.pan_by(QPointF(200, 400) - view.to_view((left, bottom)))
    at_once, sharp = seen(view), settled(bot)
    on_rim = slice(300, 380), slice(202, 205)
    assert (at_once != sharp).any()
    assert abs(at_once - sharp)[on_rim].mean() < 20


@pytest.mark.slow
def test_the_switch_takes_the_scenery_away_and_is_remembered(with_scenery, bot):
    bot.edit("formule", OVAL)
    switch, shown = bot.editor.commands["show-scenery"], settled(bot)
    assert switch.isChecked()
    switch.trigger()
    assert far_apart(settled(bot), shown).any()
    assert (bot.editor.view.scenery, shows_scenery()) == (None, False)
    switch.trigger()
    assert not far_apart(settled(bot), shown).any()


def test_only_the_places_where_scenery_differs_have_changed():
    def index(right, dots, before=None, colour="#00ff00"):
        box = Rect(0, 0, right, 1000)
        bare = Layer("ground", (Placed(Figure((area_of(shapely.box(*box), colour),))),))
        layers = bare, Layer("landscape", tuple(Placed(DOT, at) for at in dots))
        return SceneryIndex(Drawing("", layers, (box.corners,)), before, ignore_progress)

    def changed(scenery):
        return [x for x in range(100, 1100, 200) if scenery.changed_in(Rect(x, 490, x + 99, 510))]

    old = index(950, [(100, 500), (500, 500)])
    assert changed(index(950, [(100, 500), (300, 500)], old)) == [300, 500]
    assert changed(index(980, [(100, 500), (500, 500)], old)) == [900]
    assert len(changed(index(950, [(100, 500), (500, 500)], old, "#0000ff"))) == 5


@pytest.mark.slow
def test_a_thumbnail_gets_its_scenery_later_and_is_kept(with_scenery, qtbot):
    path, size = example_paths()["formule-keyhole"], QSize(120, 80)
    analysis = analyse(load_track(path))
    first = quick_thumbnail(path, analysis, size, 1)
    thumbnails = SceneryThumbnails(None, size)
    with qtbot.waitSignal(thumbnails.drawn, timeout=60_000) as drawn:
        thumbnails.start([path], 1)
    kept = quick_thumbnail(path, analysis, size, 1)
    assert kept.convertToFormat(first.format()) != first
    assert kept.pixelColor(60, 40) == drawn.args[1].pixelColor(60, 40)


@pytest.mark.slow
def test_both_views_of_a_race_get_the_scenery(with_scenery, race_bot):
    race_bot.start("formule-keyhole")
    views = race_bot.window.play.views
    race_bot.qtbot.waitUntil(lambda: bool(views.board.scenery and views.close_up.scenery))
    assert views.board.scenery.objects == views.close_up.scenery.objects != ()
