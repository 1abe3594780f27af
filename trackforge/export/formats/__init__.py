"""Write a printout to a file. Each format's writer is imported only when it is asked for."""

from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.export.options import MAX_PAGE_SIDE, ExportOptions, Layout
from trackforge.export.printout import Printout
from trackforge.files.atomic import write_atomically


def layout_for(path: Path, layout: Layout | None) -> Layout:
    """The layout that this file will hold, if its format can."""
    suffix = path.suffix.lower()
    if suffix not in Layout.SHEET.suffixes:
        raise InputError(
            _("Cannot export to {file}: its name must end in .pdf, .svg or .png.").format(file=path)
        )
    layout = layout or (Layout.POSTER if suffix == ".pdf" else Layout.SHEET)
    if suffix not in layout.suffixes:
        raise InputError(
            _(
                "Cannot export the layout “{layout}” to {file}. "
                "End the name in {suffixes}, or choose the layout “sheet”."
            ).format(layout=layout.value, file=path, suffixes=" / ".join(layout.suffixes))
        )
    return layout


def write_printout(
    printout: Printout,
    path: Path,
    dpi: int = ExportOptions.dpi,
    progress: Progress = ignore_progress,
) -> None:
    """The path's suffix chooses the format. A failure or a cancel leaves the path as it was."""
    layout_for(path, printout.layout)
    content = _rendered(printout, path.suffix.lower(), dpi, subprogress(progress, 0, 0.95))
    subprogress(progress, 0, 1)(1, 1)  # the last chance to cancel
    write_atomically(path, content)


def _rendered(printout: Printout, suffix: str, dpi: int, progress: Progress) -> bytes:
    first = printout.pages[0]
    if suffix == ".svg":
        from trackforge.export.formats.svg import render_svg

        return render_svg(printout.pages, printout.title, progress)
    if suffix == ".png":
        from trackforge.export.formats.png import render_png

        return render_png(first, dpi, progress)
    from trackforge.export.formats.pdf import render_pdf

    if max(first.width, first.height) > MAX_PAGE_SIDE:
        raise InputError(
            _(
                "One sheet would measure {width:.0f} × {height:.0f} mm, and a PDF page is limited "
                "to {most} mm a side. Export a poster or an SVG, or choose a shorter edge."
            ).format(width=first.width, height=first.height, most=MAX_PAGE_SIDE)
        )
    return render_pdf(printout.pages, printout.title, progress, two_sided=printout.is_two_sided)
