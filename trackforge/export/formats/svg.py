"""The SVG writer, which works in millimetres. Only this file knows svgwrite."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Any

import svgwrite
from fontTools import subset
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from svgwrite.base import BaseElement

from trackforge.base.bundled import resource
from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import (
    CAP_HEIGHT,
    FONT_FAMILY,
    FONT_FILES,
    Area,
    Circle,
    Clip,
    Figure,
    Line,
    Picture,
    Placed,
    Polygon,
    Shape,
    Text,
    Transform,
)
from trackforge.export.font import (
    draw_outlines,
    fitted_size,
    needs_shaping,
    printable_text,
    texts_in,
)
from trackforge.export.page import CUT_LAYER, FigureGroup, Page
from trackforge.geometry.point import XY

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_SODIPODI = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
_PAGE_GAP = 10
_WEIGHTS = {False: "normal", True: "bold"}
# PDF neither kerns nor joins letters, and text must be as wide here as it is there.
_PLAIN_TEXT = "text{font-kerning:none;font-variant-ligatures:none;white-space:pre}"


def render_svg(pages: Sequence[Page], title: str, progress: Progress = ignore_progress) -> bytes:
    """Renders pages as one SVG. Several lie side by side, and Inkscape knows them for pages."""
    *lefts, end = accumulate((page.width + _PAGE_GAP for page in pages), initial=0.0)
    svg = _document(end - _PAGE_GAP, max(page.height for page in pages), title)
    if len(pages) > 1:
        svg.add(_page_list(pages, lefts))
    groups = [
        _on_canvas(group, (left, -page.height))
        for page, left in zip(pages, lefts, strict=True)
        for group in page.groups
    ]
    items = [item for group in groups if group.layer != CUT_LAYER for item in group.items]
    if items:
        svg.embed_stylesheet(_PLAIN_TEXT + _font_faces(list(texts_in(items))))

    images: dict[bytes, str] = {}
    for figure in dict.fromkeys(item.figure for item in items):
        for shape in figure.shapes:
            if isinstance(shape, Picture) and shape.image not in images:
                images[shape.image] = f"picture-{len(images) + 1}"
                svg.defs.add(_image(svg, shape.image))["id"] = images[shape.image]

    shared: dict[Figure, str] = {}
    for figure, uses in Counter(item.figure for item in items).items():
        if uses > 1:
            progress(0, len(items))
            shared[figure] = f"figure-{len(shared) + 1}"
            svg.defs.add(_figure_element(svg, figure, images))["id"] = shared[figure]

    names = sorted(dict.fromkeys(group.layer for group in groups), key=CUT_LAYER.__eq__)
    layers = {name: _layer(svg, name) for name in names}
    clips: dict[tuple[tuple[XY, ...], ...], str] = {}
    done = 0
    for group in groups:
        parent = layers[group.layer]
        if group.layer == CUT_LAYER:
            parent.elements += _cuts(svg, group.items)
            continue
        parent = _clipped(svg, parent, Clip((group.clip,)) if group.clip else None, clips)
        for clip, run in groupby(group.items, attrgetter("clip")):
            holder = _clipped(svg, parent, clip, clips)
            for item in run:
                progress(done, len(items))
                name = shared.get(item.figure)
                element = svg.use(f"#{name}") if name else _figure_element(svg, item.figure, images)
                holder.add(element)["transform"] = _transform(item.at, item.angle, item.scale)
                done += 1

    file = StringIO()
    svg.write(file)
    return file.getvalue().encode()


def _document(width: float, height: float, title: str) -> Any:
    svg = svgwrite.Drawing(
        size=(f"{_number(width)}mm", f"{_number(height)}mm"),
        viewBox=f"0 0 {_number(width)} {_number(height)}",
        debug=False,
        font_family=f"'{FONT_FAMILY}', sans-serif",
        stroke_linejoin="round",
        text_rendering="geometricPrecision",
    )
    svg["xmlns:inkscape"] = _INKSCAPE
    svg.set_desc(title=printable_text(title))
    return svg


def _page_list(pages: Sequence[Page], lefts: Sequence[float]) -> Any:
    view = _foreign("sodipodi:namedview", {"xmlns:sodipodi": _SODIPODI})
    for page, left in zip(pages, lefts, strict=True):
        box = {"x": left, "y": 0, "width": page.width, "height": page.height}
        attributes = {name: _number(value) for name, value in box.items()}
        view.add(_foreign("inkscape:page", {**attributes, "inkscape:label": page.bookmark}))
    return view


def _foreign(tag: str, attributes: dict[str, str]) -> Any:
    element = BaseElement(debug=False)
    element.elementname = tag
    element.attribs.update(attributes)
    return element


def _on_canvas(group: FigureGroup, origin: XY) -> FigureGroup:
    """Moves a group to its place in the whole document, and drops figures that draw nothing."""
    inked = tuple(item for item in group.items if item.figure.shapes)
    return group._replace(items=inked).moved(Transform(origin))


def _layer(svg: Any, name: str) -> Any:
    group = svg.add(svg.g(id=name))
    group["inkscape:groupmode"] = "layer"
    group["inkscape:label"] = name
    return group


def _clipped(
    svg: Any, parent: Any, clip: Clip | None, names: dict[tuple[tuple[XY, ...], ...], str]
) -> Any:
    """Returns the element to which whatever has this clip is added."""
    if clip is None:
        return parent
    if clip.rings not in names:
        names[clip.rings] = f"clip-{len(names) + 1}"
        svg.defs.add(svg.clipPath(id=names[clip.rings])).add(svg.path(_rings(clip.rings)))
    return parent.add(svg.g(clip_path=f"url(#{names[clip.rings]})"))


def _image(svg: Any, image: bytes) -> Any:
    """Makes an image that fills a square of side 1."""
    kind = "png" if image.startswith(b"\x89PNG") else "jpeg"
    address = f"data:image/{kind};base64,{b64encode(image).decode()}"
    return svg.image(address, size=(1, 1), preserveAspectRatio="none")


def _cuts(svg: Any, items: Iterable[Placed]) -> Iterator[Any]:
    """Yields bare paths in the document's own coordinates, which every cutter can read."""
    for item in items:
        for shape in item.figure.shapes:
            assert isinstance(shape, Polygon | Line), "a cutter follows only lines and outlines"
            trace = _ring if isinstance(shape, Polygon) else _outline
            yield svg.path(trace(item.map(shape.points)), **_paint(None, shape))


