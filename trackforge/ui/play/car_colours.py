"""The names of the cars' colours, and the colours that the drivers of an entry list get."""

import re
from collections.abc import Sequence

from trackforge.base.i18n import N_, _, in_every_language
from trackforge.drawing.cars import CAR_COLOURS
from trackforge.files.entries.layout import plain_words
from trackforge.files.entries.lists import ListedDriver
from trackforge.ui.play.lineup import RaceDriver

_WORDS = (
    *(N_("Yellow"), N_("Green"), N_("Orange"), N_("Purple"), N_("Red"), N_("Blue")),
    *(N_("Cyan"), N_("Pink"), N_("Black"), N_("White"), N_("Brown"), N_("Lime")),
)
_NAMES = dict(zip(CAR_COLOURS, _WORDS, strict=True))


def colour_name(colour: str) -> str:
    return _(_NAMES[colour]) if colour in _NAMES else colour


def drivers_from(listed: Sequence[ListedDriver]) -> list[RaceDriver]:
    """Make human drivers. A car with no known colour takes its stable's, or the least used."""
    named = [_colour_named(driver.colour) for driver in listed]
    teams = [driver.entrant.team or driver.entrant.number for driver in listed]
    of_team = {team: colour for team, colour in zip(teams, named, strict=True) if colour}
    for team in teams:
        of_team.setdefault(team, min(CAR_COLOURS, key=list(of_team.values()).count))
    return [
        RaceDriver(car.number, car.name, car.team, colour or of_team[team], computer=False)
        for (car, _words), team, colour in zip(listed, teams, named, strict=True)
    ]


def _colour_named(text: str) -> str | None:
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    words = plain_words(text)
    matches = (
        c for c, name in _NAMES.items() if words in map(plain_words, in_every_language(name))
    )
    return next(matches, None)
