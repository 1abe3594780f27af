"""The kinds of file that can hold an outline. Importing this loads none of their readers."""

from enum import StrEnum
from pathlib import Path


class OutlineFormat(StrEnum):
    """A kind of file that can hold an outline, whose value is the name that users know it by."""

    GEOJSON = "GeoJSON"
    GPX = "GPX"
    SVG = "SVG"
    CSV = "CSV"


FORMATS = {
    ".geojson": OutlineFormat.GEOJSON,
    ".json": OutlineFormat.GEOJSON,
    ".gpx": OutlineFormat.GPX,
    ".svg": OutlineFormat.SVG,
    ".csv": OutlineFormat.CSV,
    ".tsv": OutlineFormat.CSV,
    ".txt": OutlineFormat.CSV,
}


def format_of(path: Path) -> OutlineFormat | None:
    return FORMATS.get(path.suffix.lower())
