"""The paper that the user's printer most likely holds."""

from PySide6.QtCore import QLocale

from trackforge.export.options import A4, Paper, paper_named

_LETTER_LANDS = QLocale.Country.UnitedStates, QLocale.Country.Canada


def local_paper() -> Paper:
    return paper_named("Letter") if QLocale().territory() in _LETTER_LANDS else A4
