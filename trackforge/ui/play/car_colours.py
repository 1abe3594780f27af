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


def drivers_from(listed: Sequence[ListedDriver], before: Sequence[RaceDriver]) -> list[RaceDriver]:
    """Make human drivers. A car with no known colour takes its stable's, or the least used.

    The cars that were printed for the list `before` must still match, so its stables keep their
    colours, and a new stable takes that of an absent one only if no other is free.
    """
    named = [_colour_named(driver.colour) for driver in listed]
    teams = [_owner(car.team, car.name, car.number) for car, _words in listed]
    earlier = {_owner(d.team, d.name, d.number): d.colour for d in reversed(before)}
    written = {team: colour for team, colour in zip(teams, named, strict=True) if colour}
    kept = _renamed(listed, teams, before) | {t: c for t, c in earlier.items() if t in teams}
    kept = {team: colour for team, colour in kept.items() if colour not in written.values()}
    of_team, printed = kept | written, set(earlier.values() if kept else ())
    for team in teams:
        used = list(of_team.values())
        _uses, _printed, index = min(
            (used.count(colour), colour in printed, at) for at, colour in enumerate(CAR_COLOURS)
        )
        of_team.setdefault(team, CAR_COLOURS[index])
    return [
        RaceDriver(car.number, car.name, car.team, colour or of_team[team], computer=False)
        for (car, _words), team, colour in zip(listed, teams, named, strict=True)
    ]


def _renamed(
    listed: Sequence[ListedDriver], teams: list[str], before: Sequence[RaceDriver]
) -> dict[str, str]:
    """Give the colour of each stable that is gone to the one in which its drivers now are."""
    team_of = {car.name: team for (car, _words), team in zip(listed, teams, strict=True)}
    gone = (d for d in before if d.team and d.name and d.team.casefold() not in teams)
    heirs = {d.colour: team_of[d.name] for d in gone if d.name in team_of}
    return {team: colour for colour, team in heirs.items()}


def _owner(team: str, name: str, number: int) -> str:
    """A car with no stable has a colour of its own."""
    return (team or name or str(number)).casefold()


def _colour_named(text: str) -> str | None:
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    words = plain_words(text)
    matches = (
        c for c, name in _NAMES.items() if words in map(plain_words, in_every_language(name))
    )
    return next(matches, None)
