import re
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tests.track.circuits import OVAL
from trackforge import ui
from trackforge.ui.desktop.appearance import Appearance, apply_appearance
from trackforge.ui.manual.pages import manual_folder, read_page
from trackforge.ui.manual.window import ManualWindow
from trackforge.ui.play.setup_dialog import SetupDialog
from trackforge.ui.printing.dialog import PrintDialog
from trackforge.ui.window.shortcuts_dialog import ShortcutsDialog

pytestmark = pytest.mark.slow


@pytest.fixture
def manual(qtbot):
    qtbot.addWidget(window := ManualWindow(None))
    window.show_page("index.md")
    qtbot.waitUntil(window.isActiveWindow)
    return window


def title(manual):
    return manual.browser.document().firstBlock().text()


def top_line(manual):
    return manual.browser.cursorForPosition(QPoint(30, 8)).block().text()


def click(manual, words, inset=2):
    browser = manual.browser
    cursor = browser.document().find(words)
    cursor.setPosition(cursor.selectionStart())
    browser.setTextCursor(cursor)
    at = browser.cursorRect().center() + QPoint(inset, 0)
    QTest.mouseClick(browser.viewport(), Qt.MouseButton.LeftButton, pos=at)


def listed(manual):
    flags = Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
    return {item.text(0): item for item in manual.contents.findItems("", flags)}


def picture_width(manual):
    cursor = manual.browser.document().find("\ufffc")
    right = manual.browser.cursorRect(cursor).x()
    cursor.movePosition(QTextCursor.MoveOperation.StartOfLine)
    return right - manual.browser.cursorRect(cursor).x()


@pytest.mark.parametrize(
    ("keys", "page"),
    [([], "editor.md"), (["Ctrl+Shift+G"], "decorating.md"), (["F5"], "racing.md")],
)
def test_the_help_key_opens_the_page_for_the_screen_beside_the_work(bot, keys, page):
    bot.edit("formule", OVAL)
    bot.keys(*keys, "F1")
    manual = bot.window.findChild(ManualWindow)
    assert (manual.isVisible(), manual.isModal(), manual.browser.place.path.name) == (
        True,
        False,
        page,
    )


@pytest.mark.parametrize("keys", ["F1", "Ctrl+?"])
def test_f1_opens_the_manual_beside_the_help_key_of_macos(keys, monkeypatch, request):
    on_macos = {QKeySequence.StandardKey.HelpContents: [QKeySequence("Ctrl+?")]}
    usual = QKeySequence.keyBindings
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda key: on_macos.get(key) or usual(key))
    bot = request.getfixturevalue("bot")
    bot.keys(keys)
    assert bot.window.findChild(ManualWindow).isVisible()


class Blocking(QObject):
    """Follows what Qt tells a window about modal dialogs."""

    is_blocked = False

    def eventFilter(self, _watched, event):  # noqa: N802
        if event.type() in (QEvent.Type.WindowBlocked, QEvent.Type.WindowUnblocked):
            self.is_blocked = event.type() == QEvent.Type.WindowBlocked
        return False


@pytest.mark.parametrize(
    ("keys", "kind", "page"),
    [
        (["Ctrl+P"], PrintDialog, "printing.md"),
        (["F5", "F2"], SetupDialog, "racing.md"),
        (["Ctrl+Shift+K"], ShortcutsDialog, "desktop.md"),
    ],
)
def test_a_dialog_opens_its_own_page(bot, keys, kind, page):
    def ask_for_help(dialog):
        dialog.activateWindow()
        bot.qtbot.waitUntil(dialog.isActiveWindow)
        QTest.keyClick(dialog, Qt.Key.Key_F1)
        dialog.reject()

    bot.edit("formule", OVAL)
    with bot.answering((kind, ask_for_help)):
        bot.keys(*keys)
    manual = bot.window.findChild(ManualWindow)
    assert (manual.isVisible(), manual.browser.place.path.name) == (True, page)


def test_no_dialog_blocks_the_open_manual_or_takes_it_along(bot):
    bot.keys("F1")
    manual, blocking = bot.window.findChild(ManualWindow), Blocking()
    manual.installEventFilter(blocking)
    outer = QDialog(bot.window, modal=True)
    inner = QDialog(outer, modal=True)
    for step in outer.show, inner.show, inner.close, inner.deleteLater, outer.close:
        step()
        QTest.qWait(10)
        assert (manual.isVisible(), blocking.is_blocked) == (True, False)
    assert manual.windowHandle().transientParent() is bot.window.windowHandle()


def test_every_dialog_names_a_page_that_exists():
    sources = (path.read_text(encoding="utf-8") for path in Path(ui.__file__).parent.rglob("*.py"))
    pages = {page for text in sources for page in re.findall(r'manual_page = "(.+)"', text)}
    assert "printing.md" in pages
    assert [page for page in pages if not (manual_folder() / page).is_file()] == []


