"""The fitting of a lap that was drawn or read from a file into the outline that a track keeps."""

from trackforge.drawing.shapes import Rect
from trackforge.files.outlines.lines import from_xy
from trackforge.geometry.point import XY
from trackforge.geometry.polyline import Floats, resampled_loop, to_xy

_POINTS = 512


def outline_points(lap: Floats) -> list[XY]:
    return [(x, y) for x, y in to_xy(resampled_loop(from_xy(lap), _POINTS)).tolist()]


def fitted_into(lap: Floats, box: Rect) -> Floats:
    """Scale and move a lap in any units to the middle of the box, as large as fits."""
    low, high = lap.min(axis=0), lap.max(axis=0)
    scale = 1 / max((high - low) / (box.width, box.height))
    fitted: Floats = (lap - (low + high) / 2) * scale + box.centre
    return fitted
