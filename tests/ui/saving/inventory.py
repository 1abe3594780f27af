"""An account of what the user has made, kept without asking the window what it thinks is saved."""

from contextlib import suppress
from typing import NamedTuple

from trackforge.base.errors import TrackforgeError
from trackforge.files.races import load_race
from trackforge.files.tracks import load_track

TYPED = "Bot"
"""Every driver's name that the user types begins with this."""


class Played(NamedTuple):
    """What people have put into a race: the names typed, and the actions up to their last move."""

    names: frozenset
    actions: tuple

    def is_within(self, other):
        return self.names <= other.names and other.actions[: len(self.actions)] == self.actions


def played(race, humans=None):
    """With `humans`, whatever computers did after the last of them is left out."""
    names = frozenset(car.name for car in race.setup.entrants if car.name.startswith(TYPED))
    count, replay = len(race.actions), type(race)(race.setup)
    if humans is not None:
        count = 0
        for number, action in enumerate(race.actions, 1):
            count = number if replay.turn in humans else count
            replay.apply(action)
    return Played(names, tuple(race.actions[:count]))


class FileInventory:
    """The tracks and races that the files in some folders hold."""

    def __init__(self, *folders):
        self._folders = folders
        self._read = {}

    def files(self):
        paths = (path for folder in self._folders for path in sorted(folder.glob("*.*")))
        return {path: path.read_bytes() for path in paths if path.suffix in (".track", ".race")}

    def held_by(self, path):
        """The track in a file and, if it is a race, what was played. Nothing if it is damaged."""
        content = path.read_bytes()
        if content not in self._read:
            self._read[content] = []
            with suppress(TrackforgeError):
                if path.suffix == ".track":
                    self._read[content] = [load_track(path)]
                else:
                    saved = load_race(path)
                    self._read[content] = [saved.track, played(saved.race)]
        return self._read[content]

    def on_disk(self):
        return [thing for path in self.files() for thing in self.held_by(path)]


def is_among(thing, things):
    if isinstance(thing, Played):
        return any(thing.is_within(other) for other in things if isinstance(other, Played))
    return thing in things
