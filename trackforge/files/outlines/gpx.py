"""The tracks and routes of a GPX file."""

from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.outlines.lines import (
    SourceLine,
    from_xy,
    require_few_lines,
    require_few_points,
)
from trackforge.files.outlines.projection import on_globe, projected
from trackforge.files.outlines.xml_parsing import parse_xml
from trackforge.geometry.polyline import ComplexPoints, extent

_MAX_PAUSE_GAP = 0.25
"""Segments further apart than this share of the track's extent are not one drive."""


def read_lines(content: bytes) -> list[SourceLine]:
    root = parse_xml(content, "GPX")
    require_few_lines(len(root.findall("{*}trk/{*}trkseg")) + len(root.findall("{*}rte")))
    require_few_points(len(root.findall(".//{*}trkpt")) + len(root.findall(".//{*}rtept")))
    title = root.findtext("{*}metadata/{*}name") or root.findtext("{*}name") or ""
    lines = []
    for track in root.iterfind("{*}trk"):
        segments = [_points(part.findall("{*}trkpt")) for part in track.iterfind("{*}trkseg")]
        lines += [
            SourceLine(track.findtext("{*}name") or title, drive) for drive in _drives(segments)
        ]
    for route in root.iterfind("{*}rte"):
        lines.append(
            SourceLine(route.findtext("{*}name") or title, _points(route.findall("{*}rtept")))
        )
    return projected(lines)


def _points(elements: list[Element]) -> ComplexPoints:
    problem = InputError(_("One of its points has no valid latitude and longitude."))
    try:
        points = from_xy([(float(e.attrib["lon"]), float(e.attrib["lat"])) for e in elements])
    except (KeyError, ValueError) as error:
        raise problem from error
    if not on_globe(points).all():
        raise problem
    return points


def _drives(segments: list[ComplexPoints]) -> list[ComplexPoints]:
    """Join the segments that a receiver starts whenever it is paused or loses the signal."""
    segments = [segment for segment in segments if len(segment)]
    if len(segments) < 2:
        return segments
    whole = np.concatenate(segments)
    longest_gap = max(abs(after[0] - before[-1]) for before, after in pairwise(segments))
    return [whole] if longest_gap <= _MAX_PAUSE_GAP * extent(whole) else segments
