"""GeoJSON and GPX."""

import json
from itertools import pairwise

import numpy as np
import pytest

from tests.files.outlines.shapes import beside, circuit, degrees, eight, misfit, ring, track_day, xy
from trackforge.base.errors import InputError

LAP = circuit()


def feature(points, kind="LineString", where=(60, 15), **properties):
    rows = degrees(points, *where)
    geometry = {"type": kind, "coordinates": [rows] if kind == "Polygon" else rows}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def pieces(points, *cuts):
    return [ring(points)[start : end + 1] for start, end in pairwise([0, *cuts, len(points)])]


def gpx_points(points, tag="trkpt"):
    return "".join(f'<{tag} lat="{y}" lon="{x}"><ele>3</ele></{tag}>' for x, y in degrees(points))


def track(name, *segments):
    parts = "".join(f"<trkseg>{gpx_points(segment)}</trkseg>" for segment in segments)
    return f"<trk><name>{name}</name>{parts}</trk>"


def gpx(body):
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1" version="1.1">{body}</gpx>'


@pytest.mark.parametrize("where", [(60, 15), (-35, -58), (0, 100), (65, 180)])
@pytest.mark.parametrize("kind", ["LineString", "Polygon"])
def test_a_circuit_keeps_its_shape_anywhere_on_earth(read, kind, where):
    found = read("a.GeoJSON", json.dumps(feature(ring(LAP), kind, where, Name="Brno")), "utf-8-sig")
    (line,) = found.lines
    assert (line.name, found.clear) == ("Brno", True)
    assert misfit(line.points, LAP) < 0.002
    assert np.ptp(line.points, axis=0) == pytest.approx(np.ptp(xy(LAP), axis=0), rel=0.01)


def test_a_national_grid_with_heights_is_read_as_it_is(read):
    rows = [[x - 740_000, y - 1_040_000, 250] for x, y in xy(LAP)]
    found = read("a.json", json.dumps({"type": "Polygon", "coordinates": [rows]}))
    assert misfit(found.lines[0].points, LAP) < 0.002


def test_circuits_in_two_countries_are_both_offered_in_their_shapes(read):
    empty = {"type": "Feature", "geometry": None, "properties": None}
    text = collection(feature(ring(eight()), where=(1, 103)), empty, feature(ring(LAP), name="A"))
    found = read("a.geojson", text)
    assert ([line.name for line in found.lines], found.clear) == (["A", "Line 2"], False)
    assert misfit(found.lines[0].points, LAP) < 0.002
    assert misfit(found.lines[1].points, eight()) < 0.002


@pytest.mark.parametrize("tags", [{}, {"name": "Pit Lane"}, {"raceway": "pit_lane"}])
def test_ways_are_joined_past_the_pit_lane(read, tags):
    a, b, c, d = pieces(LAP, 90, 200, 230)
    pit_lane = np.array([LAP[20], *beside(LAP, -25)[24:57], LAP[60]])
    ways = [feature(c, name="Hairpin"), feature(a), feature(d), feature(b[::-1])]
    found = read("a.geojson", collection(feature(pit_lane, **tags), *ways))
    assert [line.name for line in found.lines] == ["Line 1"]
    assert misfit(found.lines[0].points, LAP) < 0.002


def test_ways_that_do_not_quite_meet_are_joined(read):
    ways = [feature(way[:-2], name="Most") for way in pieces(LAP, 90, 200, 300)]
    (line,) = read("a.geojson", collection(*ways)).lines
    assert line.name == "Most"
    assert misfit(line.points, LAP) < 0.005


def test_a_short_cut_gives_a_choice_of_layouts(read):
    link = np.linspace(LAP[40], LAP[130], 9)
    found = read("a.geojson", collection(*map(feature, [*pieces(LAP, 200), link])))
    assert not found.clear
    assert misfit(found.lines[0].points, LAP) < 0.002
    assert misfit(found.lines[1].points, np.append(LAP[:41], LAP[130:])) < 0.002


def test_ways_that_meet_at_a_crossing_stay_a_figure_of_eight(read):
    shape = eight()
    shape[[100, 300]] = 0
    found = read("a.geojson", collection(*map(feature, pieces(shape, 100, 200, 300))))
    assert misfit(found.lines[0].points, shape) < 0.002


def test_the_raceway_leads_the_grounds_around_it(read):
    grounds = feature(1300 * np.exp(1j * np.arange(7)), "Polygon", name="Autodrom")
    found = read("a.geojson", collection(grounds, feature(ring(LAP), highway="raceway")))
    assert found.clear
    assert misfit(found.lines[0].points, LAP) < 0.002


def test_a_street_map_is_read_only_where_it_marks_a_raceway(read):
    corners = [100 * complex(x, y) for x in range(12) for y in range(12)]
    streets = [feature(np.array([at, at + step])) for at in corners for step in (100, 100j)]
    with pytest.raises(InputError, match="too many junctions"):
        read("a.geojson", collection(*streets))
    raceway = [feature(way, highway="raceway") for way in pieces(LAP, 90, 200)]
    (line,) = read("a.geojson", collection(*streets, *raceway)).lines
    assert misfit(line.points, LAP) < 0.002


@pytest.mark.slow
def test_a_log_in_several_segments_gives_one_lap(read):
    log = track_day(LAP, laps=4, step=20, seed=1)
    text = gpx(track("Sunday", *np.array_split(log, 9), log[:0]))
    (line,) = read("a.gpx", text.replace("<trkseg>", '<trkseg><trkpt lat="0" lon="0"/>', 1)).lines
    assert line.name == "Sunday"
    assert misfit(line.points, LAP) < 0.03


def test_a_track_for_each_lap_needs_no_question(read):
    laps = [track(f"Lap {number}", LAP + 3 * number) for number in range(1, 4)]
    (line,) = read("a.gpx", gpx("".join(laps))).lines
    assert misfit(line.points, LAP) < 0.01


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1250"])
def test_a_route_is_read_in_its_declared_encoding(read, encoding):
    route = f"<rte><name>Hořice</name>{gpx_points(LAP, 'rtept')}</rte>"
    text = f'<?xml version="1.0" encoding="{encoding}"?>{gpx(route)}'
    (line,) = read("a.gpx", text, encoding).lines
    assert line.name == "Hořice"
    assert misfit(line.points, LAP) < 0.005
