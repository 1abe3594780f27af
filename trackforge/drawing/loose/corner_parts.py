"""Loose parts of GP corners. Lengths are mm at the default edge length."""

import shapely

from trackforge.base.i18n import _
from trackforge.drawing import gp_corner
from trackforge.drawing.cutout import Cutout, backing, corners_of
from trackforge.drawing.shapes import Figure, Placed, Shape, Text
from trackforge.drawing.strokes import rectangle
from trackforge.drawing.theme import Theme
from trackforge.geometry.pose import ORIGIN
from trackforge.track.marks import DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE
from trackforge.track.ribbon import Ribbon, Sweep
from trackforge.track.runoff import GAP, WIDTH, Runoff, Verge

_RIM = 0.5
"""Keeps the whole of a run-off's border on its strip."""
_BAR = 5.0


def runoff_strip(runoff: Runoff, sweep: Sweep, label: str, theme: Theme) -> Cutout:
    """The part of a run-off that lies beside one road."""
    band = Verge((sweep,), runoff.verge.side).band(0, 1, GAP - _RIM, GAP + WIDTH + _RIM)
    outline = corners_of(shapely.Polygon(band).simplify(0.01))
    return Cutout(label, outline, (backing(outline, theme.grass), gp_corner.runoff(runoff, theme)))


def reversible_runoff(turn: int, half: float, theme: Theme) -> Cutout:
    """For the outside of one bend: driven to the left on its front, to the right on its back."""
    sides = []
    for sense in 1, -1:
        sweep = Sweep(ORIGIN, Ribbon.even(sense * turn, half), 0, 1)
        runoff = Runoff(Verge((sweep,), -sense), DEFAULT_BRAKE_ZONE, DEFAULT_RETURN_LANE)
        label = _("Run-off for a {degrees}° bend").format(
            degrees=round(sweep.ribbon.degrees(sense))
        )
        sides.append(runoff_strip(runoff, sweep, label, theme))
    left, right = sides
    return left._replace(back=right.placed((0, 0), 180).items)


def corner_markers(half: float, theme: Theme) -> Cutout:
    """A bar to lay across the road at each end of one corner."""
    length = 2 * (half + GAP)
    outline = rectangle(0, -_BAR, length, _BAR)
    shapes: list[Shape] = []
    for y, words in (_BAR / 2, _("CORNER BEGINS")), (-_BAR / 2, _("CORNER ENDS")):
        shapes.append(Text((length / 2, y), words, 3.2, theme.ink, bold=True, fit=length - 6))
    between = (0, 0), (length, 0)
    items = backing(outline, theme.yellow), Placed(Figure(tuple(shapes)))
    return Cutout(_("Corner markers"), outline, items, (between,))