def test_the_improve_tab_has_its_own_page(bot):
    bot.edit("formule", "START S")
    bot.keys("F6")
    panel = bot.window.editor.playtest
    panel.tabs.setCurrentWidget(panel.improving)
    bot.keys("F1")
    assert bot.window.findChild(ManualWindow).browser.place.path.name == "improving.md"


def test_a_link_goes_to_its_heading_and_back_returns_to_the_same_spot(manual):
    manual.show_page("editor.md")
    manual.browser.verticalScrollBar().setValue(900)
    click(manual, "run-off to")
    assert (title(manual), top_line(manual)) == ("The board", "Run-offs")
    assert [item.text(0) for item in manual.contents.selectedItems()] == ["The board"]
    QTest.keyClick(manual, Qt.Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    assert title(manual) == "The editor"
    assert manual.browser.verticalScrollBar().value() >= 900
    QTest.keyClick(manual, Qt.Key.Key_Right, Qt.KeyboardModifier.AltModifier)
    assert top_line(manual) == "Run-offs"


def test_a_click_in_the_contents_opens_that_page(manual):
    at = manual.contents.visualItemRect(listed(manual)["Famous circuits"]).center()
    QTest.mouseClick(manual.contents.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert title(manual) == "Famous circuits"


def test_a_search_lists_sections_and_marks_its_words_whatever_their_endings(manual):
    QTest.keyClick(manual, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(manual.focusWidget(), "CUTTING machines")
    assert list(listed(manual)) == ["Printing", "With a cutting machine"]
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert (manual.isVisible(), top_line(manual)) == (True, "With a cutting machine")
    marked = {mark.cursor.selectedText() for mark in manual.browser.extraSelections()}
    assert marked == {"cutting", "machine"}


@pytest.mark.parametrize("query", ["zeppelin", "(*["])
def test_a_search_says_when_it_finds_nothing(manual, query):
    QTest.keyClicks(manual.search, query + "\r")
    assert list(listed(manual)) == ["Nothing was found."]
    manual.search.clear()
    assert "Glossary" in listed(manual)


def test_a_picture_fits_the_window_until_it_is_clicked(manual):
    manual.show_page("racing.md")
    for width in 600, 900, 500:
        manual.resize(width, 600)
        manual.grab()
        room = manual.browser.viewport().width()
        assert room - 80 < picture_width(manual) < room - 30
    click(manual, "\ufffc", 20)
    assert picture_width(manual) == 1366
    manual.commands["back"].trigger()
    assert picture_width(manual) < room


def test_only_an_address_on_the_web_goes_to_the_systems_browser(manual, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    manual.show_page("famous.md")
    click(manual, "f1-circuits")
    click(manual, "the MIT licence")
    assert opened == [QUrl("https://github.com/bacinger/f1-circuits")]
    assert "Permission is hereby granted" in manual.browser.toPlainText()


def test_links_follow_a_change_to_the_dark_colours(manual, qapp):
    try:
        apply_appearance(Appearance.DARK)
        qapp.processEvents()
        link = manual.browser.document().find("The editor").charFormat()
        assert link.foreground().color() == qapp.palette().link().color()
    finally:
        apply_appearance(Appearance.SYSTEM)


def test_a_link_to_a_file_that_is_not_shipped_is_only_words(tmp_path):
    (tmp_path / "there.md").write_text("# There", encoding="utf-8")
    (page := tmp_path / "page.md").write_text("# A\n[a](there.md) [b](gone.md)", encoding="utf-8")
    assert read_page(page).html.count("href") == 1


def test_a_czech_window_has_the_czech_manual_and_needs_no_accents_to_search(czech, manual):
    assert title(manual) == "Příručka pro hráče"
    QTest.keyClicks(manual.search, "unikova zona\r")
    assert (title(manual), top_line(manual)) == ("Herní plán", "Únikové zóny")


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("odinstalovat", "Instalace"),
        ("ozdobit", "Výzdoba plánu"),
        ("ulozit", "Jak nakreslit okruh"),
    ],
)
def test_a_search_finds_other_forms_of_a_czech_word(czech, manual, query, page):
    QTest.keyClicks(manual.search, query)
    assert page in listed(manual)


@pytest.mark.parametrize("query", ["licence", "verze"])
def test_a_heading_comes_before_a_page_that_repeats_the_word(czech, manual, query):
    QTest.keyClicks(manual.search, query + "\r")
    assert manual.browser.place.anchor == "verze-a-licence"


def test_escape_leaves_a_picture_before_it_closes_the_manual(manual):
    manual.show_page("racing.md")
    click(manual, "\ufffc", 20)
    QTest.keyClick(manual, Qt.Key.Key_Escape)
    assert (manual.isVisible(), title(manual)) == (True, "Racing on screen")
    QTest.keyClick(manual, Qt.Key.Key_Escape)
    assert not manual.isVisible()


def test_the_contents_follow_a_link_to_the_other_language(manual):
    click(manual, "příručka pro hráče")
    assert "Slavné okruhy" in listed(manual)
    manual.commands["back"].trigger()
    assert "Famous circuits" in listed(manual)
