"""Export a drawing to a file. Each format's writer is imported only when it is asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, unwatched
from trackforge.drawing.shapes import Drawing, Placed
from trackforge.export.font import missing_characters
from trackforge.export.one_sheet import on_one_sheet
from trackforge.export.options import LONGEST_PAGE, ExportOptions, Layout
from trackforge.export.page import Page, items_of
from trackforge.files.atomic import write_atomically

_STEPS = 1000


class Exported(NamedTuple):
    layout: Layout
    sheets: int
    """Those that carry the board."""
    pages: int
    """The sheets, and a poster's assembly map."""
    size: tuple[float, float]
    """The finished board's width and height in mm."""
    missing: str
    """Characters that the font lacks. PDF and PNG show an empty box for each."""


class _Rendered(NamedTuple):
    content: bytes
    items: list[Placed]
    sheets: int = 1
    pages: int = 1


def export_drawing(
    drawing: Drawing, path: Path, options: ExportOptions, progress: Progress = unwatched
) -> Exported:
    """The path's suffix chooses the format. A failure or a cancel leaves the path as it was."""
    layout, render = _renderer(path, options.layout)
    rendered = render(drawing, options, _stage(progress, 0, 0.95))
    missing = missing_characters(rendered.items)
    progress(_STEPS, _STEPS)  # the last chance to cancel
    write_atomically(path, rendered.content)
    size = drawing.bounds.width, drawing.bounds.height
    return Exported(layout, rendered.sheets, rendered.pages, size, missing)


def _renderer(
    path: Path, layout: Layout | None
) -> tuple[Layout, Callable[[Drawing, ExportOptions, Progress], _Rendered]]:
    renderers = {
        ".pdf": {Layout.POSTER: _pdf_poster, Layout.SHEET: _pdf_sheet},
        ".svg": {Layout.SHEET: _svg},
        ".png": {Layout.SHEET: _png},
    }.get(path.suffix.lower())
    if renderers is None:
        raise InputError(
            _("Cannot export to {file}: its name must end in .pdf, .svg or .png.").format(file=path)
        )
    layout = layout or next(iter(renderers))
    if layout not in renderers:
        raise InputError(
            _(
                "Cannot export a poster to {file}: only a PDF has several pages. "
                "End the name in .pdf, or choose the sheet layout."
            ).format(file=path)
        )
    return layout, renderers[layout]


def _stage(progress: Progress, start: float, end: float) -> Progress:
    """Report one stage of the work as that share of the whole."""
    return lambda done, total: progress(
        round(_STEPS * (start + (end - start) * done / total)), _STEPS
    )


def _pdf_poster(drawing: Drawing, options: ExportOptions, progress: Progress) -> _Rendered:
    from trackforge.export.pdf import render_pdf
    from trackforge.export.poster import plan_poster, poster_pages

    plan = plan_poster(drawing, options)
    pages = poster_pages(drawing, plan, _stage(progress, 0, 0.3))
    content = render_pdf(pages, drawing.title, _stage(progress, 0.3, 1))
    items = [item for page in pages for item in page.items]
    return _Rendered(content, items, len(plan.sheets), len(pages))


def _pdf_sheet(drawing: Drawing, options: ExportOptions, progress: Progress) -> _Rendered:
    from trackforge.export.pdf import render_pdf

    page = Page.showing(on_one_sheet(drawing, options.margin))
    if max(page.width, page.height) > LONGEST_PAGE:
        raise InputError(
            _(
                "One sheet would measure {width:.0f} × {height:.0f} mm, and a PDF page is limited "
                "to {most} mm a side. Export a poster or an SVG, or choose a shorter edge."
            ).format(width=page.width, height=page.height, most=LONGEST_PAGE)
        )
    return _Rendered(render_pdf([page], drawing.title, progress), page.items)


def _svg(drawing: Drawing, options: ExportOptions, progress: Progress) -> _Rendered:
    from trackforge.export.svg import render_svg

    sheet = on_one_sheet(drawing, options.margin)
    return _Rendered(render_svg(sheet, progress), items_of(sheet))


def _png(drawing: Drawing, options: ExportOptions, progress: Progress) -> _Rendered:
    from trackforge.export.png import render_png

    page = Page.showing(on_one_sheet(drawing, options.margin))
    return _Rendered(render_png(page, options.dpi, progress), page.items)
