"""The paper that the user's printer most likely holds."""

import os
import sys

from PySide6.QtCore import QLocale

from trackforge.base.errors import InputError
from trackforge.base.paper_sizes import Paper
from trackforge.export.options import A4, paper_named
from trackforge.ui.settings import settings

_LETTER_COUNTRIES = {
    "BZ",
    "CA",
    "CL",
    "CO",
    "CR",
    "GT",
    "MX",
    "NI",
    "PA",
    "PH",
    "PR",
    "SV",
    "US",
    "VE",
}
"""As the Unicode CLDR lists them."""
_KEY = "print/paper"


def local_paper() -> Paper:
    """Return the paper last printed on, or else the country's usual one."""
    try:
        return paper_named(str(settings().value(_KEY)))
    except InputError:
        return paper_of(_region())


def _region() -> QLocale:
    """On Linux, Qt's system locale follows `LANGUAGE`, and takes a bare "en" for America."""
    if sys.platform != "linux":
        return QLocale.system()
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    return QLocale(name) if "_" in name else QLocale.c()


def paper_of(locale: QLocale) -> Paper:
    country = QLocale.territoryToCode(locale.territory())
    return paper_named("Letter") if country in _LETTER_COUNTRIES else A4


def remember_paper(paper: Paper) -> None:
    settings().setValue(_KEY, paper.name)
