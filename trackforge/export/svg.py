"""Write a drawing as an SVG whose unit is the millimetre. Only this file knows svgwrite."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from io import BytesIO, StringIO
from typing import Any

import svgwrite
from fontTools import subset
from fontTools.ttLib import TTFont

from trackforge.base.bundled import resource
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import (
    CAP_HEIGHT,
    FONT_FAMILY,
    FONT_FILES,
    XY,
    Circle,
    Drawing,
    Figure,
    Line,
    Polygon,
    Shape,
    Text,
)
from trackforge.export.font import fitted_size, printable, texts_in
from trackforge.export.page import items_of

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_WEIGHTS = {False: "normal", True: "bold"}
# PDF neither kerns nor joins letters, and text must be as wide here as it is there.
_PLAIN_TEXT = "text{font-kerning:none;font-variant-ligatures:none;white-space:pre}"


def render_svg(drawing: Drawing, progress: Progress = unwatched) -> bytes:
    bounds = drawing.bounds
    width, height = _number(bounds.width), _number(bounds.height)
    svg = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"),
        viewBox=f"0 0 {width} {height}",
        debug=False,
        font_family=f"'{FONT_FAMILY}', sans-serif",
        stroke_linejoin="round",
        text_rendering="geometricPrecision",
    )
    svg["xmlns:inkscape"] = _INKSCAPE
    svg.set_desc(title=printable(drawing.title))
    items = items_of(drawing)
    svg.embed_stylesheet(_PLAIN_TEXT + _font_faces(list(texts_in(items))))

    uses = Counter(item.figure for item in items)
    shared: dict[Figure, str] = {}
    for figure in (figure for figure, count in uses.items() if count > 1):
        progress(0, len(items))
        shared[figure] = f"figure-{len(shared) + 1}"
        svg.defs.add(_group(svg, figure))["id"] = shared[figure]

    done = 0
    for layer in drawing.layers:
        group = svg.add(svg.g(id=layer.name))
        group["inkscape:groupmode"] = "layer"
        group["inkscape:label"] = layer.name
        for item in (item for item in layer.items if item.figure in uses):
            progress(done, len(items))
            name = shared.get(item.figure)
            element = group.add(svg.use(f"#{name}") if name else _group(svg, item.figure))
            from_top_left = item.at[0] - bounds.left, item.at[1] - bounds.top
            element["transform"] = _transform(from_top_left, item.angle, item.scale)
            done += 1

    file = StringIO()
    svg.write(file)
    return file.getvalue().encode()


def _group(svg: Any, figure: Figure) -> Any:
    group = svg.g()
    for shape in figure.shapes:
        group.add(_element(svg, shape))
    return group


def _element(svg: Any, shape: Shape) -> Any:
    match shape:
        case Polygon():
            return svg.path(_outline(shape.points) + "Z", **_paint(shape.fill, shape))
        case Line():
            line = svg.path(_outline(shape.points), **_paint(None, shape))
            if shape.dash:
                line["stroke-dasharray"] = " ".join(map(_number, shape.dash))
            return line
        case Circle():
            centre = _number(shape.centre[0]), _number(-shape.centre[1])
            return svg.circle(centre, _number(shape.radius), **_paint(shape.fill, shape))
        case Text():
            size = fitted_size(shape)
            text = svg.text(
                shape.printable,
                y=[_number(size * CAP_HEIGHT / 2)],
                transform=_transform(shape.at, shape.angle),
                fill=shape.fill,
                font_size=_number(size),
                font_weight=_WEIGHTS[shape.bold],
                text_anchor=shape.anchor,
            )
            text["xml:space"] = "preserve"
            return text


def _paint(fill: str | None, shape: Polygon | Line | Circle) -> dict[str, str]:
    pen = {"stroke": shape.stroke, "stroke_width": _number(shape.width)} if shape.stroke else {}
    return {"fill": fill or "none", **pen}


def _outline(points: Iterable[XY]) -> str:
    return "M" + " ".join(map(_point, points))


def _transform(at: XY, angle: float, scale: float = 1.0) -> str:
    turn = f" rotate({_number(-angle, 5)})" if angle else ""
    zoom = f" scale({_number(scale, 7)})" if scale != 1 else ""
    return f"translate({_point(at)}){turn}{zoom}"


def _point(point: XY) -> str:
    """SVG's y points down."""
    return f"{_number(point[0])} {_number(-point[1])}"


def _number(value: float, places: int = 3) -> str:
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")


def _font_faces(texts: list[Text]) -> str:
    rules = []
    for bold, weight in _WEIGHTS.items():
        if used := "".join(text.printable for text in texts if text.bold == bold):
            data = b64encode(_font_subset(bold, used)).decode()
            rules.append(
                f"@font-face{{font-family:'{FONT_FAMILY}';font-weight:{weight};"
                f"src:url(data:font/woff;base64,{data}) format('woff')}}"
            )
    return "".join(rules)


def _font_subset(bold: bool, characters: str) -> bytes:
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["FFTM", "GPOS", "GSUB", "MATH", "kern"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    file = BytesIO()
    with TTFont(resource("fonts", FONT_FILES[bold]), recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    return file.getvalue()
