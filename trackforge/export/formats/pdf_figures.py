"""Figures as a PDF's forms, each of which is stored once and placed any number of times.

Paths are written as PDF operators here, because ReportLab formats each number slowly and leaves
the opacities out of a form's resources.
"""

import math
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import Any

from fontTools.pens.basePen import BasePen
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from trackforge.drawing.shapes import (
    CAP_HEIGHT,
    Area,
    Circle,
    Figure,
    Line,
    Picture,
    Placed,
    Polygon,
    Shape,
    Text,
)
from trackforge.drawing.shaping import DISPLAY_SCALE, is_set_in_display, set_line
from trackforge.export.font import draw_outlines, fitted_size, font, needs_shaping
from trackforge.geometry.point import XY

_FORM_PADDING = 20.0
"""A form clips to its box, and a few glyphs are wider than a figure's bounds allow for."""
_PRECISION = 0.03
"""The coarsest step in mm, on the page, to which a coordinate is rounded."""
_COMPRESSION_LEVEL = 2
"""Higher levels take several times as long, and save little."""
_KAPPA = 4 * (math.sqrt(2) - 1) / 3
"""How far along its tangents the control points of a quarter of a unit circle lie."""
_UNIT_CIRCLE = [1] + [
    turn * z for turn in (1, 1j, -1, -1j) for z in (1 + _KAPPA * 1j, _KAPPA + 1j, 1j)
]


