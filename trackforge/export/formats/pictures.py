"""The writer of a ZIP of transparent PNGs, one for each page and all at one scale."""

from collections.abc import Sequence
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from trackforge.base.progress import Progress, subprogress
from trackforge.export.formats.png import render_png
from trackforge.export.page import Page
from trackforge.export.tabletop_scale import common_dpi


def render_pictures(pages: Sequence[Page], progress: Progress) -> bytes:
    """Names each picture after its page's bookmark. The first, the board, takes the time."""
    dpi, file = common_dpi(pages), BytesIO()
    with ZipFile(file, "w") as archive:
        for number, page in enumerate(pages):
            step = subprogress(progress, 0.9, 0.9) if number else subprogress(progress, 0, 0.9)
            entry = ZipInfo(f"{page.bookmark}.png")  # undated, so the bytes are always the same
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, render_png(page, dpi, step, transparent=True))
    return file.getvalue()
