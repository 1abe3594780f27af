"""The lines and polygons of a GeoJSON file."""

import json
from collections.abc import Iterator
from typing import Any

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.files.outlines.lines import (
    AREA_LIKELIHOOD,
    SourceLine,
    from_xy,
    require_few_lines,
    require_few_points,
)
from trackforge.files.outlines.projection import on_globe, projected
from trackforge.geometry.polyline import closed

_NAME_KEYS = ("name", "title", "název", "nazev", "label")


def read_lines(content: bytes) -> list[SourceLine]:
    lines: list[SourceLine] = []
    try:
        for line in _lines_in(json.loads(content), "", 1):
            lines.append(line)
            require_few_lines(len(lines))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = _("It is damaged or cut short at line {line}, column {column}.")
        raise InputError(message.format(line=error.lineno, column=error.colno)) from error
    except UnicodeDecodeError as error:
        raise InputError(_("Its text encoding is unknown. Save it as UTF-8.")) from error
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError) as e:
        raise InputError(_("It is not in the {format} format.").format(format="GeoJSON")) from e
    require_few_points(sum(len(line.points) for line in lines))
    # Mapping programs also export GeoJSON in a national grid, which is flat already.
    return projected(lines) if all(on_globe(line.points).all() for line in lines) else lines


def _lines_in(item: dict[str, Any], name: str, likelihood: float) -> Iterator[SourceLine]:
    """Yield an item's lines. Shapely would refuse the whole file for one open ring."""
    match item["type"]:
        case "FeatureCollection":
            for feature in item["features"]:
                yield from _lines_in(feature, name, likelihood)
        case "Feature" if item.get("geometry"):
            properties = item.get("properties") or {}
            tags = {key.lower(): value for key, value in properties.items()}
            if isinstance(tags.get("tags"), dict):
                tags |= tags["tags"]
            name = next((str(tags[key]) for key in _NAME_KEYS if tags.get(key)), "")
            yield from _lines_in(item["geometry"], name, _likelihood(tags))
        case "GeometryCollection":
            for geometry in item["geometries"]:
                yield from _lines_in(geometry, name, likelihood)
        case "LineString" | "MultiLineString" as kind:
            for part in [item["coordinates"]] if kind == "LineString" else item["coordinates"]:
                yield SourceLine(name, from_xy([(x, y) for x, y, *_height in part]), likelihood)
        case "Polygon" | "MultiPolygon" as kind:
            for rings in [item["coordinates"]] if kind == "Polygon" else item["coordinates"]:
                for ring in filter(None, rings):
                    points = closed(from_xy([(x, y) for x, y, *_height in ring]))
                    yield SourceLine(name, points, likelihood * AREA_LIKELIHOOD)


def _likelihood(tags: dict[str, Any]) -> float:
    """Judge a feature by OpenStreetMap's tags."""
    if any(tags.get(key) in ("pit_lane", "pitlane") for key in ("raceway", "service")):
        return 0.2
    return 5 if tags.get("highway") == "raceway" else 1