class FigureForms:
    """The forms of one PDF. All must be defined before its first page is painted."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._figures: dict[Figure, str] = {}
        self._images: dict[bytes, str] = {}

    def define(self, figure: Figure, scale: float) -> None:
        """Stores a figure, with coordinates fine enough for the largest scale that it has."""
        for shape in figure.shapes:
            if isinstance(shape, Picture) and shape.image not in self._images:
                self._define_image(shape.image)
        name = self._figures[figure] = f"F{len(self._figures)}"
        self._canvas.beginForm(name, *map(round, figure.bounds.grown(_FORM_PADDING)))
        places = math.ceil(math.log10(max(scale, 1) / _PRECISION))
        form = _Form(self._canvas, self._images, places)
        for shape in figure.shapes:
            form.paint(shape)
        form.end()

    def place(self, items: Iterable[Placed]) -> None:
        for figure, (x, y), angle, scale, _clip in items:
            cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
            turn = f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f}" if angle or scale != 1 else "1 0 0 1"
            self._canvas.addLiteral(f"q {turn} {x:.3f} {y:.3f} cm")
            self._canvas.doForm(self._figures[figure])
            self._canvas.addLiteral("Q")

    def _define_image(self, image: bytes) -> None:
        name = self._images[image] = f"P{len(self._images)}"
        self._canvas.beginForm(name, 0, 0, 1, 1)
        self._canvas.drawImage(ImageReader(BytesIO(image)), 0, 0, 1, 1, mask="auto")
        self._canvas.endForm()


def clip_operators(rings: Iterable[Sequence[XY]]) -> str:
    return f"{_rings(rings, 3) or '0 0 0 0 re'} W n"


class _Form:
    """A form while its shapes are being written, with the resources that they name."""

    def __init__(self, canvas: Canvas, images: dict[bytes, str], places: int) -> None:
        self._canvas, self._images, self._places = canvas, images, places
        self.resources: Any = pdfdoc.PDFResourceDictionary()
        self.resources.ProcSet = []  # obsolete since PDF 1.4
        self._opacities = {"ca": "ff", "CA": "ff"}
        self._operators = ["1 j"]  # round joins
        self._has_text = False

    def end(self) -> None:
        stream = "\n".join(self._operators)
        if self._has_text:
            self._canvas.addLiteral(stream)
            self._canvas.endForm(Resources=self.resources)
            return
        # ReportLab would encode the stream one character at a time, and compress it slowly.
        contents = pdfdoc.PDFStream(
            pdfdoc.PDFDictionary({"Filter": "/FlateDecode"}),
            zlib.compress(stream.encode("ascii"), _COMPRESSION_LEVEL),
        )
        self._canvas.endForm(Resources=self.resources, Contents=contents, Matrix="[1 0 0 1 0 0]")

    def paint(self, shape: Shape) -> None:
        match shape:
            case Polygon():
                self._paint_path(_rings([shape.points], self._places), shape)
            case Area():
                self._paint_path(_rings(shape.rings, self._places), shape)
            case Circle():
                self._paint_path(_circle(shape, self._places + 1), shape)
            case Line() if shape.width and shape.points:
                pen = self._pen(shape.stroke, shape.width, shape.dash, shape.round_caps)
                self._operators.append(f"{pen} {_line(shape.points, self._places)} S")
            case Picture():
                self._paint_picture(shape)
            case Text() if shape.printable:
                self._paint_text(shape)

    def _paint_path(self, path: str, shape: Polygon | Area | Circle) -> None:
        stroke = shape.stroke if shape.width else None  # PDF would draw no width as a hairline
        if not path:
            return
        if shape.fill and stroke and not stroke[7:]:
            pen = self._pen(stroke, shape.width)
            self._operators.append(f"{self._brush(shape.fill)} {pen} {path} B")
            return
        # Painted as one, a translucent stroke would hide the fill beneath it.
        if shape.fill:
            self._operators.append(f"{self._brush(shape.fill)} {path} f")
        if stroke:
            self._operators.append(f"{self._pen(stroke, shape.width)} {path} S")

    def _brush(self, colour: str) -> str:
        return f"{self._opacity('ca', colour[7:])}{_rgb(colour)} rg"

    def _pen(
        self, colour: str, width: float, dash: tuple[float, ...] = (), round_caps: bool = False
    ) -> str:
        dashes = " ".join(f"{length:.4f}" for length in dash)
        style = f"{width:.4f} w {round_caps:d} J [{dashes}] 0 d"
        return f"{self._opacity('CA', colour[7:])}{_rgb(colour)} RG {style}"

    def _opacity(self, key: str, digits: str = "") -> str:
        """Returns what sets the opacity of fills (`ca`) or strokes (`CA`), if it must change."""
        digits = digits or "ff"
        if self._opacities[key] == digits:
            return ""
        self._opacities[key] = digits
        self.resources.ExtGState[key + digits] = f"<< /{key} {int(digits, 16) / 255:.3f} >>"
        return f"/{key}{digits} gs "

    def _paint_picture(self, picture: Picture) -> None:
        name, rect = pdfdoc.xObjectName(self._images[picture.image]), picture.rect
        self.resources.XObject[name] = pdfdoc.PDFObjectReference(name)
        place = f"{rect.width:.4f} 0 0 {rect.height:.4f} {rect.left:.4f} {rect.bottom:.4f} cm"
        self._operators.append(f"{self._opacity('ca')}q {place} /{name} Do Q")

    def _paint_text(self, text: Text) -> None:
        canvas = self._canvas
        canvas.addLiteral("\n".join([*self._operators, self._brush(text.fill)]))
        self._operators, self._has_text = [], True
        self.resources.basicFonts()
        canvas.saveState()
        canvas.translate(*text.at)
        canvas.rotate(text.angle)
        if is_set_in_display(text.printable, text.face):
            line, size, left, baseline = set_line(text)
            letters = canvas.beginText()
            letters.setFont(font(True, "display").fontName, size * DISPLAY_SCALE)
            for character, glyph in zip(text.printable, line.glyphs, strict=True):
                letters.setTextOrigin(left + glyph.x * size, baseline)
                letters.textOut(character)
            canvas.drawText(letters)
        elif needs_shaping(text.printable, text.bold, text.face):
            pen = _OperatorPen()
            draw_outlines(text, pen)
            canvas.addLiteral(" ".join([*pen.operators, "f"]) if pen.operators else "")
        else:
            size = fitted_size(text)
            draw = {
                "start": canvas.drawString,
                "middle": canvas.drawCentredString,
                "end": canvas.drawRightString,
            }[text.anchor]
            canvas.setFont(font(text.bold).fontName, size)
            draw(0, -size * CAP_HEIGHT / 2, text.printable)
        canvas.restoreState()


class _OperatorPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that collects a PDF path."""

    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []
        self._moveTo = lambda *points: self._add(points, "m")
        self._lineTo = lambda *points: self._add(points, "l")
        self._curveToOne = lambda *points: self._add(points, "c")
        self._closePath = lambda: self._add((), "h")

    def _add(self, points: Iterable[XY], operator: str) -> None:
        self.operators += [*(f"{x:.4f} {y:.4f}" for x, y in points), operator]


@lru_cache(maxsize=4096)
def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.4f}" for part in bytes.fromhex(colour[1:7]))


def _line(points: Sequence[XY], places: int) -> str:
    """One format for a whole line is several times quicker than one for each point."""
    point = f"%.{places}f %.{places}f"
    return (f"{point} m" + f" {point} l" * (len(points) - 1)) % tuple(chain.from_iterable(points))


def _rings(rings: Iterable[Sequence[XY]], places: int) -> str:
    return "\n".join(f"{_line(ring, places)} h" for ring in rings if ring)


def _circle(circle: Circle, places: int) -> str:
    point, (x, y), radius = f"%.{places}f %.{places}f", circle.centre, circle.radius
    numbers = [n for z in _UNIT_CIRCLE for n in (x + radius * z.real, y + radius * z.imag)]
    return (f"{point} m" + f" {point} {point} {point} c" * 4 + " h") % tuple(numbers)
