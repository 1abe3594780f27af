"""The PDF writer, which takes any pages of shapes."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from operator import attrgetter

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from trackforge.base.progress import Progress, ignore_progress
from trackforge.drawing.shapes import Figure
from trackforge.export.font import font, printable_text
from trackforge.export.formats.pdf_figures import FigureForms, clip_operators
from trackforge.export.page import Page

rl_config.useA85 = 0  # binary streams are a fifth smaller and far quicker to write


def render_pdf(
    pages: Sequence[Page],
    title: str,
    progress: Progress = ignore_progress,
    *,
    two_sided: bool = False,
) -> bytes:
    """Renders pages as a PDF. The same pages always give the same bytes."""
    file = BytesIO()
    canvas = Canvas(
        file,
        invariant=1,
        pdfVersion=(1, 4),  # the first with transparency
        pageCompression=1,
        # Otherwise every page names Helvetica, which is not embedded.
        initialFontName=font(False).fontName,  # type: ignore[arg-type]
    )
    canvas.setTitle(printable_text(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("trackforge")
    canvas.setViewerPreference("PrintScaling", "None")
    if two_sided:
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")

    scales: dict[Figure, float] = {}
    for page in pages:
        for item in page.items:
            scales[item.figure] = max(item.scale, scales.get(item.figure, 0))
    forms, steps = FigureForms(canvas), len(scales) + len(pages)
    for done, (figure, scale) in enumerate(scales.items()):
        progress(done, steps)
        forms.define(figure, scale)
    for done, page in enumerate(pages, len(scales)):
        progress(done, steps)
        _paint_page(canvas, page, forms)
    canvas.save()
    return file.getvalue()


def _paint_page(canvas: Canvas, page: Page, forms: FigureForms) -> None:
    canvas.setPageSize((page.width * mm, page.height * mm))
    # The canvas keeps a box for all later pages, unless it is cleared.
    canvas.setTrimBox(page.trim and tuple(side * mm for side in page.trim))
    canvas.setBleedBox(page.trim and tuple(side * mm for side in page.trim.grown(page.bleed)))
    if page.bookmark:
        key = f"page{canvas.getPageNumber()}"
        canvas.bookmarkPage(key)
        canvas.addOutlineEntry(page.bookmark, key)
    canvas.scale(mm, mm)
    for group in page.groups:
        canvas.saveState()
        if group.clip is not None:
            canvas.addLiteral(clip_operators([group.clip]))
        for clip, items in groupby(group.items, attrgetter("clip")):
            canvas.saveState()
            if clip:
                canvas.addLiteral(clip_operators(clip.rings))
            forms.place(items)
            canvas.restoreState()
        canvas.restoreState()
    canvas.showPage()