def _figure_element(svg: Any, figure: Figure, images: dict[bytes, str]) -> Any:
    group = svg.g()
    for shape in figure.shapes:
        group.add(_element(svg, shape, images))
    return group


def _element(svg: Any, shape: Shape, images: dict[bytes, str]) -> Any:
    match shape:
        case Polygon():
            return svg.path(_ring(shape.points), **_paint(shape.fill, shape))
        case Area():
            return svg.path(_rings(shape.rings), **_paint(shape.fill, shape))
        case Picture(image, rect):
            stretch = f"scale({_number(rect.width)} {_number(rect.height)})"
            place = f"{_transform((rect.left, rect.top), 0)} {stretch}"
            return svg.use(f"#{images[image]}", transform=place)
        case Line():
            line = svg.path(_outline(shape.points), **_paint(None, shape))
            if shape.dash:
                line["stroke-dasharray"] = " ".join(map(_number, shape.dash))
            if shape.round_caps:
                line["stroke-linecap"] = "round"
            return line
        case Circle():
            centre = _number(shape.centre[0]), _number(-shape.centre[1])
            return svg.circle(centre, _number(shape.radius), **_paint(shape.fill, shape))
        case Text() if needs_shaping(shape.printable, shape.bold, shape.face):
            pen = SVGPathPen(None, _number)
            draw_outlines(shape, TransformPen(pen, (1, 0, 0, -1, 0, 0)))
            place = _transform(shape.at, shape.angle)
            outlines = svg.path(
                pen.getCommands() or "M0 0", transform=place, **_ink("fill", shape.fill)
            )
            outlines["aria-label"] = shape.printable
            return outlines
        case Text():
            size = fitted_size(shape)
            text = svg.text(
                shape.printable,
                y=[_number(size * CAP_HEIGHT / 2)],
                transform=_transform(shape.at, shape.angle),
                font_size=_number(size),
                font_weight=_WEIGHTS[shape.bold],
                text_anchor=shape.anchor,
                **_ink("fill", shape.fill),
            )
            text["xml:space"] = "preserve"
            return text


def _paint(fill: str | None, shape: Polygon | Area | Line | Circle) -> dict[str, str]:
    pen = {"stroke_width": _number(shape.width), **_ink("stroke", shape.stroke)}
    return _ink("fill", fill) | (pen if shape.stroke else {})


def _ink(part: str, colour: str | None) -> dict[str, str]:
    """SVG 1.1 has no colours of eight digits, so the opacity is given apart."""
    if colour is None or len(colour) <= len("#rrggbb"):
        return {part: colour or "none"}
    return {part: colour[:7], f"{part}_opacity": _number(int(colour[7:], 16) / 255)}


def _outline(points: Iterable[XY]) -> str:
    return "M" + " ".join(map(_point, points))


def _rings(rings: Iterable[Iterable[XY]]) -> str:
    return "".join(map(_ring, rings)) or "M0 0"


def _ring(points: Iterable[XY]) -> str:
    return _outline(points) + "Z"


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
    texts = [text for text in texts if not needs_shaping(text.printable, text.bold, text.face)]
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
