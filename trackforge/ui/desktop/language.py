"""The window's side of the language: Qt's own words, and the menu that chooses."""

from functools import partial

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QWidget

from trackforge.base.i18n import _, current_language, using_language
from trackforge.base.languages import Language, save_language, saved_language, system_language
from trackforge.base.wording import os_cause
from trackforge.ui.widgets.messages import message_box


def install_qt_translations(application: QApplication) -> None:
    """Have Qt's standard buttons, dialogs, dates and numbers follow trackforge's language."""
    if current_language() is not Language.ENGLISH:
        QLocale.setDefault(QLocale(current_language().value))
    elif QLocale.system().language() != QLocale.Language.English:
        QLocale.setDefault(QLocale("en_GB"))  # an English system keeps its own country's dates
    translator = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{current_language()}", folder):
        application.installTranslator(translator)


def language_menu(parent: QWidget) -> QMenu:
    """Make a menu whose title and entries can be read whatever the window's language."""
    menu = QMenu(_("&Language / Jazyk"), parent)
    group = QActionGroup(menu)
    for language in (None, *Language):
        action = menu.addAction(language.own_name if language else _("As the system"))
        action.setCheckable(True)
        action.setChecked(language == saved_language())
        action.triggered.connect(partial(_choose, parent, language))
        group.addAction(action)
    return menu


def _choose(parent: QWidget, language: Language | None, _checked: bool = True) -> None:
    with using_language(language or system_language()):
        try:
            save_language(language)
            text = _("The language will change the next time you start trackforge.")
        except OSError as error:
            text = _("The language could not be saved: {cause}").format(cause=os_cause(error))
    message_box(parent, text, QMessageBox.Icon.Information).exec()
