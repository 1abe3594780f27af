import pytest

from tests.files.outlines.shapes import circuit, degrees, misfit, xy

LAP = circuit(120)


def table(head, row, comma=False):
    rows = [
        row.format(n=n, x=x, y=y, lon=lon, lat=lat, west=-lon + 30)
        for n, ((x, y), (lon, lat)) in enumerate(zip(xy(LAP), degrees(LAP), strict=True))
    ]
    return head + "\r\n".join(row.replace(".", ",") if comma else row for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        table("", "{x},{y}"),
        table("", "{x}, {y}"),
        table("", "  {x:12.3f} {y:12.3f}"),
        table("", "{x:e}\t{y:e}"),
        table("", "{x};{y}", comma=True),
        table("", '"{x}","{y}"', comma=True),
        table("", "{n},{x},{y},7"),
        table("My circuit\n\n# 1,2\nY (m);X (m)\n", "{y};{x};", comma=True) + "\n;;\n",
        table("# x_m,y_m,w_tr_right_m,w_tr_left_m\n", "{x},{y},5.1,5.2"),
        table("x;y;délka;šířka\n", "{x};{y};{n};12"),
        table("time,lat,lon\n", "2024-05-01 10:00:00,{lat},{lon}") + "\n10:01,NaN,15\n10:02,,",
        table("Lat acc,GPSLongitude,GPSLatitude,x,y\n", "{n},{lon},{lat},1,2"),
        table("Zeměpisná šířka;Zeměpisná délka\n", "{lat};{lon}", comma=True),
        table("délka\tšířka\n", "{lon}\t{lat}"),
        table("lat,lng\n", "{lat}N,{west}° W"),
        table("date,lat,lon\n", "1 May 2024 10:00,{lat},{lon}") + "\nTotal,7200,1800",
        table("", "{x} {y}", comma=True),
        table("X,Y\n", "{lon},{lat}"),
        table("x,y\n", "{lon:.6f}°,{lat:.6f}°"),
    ],
    ids=range(19),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_tables_as_people_save_them(read, text, encoding):
    (line,) = read("a.csv", text, encoding).lines
    assert misfit(line.points, LAP) < 0.002


@pytest.mark.slow
def test_degrees_with_no_heading_are_offered_both_ways(read):
    found = read("a.csv", table("", "{lat},{lon}"))
    assert [line.name for line in found.lines] == [
        "Latitude, then longitude",
        "Longitude, then latitude",
    ]
    assert not found.clear
    assert misfit(found.lines[0].points, LAP) < 0.002
    assert misfit(read("b.csv", table("", "{lon},{lat}")).lines[1].points, LAP) < 0.002
