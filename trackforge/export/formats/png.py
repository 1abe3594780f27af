"""The PNG writer, which paints a page's PDF.

A board can be a hundred million pixels, so they are painted and compressed one strip at a time.
Image libraries want the whole picture in memory, and cannot be cancelled while they save it.
"""

import math
import struct
import zlib
from collections.abc import Iterator

import numpy as np
import pypdfium2 as pdfium

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.page import Page

MAX_PIXELS = 150_000_000
MAX_SIDE = 32_000
"""Both limits are in pixels. Many programs refuse to open a picture past either."""
_STRIP_PIXELS = 4_000_000
_INCH = 25.4
_RGB, _RGBA = 2, 6
_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def render_png(
    page: Page, dpi: int, progress: Progress = ignore_progress, *, transparent: bool = False
) -> bytes:
    _require_small(page, dpi)
    width, height = _pixels(page, dpi)
    # Paper of a whole number of pixels keeps the scale exact.
    page = page._replace(width=width * _INCH / dpi, height=height * _INCH / dpi)
    pdf = render_pdf([page], "", lambda done, total: progress(0, height))
    compressor = zlib.compressobj()
    lines = _scanlines(pdf, width, height, transparent, progress)
    data = b"".join(map(compressor.compress, lines))
    per_metre = round(dpi * 1000 / _INCH)
    return b"".join(
        [
            _SIGNATURE,
            _chunk(
                b"IHDR",
                struct.pack(">2I5B", width, height, 8, _RGBA if transparent else _RGB, 0, 0, 0),
            ),
            _chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1)),
            _chunk(b"IDAT", data + compressor.flush()),
            _chunk(b"IEND", b""),
        ]
    )


def _scanlines(
    pdf: bytes, width: int, height: int, transparent: bool, progress: Progress
) -> Iterator[bytes]:
    kind = pdfium.raw.FPDFBitmap_BGRA if transparent else pdfium.raw.FPDFBitmap_BGR
    rows = _STRIP_PIXELS // width
    with pdfium.PdfDocument(pdf) as document:
        page = document[0]
        for top in range(0, height, rows):
            progress(top, height)
            strip = pdfium.PdfBitmap.new_native(
                width, min(rows, height - top), kind, rev_byteorder=True
            )
            pixels = strip.to_numpy()
            pixels.fill(0 if transparent else 255)
            pdfium.raw.FPDF_RenderPageBitmap(
                strip, page, 0, -top, width, height, 0, pdfium.raw.FPDF_REVERSE_BYTE_ORDER
            )
            # Each line opens with its filter, and 0 means none.
            yield np.pad(pixels.reshape(strip.height, -1), ((0, 0), (1, 0))).tobytes()
            strip.close()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _pixels(page: Page, dpi: int) -> tuple[int, int]:
    return math.ceil(page.width * dpi / _INCH), math.ceil(page.height * dpi / _INCH)


def _fits(page: Page, dpi: int) -> bool:
    width, height = _pixels(page, dpi)
    return width * height <= MAX_PIXELS and max(width, height) <= MAX_SIDE


def _require_small(page: Page, dpi: int) -> None:
    if _fits(page, dpi):
        return
    width, height = _pixels(page, dpi)
    cause = _(
        "At {dpi} dpi this PNG would be {width} × {height} pixels. "
        "The limit is {millions} million pixels, and {side} along a side."
    ).format(dpi=dpi, width=width, height=height, millions=MAX_PIXELS // 10**6, side=MAX_SIDE)
    if best := next((lower for lower in range(dpi, 0, -1) if _fits(page, lower)), None):
        way_out = _("Choose {dpi} dpi or less, or export a PDF or an SVG.").format(dpi=best)
    else:
        way_out = _("Export a PDF or an SVG instead.")
    raise InputError(f"{cause} {way_out}")
