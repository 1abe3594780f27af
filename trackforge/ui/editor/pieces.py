"""How the editor names, pictures and keys the segments of a set."""

from dataclasses import replace
from functools import lru_cache

from trackforge.base.i18n import N_, _
from trackforge.drawing import formule_start, gp_start
from trackforge.drawing.board import sketch_segments
from trackforge.drawing.easel import LayerName
from trackforge.drawing.shapes import Drawing, Layer
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.edits.laying import lay
from trackforge.track.faces import Role, SegmentSet, Way
from trackforge.track.games import Game
from trackforge.track.model import empty_track
from trackforge.track.survey import survey

# In the palette's order, which is that of the keys on the keyboard: left bends on the left.
_STANDARD = {
    "L60": (N_("Left 60°"), ("Q",)),
    "START": (N_("Start"), ("W",)),
    "R60": (N_("Right 60°"), ("E",)),
    "L90": (N_("Left 90°"), ("A", "L", "Left")),
    "S": (N_("Straight"), ("S", "Up")),
    "R90": (N_("Right 90°"), ("D", "R", "Right")),
    "L90T": (N_("Tight left"), ("Z",)),
    "X": (N_("Crossing"), ("X",)),
    "R90T": (N_("Tight right"), ("C",)),
    "B": (N_("Bridge"), ("B",)),
    "U": (N_("Underpass"), ("U",)),
}


def in_palette_order(segment_set: SegmentSet) -> list[Way]:
    tokens = dict.fromkeys([*_STANDARD, *segment_set.ways])
    return [segment_set.ways[token] for token in tokens if token in segment_set.ways]


def name_of(way: Way) -> str:
    return _(_STANDARD[way.token][0]) if way.token in _STANDARD else way.token


def keys_of(way: Way) -> tuple[str, ...]:
    return _STANDARD[way.token][1] if way.token in _STANDARD else ()


@lru_cache(maxsize=256)
def drawing_of(game: Game, segment_set: SegmentSet, way: Way, pose: Pose = ORIGIN) -> Drawing:
    track, _leg = lay(replace(empty_track(game), segment_set=segment_set), way, pose)
    seen = survey(track)
    drawing = sketch_segments(seen)
    if way.face.role is not Role.START:
        return drawing
    marks = [gp_start.start_line(seen, line, FULL_COLOUR) for line in track.route.lines]
    start = Layer(LayerName.MARKS, tuple(marks or [formule_start.start(pose, FULL_COLOUR)]))
    return replace(drawing, layers=(*drawing.layers, start))
