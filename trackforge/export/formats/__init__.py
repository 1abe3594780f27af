"""The table of file formats that a printout can be written in.

A new format is a writer in this package and an entry in `FORMATS`. The command, the print dialog
and the API all read that table. Writers are imported only when they are used, to start quickly.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.wording import alternatives
from trackforge.export.options import MAX_PAGE_SIDE, ExportOptions, Layout
from trackforge.files.atomic import write_atomically

if TYPE_CHECKING:
    from trackforge.export.printout import Printout


class ExportFormat(NamedTuple):
    """A kind of file that a printout can be written as."""

    suffix: str
    name: str
    """What a file dialog calls it."""
    render: Callable[["Printout", int, Progress], bytes]
    """The writer, which takes the printout, the resolution in dpi and a progress callback."""
    layouts: frozenset[Layout]
    """The layouts that it can hold."""
    default_layout: Layout
    uses_dpi: bool = False
    has_cut_layer: bool = False
    """Whether it keeps cut lines in a layer of their own, for a cutting machine."""


def _pdf(printout: "Printout", _dpi: int, progress: Progress) -> bytes:
    from trackforge.export.formats.pdf import render_pdf

    largest = max(printout.pages, key=lambda page: max(page.width, page.height))
    if max(largest.width, largest.height) > MAX_PAGE_SIDE:
        raise InputError(
            _(
                "One sheet would measure {width:.0f} × {height:.0f} mm, and a PDF page is limited "
                "to {most} mm a side. Export a poster or an SVG, or choose a shorter edge."
            ).format(width=largest.width, height=largest.height, most=MAX_PAGE_SIDE)
        )
    return render_pdf(printout.pages, printout.title, progress, two_sided=printout.is_two_sided)


def _svg(printout: "Printout", _dpi: int, progress: Progress) -> bytes:
    from trackforge.export.formats.svg import render_svg

    return render_svg(printout.pages, printout.title, progress)


def _png(printout: "Printout", dpi: int, progress: Progress) -> bytes:
    from trackforge.export.formats.png import render_png

    if len(printout.pages) > 1:
        raise InputError(_("A PNG holds one page, and this export has several. Save it as a PDF."))
    return render_png(printout.pages[0], dpi, progress)


def _zip(printout: "Printout", _dpi: int, progress: Progress) -> bytes:
    from trackforge.export.formats.pictures import render_pictures

    return render_pictures(printout.pages, progress)


FORMATS = (
    ExportFormat(
        ".pdf",
        "PDF",
        _pdf,
        layouts=frozenset(Layout) - {Layout.TABLETOP},
        default_layout=Layout.POSTER,
    ),
    ExportFormat(
        ".svg",
        "SVG",
        _svg,
        layouts=frozenset({Layout.SHEET, Layout.PANELS, Layout.SEGMENTS, Layout.SET, Layout.KIT}),
        default_layout=Layout.SHEET,
        has_cut_layer=True,
    ),
    ExportFormat(
        ".png",
        "PNG",
        _png,
        layouts=frozenset({Layout.SHEET}),
        default_layout=Layout.SHEET,
        uses_dpi=True,
    ),
    ExportFormat(
        ".zip", "ZIP", _zip, layouts=frozenset({Layout.TABLETOP}), default_layout=Layout.TABLETOP
    ),
)


def format_of(path: Path) -> ExportFormat:
    """Returns the format that the path's suffix names, and refuses any other suffix."""
    for file_format in FORMATS:
        if file_format.suffix == path.suffix.lower():
            return file_format
    message = _("Cannot export to {file}: its name must end in {suffixes}.")
    raise InputError(message.format(file=path, suffixes=suffixes_text()))


def formats_for(layout: Layout) -> list[ExportFormat]:
    return [file_format for file_format in FORMATS if layout in file_format.layouts]


def suffixes_text() -> str:
    """Lists every format's suffix, for a sentence that offers them."""
    return alternatives(file_format.suffix for file_format in FORMATS)


def layout_for(
    path: Path, layout: Layout | None, *, cuts_only: bool = False, in_panels: bool = False
) -> Layout:
    """Returns the layout that this file will hold, and refuses one that its format cannot."""
    file_format = format_of(path)
    if cuts_only and not file_format.has_cut_layer:
        message = _("Cannot write the cuts alone to {file}: its name must end in .svg.")
        raise InputError(message.format(file=path))
    if layout is None and in_panels and Layout.PANELS in file_format.layouts:
        layout = Layout.PANELS
    layout = layout or file_format.default_layout
    if layout not in file_format.layouts:
        suffixes = " / ".join(other.suffix for other in formats_for(layout))
        raise InputError(
            _(
                "Cannot export the layout “{layout}” to {file}. "
                "End the name in {suffixes}, or choose the layout “{usual}”."
            ).format(
                layout=layout.value, file=path, suffixes=suffixes, usual=file_format.default_layout
            )
        )
    return layout


def write_printout(
    printout: "Printout",
    path: Path,
    dpi: int = ExportOptions.dpi,
    progress: Progress = ignore_progress,
) -> None:
    """Writes the format that the suffix names. A failure or a cancel leaves the path as it was."""
    layout_for(path, printout.layout, cuts_only=printout.cuts_only)
    printout.require_letters()
    content = format_of(path).render(printout, dpi, subprogress(progress, 0, 0.95))
    subprogress(progress, 0, 1)(1, 1)  # the last chance to cancel
    write_atomically(path, content)
