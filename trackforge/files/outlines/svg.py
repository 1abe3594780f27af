"""The visible shapes of an SVG drawing."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from trackforge.base.errors import InputError
from trackforge.base.i18n import _, format_number
from trackforge.files.outlines.lines import AREA_LIKELIHOOD, SourceLine, from_xy, require_few_lines
from trackforge.files.outlines.xml_parsing import parse_xml, tag_of

MAX_DEPTH = 64
MAX_NUMBERS = 500_000
"""This counts the numbers in all paths and their transforms, once for each copy."""

_SHAPES = {"path", "polygon", "polyline", "line", "rect", "circle", "ellipse"}
_KEPT = _SHAPES | {"svg", "g", "a", "switch", "defs", "symbol", "use", "style"}
_LABELS = ("{http://www.inkscape.org/namespaces/inkscape}label", "aria-label", "data-name", "id")
_AUTOMATIC_NAME = re.compile(
    r"(path|polygon|polyline|line|rect|rectangle|circle|ellipse|g|group|use|svg|svgid|xmlid"
    r"|shape|vector|layer|vrstva)?[\d\s_-]*",
    re.IGNORECASE,
)
_NAME = "data-outline-name"
_NUMBER = re.compile(r"\d*\.\d+|\d+")
_CLOSE_WITHOUT_MOVE = re.compile(r"z(?=[\s,]*[^\s,m])", re.IGNORECASE)
_CURVE_STEPS = np.linspace(0, 1, 17)[1:]


def read_lines(content: bytes) -> list[SourceLine]:
    root = parse_xml(content, "SVG")
    _keep_shapes(root, 0)
    _require_small(root)
    lines: list[SourceLine] = []
    try:
        drawing = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False)
        for shape in drawing.elements():
            if isinstance(shape, svgelements.Shape):
                lines += _lines_of(shape)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(_("One of its shapes is damaged.")) from error
    return lines


def _keep_shapes(element: Element, depth: int) -> None:
    """Drop text, pictures, markers and masks, and note each name where children inherit it."""
    _require_shallow(depth)
    label, *others = (element.get(key) for key in _LABELS)
    for name in (label, element.findtext("{*}title"), *others):
        if name and not _AUTOMATIC_NAME.fullmatch(name):
            element.set(_NAME, name)
            break
    element.tag = tag_of(element)
    element[:] = [child for child in element if tag_of(child) in _KEPT]
    for child in element:
        _keep_shapes(child, depth + 1)
    if element.tag == "path":
        # Without a move after each close, svgelements takes quadratic time.
        element.set("d", _CLOSE_WITHOUT_MOVE.sub("zm0 0", element.get("d", "")))
    elif element.tag == "symbol":  # svgelements would draw it even where it is not used
        group = Element("g", element.attrib)
        group.extend(element)
        element.clear()
        element.tag = "defs"
        element.append(group)


def _require_small(root: Element) -> None:
    """Count what each `use` copies before svgelements does, as copies of copies multiply."""
    targets = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    waiting = [(root, 0, 0)]
    elements = numbers = 0
    while waiting:
        element, depth, in_transforms = waiting.pop()
        elements += 1
        in_transforms += len(_NUMBER.findall(element.get("transform", "")))
        numbers += in_transforms
        numbers += len(_NUMBER.findall(element.get("d") or element.get("points") or ""))
        _require_shallow(depth)
        require_few_lines(elements)
        if numbers > MAX_NUMBERS:
            message = _("Its shapes have more than the limit of {most} coordinates.")
            raise InputError(message.format(most=format_number(MAX_NUMBERS, ",")))
        waiting += [(child, depth + 1, in_transforms) for child in element]
        if element.tag == "use":
            older_link = element.attrib.pop("{http://www.w3.org/1999/xlink}href", "")
            link = element.attrib.setdefault("href", older_link)
            if link in targets:
                waiting.append((targets[link], depth + 1, in_transforms))
            else:
                del element.attrib["href"]


def _require_shallow(depth: int) -> None:
    if depth > MAX_DEPTH:
        message = _("Its groups or copies are nested deeper than the limit of {most}.")
        raise InputError(message.format(most=MAX_DEPTH))


def _lines_of(shape: Any) -> Iterator[SourceLine]:
    style = shape.values
    stroked, filled = (style.get(paint) != "none" for paint in ("stroke", "fill"))
    if style.get("visibility") in ("hidden", "collapse") or style.get("opacity") == "0":
        return
    # A shape with no paint may get it from a style sheet that svgelements does not understand.
    likelihood = 1 if stroked else AREA_LIKELIHOOD if filled else 0.1
    matrix = shape.transform
    for subpath in _subpaths(shape):
        x, y = np.array(subpath, dtype=float).T
        across = matrix.a * x + matrix.c * y + matrix.e
        down = matrix.b * x + matrix.d * y + matrix.f
        yield SourceLine(
            style.get(_NAME, ""), from_xy(np.column_stack([across, -down])), likelihood
        )


def _subpaths(shape: Any) -> list[list[tuple[float, float]]]:
    """Return a shape's points untransformed, because svgelements skews arcs wrongly."""
    subpaths: list[list[tuple[float, float]]] = []
    ended = True
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svgelements.Move) or None in (segment.start, segment.end):
            ended = True
            continue
        if ended:
            subpaths.append([(segment.start.x, segment.start.y)])
        if isinstance(segment, svgelements.Linear):
            subpaths[-1].append((segment.end.x, segment.end.y))
        else:
            subpaths[-1] += np.asarray(segment.npoint(_CURVE_STEPS)).tolist()
        ended = isinstance(segment, svgelements.Close)
    return subpaths
