import numpy as np
import pytest

from tests.files.outlines.shapes import as_complex, beside, circuit, eight, misfit, xy

LAP = circuit()
TURNED = 1j * (LAP.real / 2 + 1j * LAP.imag)
STROKE = 'fill="none" stroke="black"'


def data(points):
    return "M" + " ".join(f"{x:.2f},{-y:.2f}" for x, y in xy(points)) + "Z"


def path(points, attributes=STROKE):
    return f'<path d="{data(points)}" {attributes}/>'


def svg(body):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="210mm" height="297mm" viewBox="-900 -900 1800 1800">{body}</svg>'
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        path(LAP),
        f'<g transform="scale(2 1)"><g transform="rotate(90)">{path(TURNED)}</g></g>',
        f'<g transform="scale(1 -1)">{path(LAP.conj())}</g>',
        f'<defs><g id="a">{path(LAP)}</g>{path(eight())}</defs><use xlink:href="#a" x="40"/>',
        f'<symbol id="a">{path(LAP)}</symbol><symbol>{path(eight())}</symbol><use href="#a"/>',
        path(LAP) + f'<g style="display:none">{path(eight())}</g>',
        path(LAP) + f'<g visibility="hidden">{path(eight())}</g>',
        path(LAP) + f'<style>.off {{display: none}}</style><g class="off">{path(eight())}</g>',
        path(LAP) + f"<mask>{path(eight())}</mask><marker>{path(eight())}</marker>",
        path(LAP) + '<text>Monza</text><image href="map.png"/><use href="b.svg#a"/><path/>',
        path(LAP) + path(LAP, 'fill="none" stroke="white" stroke-width="9"'),
    ],
    ids=range(11),
)
def test_only_what_is_drawn_is_read_and_never_mirrored(read, body):
    (line,) = read("a.svg", svg(body)).lines
    assert misfit(line.points, LAP) < 0.002
    assert np.ptp(line.points[:, 0]) / np.ptp(line.points[:, 1]) == pytest.approx(
        np.ptp(LAP.real) / np.ptp(LAP.imag), rel=0.01
    )


def test_arcs_and_curves_follow_a_skew(read):
    oval = "M100 0 A100 100 0 0 0 -100 0 C-100 55 -55 100 0 100 S100 55 100 0"
    (line,) = read("a.svg", svg(f'<path d="{oval}" transform="skewX(45)"/>')).lines
    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 200))
    assert misfit(line.points, circle - circle.imag) < 0.005


@pytest.mark.slow
def test_the_circuit_leads_a_background_and_artwork(read):
    trees = "".join(f'<circle cx="{9 * x}" cy="800" r="20" fill="green"/>' for x in range(200))
    page = '<rect x="-900" y="-900" width="100%" height="100%" rx="30" fill="white"/>'
    found = read("a.svg", svg(page + trees + path(eight() / 3, 'fill="blue"') + path(LAP)))
    assert found.clear
    assert misfit(found.lines[0].points, LAP) < 0.002


@pytest.mark.slow
@pytest.mark.parametrize("shape", [LAP, eight()], ids=["circuit", "eight"])
@pytest.mark.parametrize("width", [12, 60])
def test_two_edges_give_the_centre_line(read, shape, width):
    edges = data(beside(shape, width / 2)) + data(beside(shape, -width / 2)[::-1])
    (line,) = read("a.svg", svg(f'<path d="{edges}"/>')).lines
    assert min(misfit(line.points, shape), misfit(line.points, shape[::-1])) < 0.015
    size = abs(as_complex(line.points) - as_complex(line.points).mean()).max()
    (plain,) = read("b.svg", svg(path(shape))).lines
    expected = abs(as_complex(plain.points) - as_complex(plain.points).mean()).max()
    assert size == pytest.approx(expected, rel=0.005)


def test_lines_have_the_names_that_the_drawing_gives(read):
    shapes = [
        '<circle r="99" id="path12" inkscape:label="Full"/>',
        '<circle r="98" cx="300"><title>Club\n layout</title></circle>',
        '<circle r="97" cx="600" id="karts"/>',
        '<g id="karts"><circle r="96" cy="300" id="path7"/></g>',
        '<g inkscape:label="Layer 1"><circle r="95" cy="600" id="circle3"/></g>',
    ]
    found = read("a.svg", svg("".join(shapes)))
    names = [line.name for line in found.lines]
    assert (names, found.clear) == (["Full", "Club layout", "karts", "karts (2)", "Line 5"], False)


def test_illustrators_entities_are_read(read):
    head = '<!DOCTYPE svg SYSTEM "svg11.dtd" [<!ENTITY st0 "fill:none;stroke:#000">]>'
    (line,) = read("a.svg", head + svg(path(LAP, 'style="&st0;"'))).lines
    assert misfit(line.points, LAP) < 0.002
