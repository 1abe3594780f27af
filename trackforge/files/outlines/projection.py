"""The projection of longitudes and latitudes to metres on a flat map."""

import numpy as np
from numpy.typing import NDArray

from trackforge.files.outlines.lines import SourceLine
from trackforge.geometry.polyline import ComplexPoints

_EARTH_RADIUS = 6_371_000


def on_globe(points: ComplexPoints) -> NDArray[np.bool_]:
    """Tell which points could be a longitude and a latitude. Some programs count to 360°."""
    return (np.abs(points.real) <= 360) & (np.abs(points.imag) <= 90)


def projected(lines: list[SourceLine]) -> list[SourceLine]:
    """Apply Mercator's projection, which scales longitude by each point's own latitude.

    Circuits in different countries therefore all keep their shapes, though they share a file.
    """
    # A receiver that has no fix yet writes 0°, 0°.
    lines = [line._replace(points=line.points[line.points != 0]) for line in lines]
    lines = [line for line in lines if len(line.points)]
    if not lines:
        return []
    everywhere = np.sort(np.concatenate([line.points for line in lines]))
    middle = everywhere[len(everywhere) // 2]
    scale = _EARTH_RADIUS * np.cos(np.radians(middle.imag))

    def project(points: ComplexPoints) -> ComplexPoints:
        longitude = middle.real + (points.real - middle.real + 180) % 360 - 180
        north = np.arcsinh(np.tan(np.radians(points.imag)))
        return np.asarray(scale * (np.radians(longitude) + 1j * north))

    return [line._replace(points=project(line.points)) for line in lines]
