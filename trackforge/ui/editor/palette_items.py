"""The items of the palette, with their names, keys and pictures."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap

from trackforge.base.game import Game
from trackforge.base.i18n import N_, _
from trackforge.drawing.board import draw_segments
from trackforge.drawing.shapes import Drawing, Rect
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.edits.junctions import add_branch, could_fork
from trackforge.track.edits.laying import lay
from trackforge.track.faces import Role, SegmentSet, Way, standard_set
from trackforge.track.games import analyse
from trackforge.track.marks import Leg
from trackforge.track.model import Track, empty_track
from trackforge.track.segment import Road
from trackforge.ui.board.painter import render_pixmap

# In the palette's order, which is that of the keys on the keyboard: left bends on the left.
_STANDARD = {
    "L60": (N_("Left 60°"), ("Q",)),
    "START": (N_("Start"), ("W",)),
    "R60": (N_("Right 60°"), ("E",)),
    "L90": (N_("Left 90°"), ("A", "L", "Left")),
    "S": (N_("Straight"), ("S", "Up")),
    "R90": (N_("Right 90°"), ("D", "R", "Right")),
    "L90T": (N_("Tight left"), ("Z", "Y")),  # a Czech keyboard swaps the two
    "X": (N_("Crossing"), ("X",)),
    "R90T": (N_("Tight right"), ("C",)),
    "CL": (N_("Chicane left"), ("G",)),
    "B": (N_("Bridge"), ("B",)),
    "CR": (N_("Chicane right"), ("H",)),
    "U": (N_("Underpass"), ("U",)),
}


_FORKS = {
    ("L60", "R60"): N_("Fork 60°"),
    ("L90", "R90"): N_("Fork 90°"),
    ("S", "L90"): N_("Fork left"),
    ("S", "R90"): N_("Fork right"),
}


class PaletteItem(NamedTuple):
    """One entry of the palette, which is a road or, with a branch, a fork."""

    way: Way
    branch: Way | None = None

    @property
    def token(self) -> str:
        return f"{self.way.token}+{self.branch.token}" if self.branch else self.way.token

    @property
    def name(self) -> str:
        if self.branch:
            return _(_FORKS[self.way.token, self.branch.token])
        return _(_STANDARD[self.token][0]) if self._is_standard else self.token

    @property
    def keys(self) -> tuple[str, ...]:
        return _STANDARD[self.token][1] if self._is_standard else ()

    @property
    def _is_standard(self) -> bool:
        """An owner's set may use a standard token for another kind of road."""
        usual = standard_set().ways.get(self.token)
        return usual is not None and (usual.turn, usual.swing) == (self.way.turn, self.way.swing)

    def keeping(self, old: Way) -> "PaletteItem":
        """Return the item to lay in place of `old`, so that a fork keeps the route on that road."""
        return PaletteItem(old, self.way) if old == self.branch else self

    def finish(self, track: Track, leg: Leg) -> Track:
        """Add the branch, if there is one, once `way` has been laid as this leg."""
        return add_branch(track, leg, self.branch) if self.branch else track


def palette_items(segment_set: SegmentSet) -> list[PaletteItem]:
    ways = segment_set.ways
    roads = [
        PaletteItem(ways[token]) for token in dict.fromkeys([*_STANDARD, *ways]) if token in ways
    ]
    pairs = ((ways[one], ways[other]) for one, other in _FORKS if one in ways and other in ways)
    forks = [
        PaletteItem(*pair) for pair in pairs if could_fork(*(Road(way, ORIGIN) for way in pair))
    ]
    return roads + forks


@lru_cache(maxsize=256)
def drawing_of(
    game: Game, segment_set: SegmentSet, item: PaletteItem, pose: Pose = ORIGIN
) -> Drawing:
    way = item.way
    track = item.finish(*lay(replace(empty_track(game), segment_set=segment_set), way, pose))
    return draw_segments(analyse(track), with_start=way.face.role is Role.START)


def pixmap_of(
    game: Game, segment_set: SegmentSet, item: PaletteItem, size: QSize, ratio: float
) -> QPixmap:
    """Picture the item as entered from below, with every shape at the same scale."""
    drawing = drawing_of(game, segment_set, item, ORIGIN.turned(3))
    return render_pixmap(drawing, size, ratio, Rect(-91, -1, 91, 181))
