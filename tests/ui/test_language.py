from collections import Counter

import pytest
from PySide6.QtCore import QLocale, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QDoubleSpinBox,
    QListWidget,
    QMenu,
    QMessageBox,
    QTabBar,
    QTableWidget,
    QTreeWidget,
    QTreeWidgetItemIterator,
    QWidget,
)

from tests.base.pseudo import bare_words
from tests.ui.bot import press
from tests.ui.desktop.screens import visit_every_screen
from trackforge.base.i18n import current_language
from trackforge.base.languages import Language, saved_language
from trackforge.files.examples import example_paths, famous_paths
from trackforge.track.code.model import TERM_KEYS
from trackforge.ui.desktop.language import install_qt_translations, language_menu

OK = QMessageBox.StandardButton.Ok
TEXTS = (
    *("text", "title", "plainText", "placeholderText", "specialValueText", "suffix"),
    *("toolTip", "windowTitle", "accessibleName"),
)
NAMES = {
    *("English", "Letter", "Legal", "Tabloid", "PDF", "SVG", "PNG", "JSON", "Blesk"),
    *("Ctrl", "Shift", "Alt", "Return", "Enter", "Esc", "Del", "Ins", "Backspace", "Space", "Tab"),
    *("Left", "Right", "Down", "PgUp", "PgDown", "Home", "End"),
}


def texts_in(window):
    qts_own = [
        button
        for box in window.findChildren(QDialogButtonBox)
        for button in box.buttons()
        if box.standardButton(button) != QDialogButtonBox.StandardButton.NoButton
    ]
    for part in window, *window.findChildren(QWidget), *window.findChildren(QAction):
        if part.objectName().startswith("manual-"):  # the manual has pages in each language
            continue
        if part not in qts_own and not part.objectName().startswith(("qt_", "Scroll")):
            yield from (str(part.property(name) or "") for name in TEXTS)
        if isinstance(part, QTabBar):
            yield from map(part.tabText, range(part.count()))
        elif isinstance(part, QComboBox):
            yield from map(part.itemText, range(part.count()))
        elif isinstance(part, QListWidget):
            yield from (part.item(row).text() for row in range(part.count()))
        elif isinstance(part, QTreeWidget):
            for row in part.headerItem(), *(at.value() for at in QTreeWidgetItemIterator(part)):
                yield from map(row.text, range(part.columnCount()))
        elif isinstance(part, QTableWidget):
            titles = map(part.horizontalHeaderItem, range(part.columnCount()))
            yield from (title.text() for title in titles if title)


@pytest.mark.slow
def test_every_word_in_the_window_comes_from_the_catalogue(pseudo_language, bot):
    bundled = example_paths() | famous_paths()
    in_examples = bare_words(path.read_text("utf-8") for path in bundled.values())
    allowed = NAMES | set(filter(str.istitle, in_examples)) | {"okruh", *TERM_KEYS}
    bare = {}
    visit_every_screen(
        bot, lambda stop, shown: bare.update({stop: bare_words(texts_in(shown), allowed)})
    )
    assert {stop: words for stop, words in bare.items() if words} == {}


@pytest.mark.slow
def test_czech_mnemonics_are_unique(czech, bot):
    clashes = set()

    def note(texts):
        letters = [text.partition("&")[2][:1].lower() for text in texts]
        twice = {letter for letter, count in Counter(letters).items() if letter and count > 1}
        clashes.update(text for text, letter in zip(texts, letters, strict=True) if letter in twice)

    def look(_stop, shown):
        for menu in shown.findChildren(QMenu):
            note([action.text() for action in menu.actions()])
        bar = [menu.title() for menu in shown.menus()] if shown is bot.window else []
        visible = (part for part in shown.findChildren(QWidget) if part.isVisible())
        note([*bar, *(str(part.property("text") or "") for part in visible)])

    visit_every_screen(bot, look)
    assert sorted(clashes) == []


@pytest.mark.slow
def test_the_menu_saves_a_choice_and_answers_in_that_language(language_setting, bot):
    menu, heard = language_menu(bot.window), []
    system, czech, _english = menu.actions()
    assert (system.isChecked(), czech.text(), "Jazyk" in menu.title()) == (True, "Čeština", True)
    with bot.answering((QMessageBox, press(OK, heard))):
        czech.trigger()
    assert heard == ["Jazyk se změní při příštím spuštění programu trackforge."]
    assert (saved_language(), current_language()) == (Language.CZECH, Language.ENGLISH)
    assert language_menu(bot.window).actions()[1].isChecked()
    with bot.answering((QMessageBox, press(OK))):
        system.trigger()
    assert saved_language() is None


@pytest.mark.slow
def test_a_choice_that_cannot_be_saved_says_so(language_setting, bot):
    language_setting.mkdir(parents=True)
    heard = []
    with bot.answering((QMessageBox, press(OK, heard))):
        language_menu(bot.window).actions()[2].trigger()
    assert heard[0].startswith("The language could not be saved: ")


@pytest.fixture
def czech_qt(czech, qapp):
    before = QLocale()
    install_qt_translations(qapp)
    yield
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)
    QLocale.setDefault(before)


def test_dates_are_czech_whatever_the_systems_formats(czech_qt):
    assert QLocale().monthName(12) == "prosince"


def test_qts_own_buttons_and_numbers_are_czech(czech_qt):
    box, number = (
        QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel),
        QDoubleSpinBox(value=1.5),
    )
    assert (box.buttons()[0].text(), number.text()) == ("Zrušit", "1,50")
