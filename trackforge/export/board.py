"""The export of a track to a file, and the messages that tell the user what came of it."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from trackforge.base.i18n import _, ngettext
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.base.units import format_size
from trackforge.drawing.shapes import Rect
from trackforge.export.font import missing_warning
from trackforge.export.formats import format_of, layout_for, write_printout
from trackforge.export.layouts import LAYOUTS, lay_out
from trackforge.export.options import ExportOptions, Layout
from trackforge.export.page import CUT_LAYER
from trackforge.export.printout import Printout
from trackforge.export.tabletop_scale import common_dpi
from trackforge.track.artwork import Bitmap, Lettering
from trackforge.track.model import Track

_MAX_NAMED_TEXTS = 3


def export_board(
    track: Track,
    path: Path,
    options: ExportOptions,
    progress: Progress = ignore_progress,
    *,
    sheets: Collection[str] = (),
) -> Printout:
    """Lays a track out and writes it: every sheet, or only those named in `sheets`."""
    layout = layout_for(
        path, options.layout, cuts_only=options.cuts_only, in_panels=bool(options.panels)
    )
    options = replace(options, layout=layout)
    printout = lay_out(track, options, subprogress(progress, 0, 0.4))
    if sheets:
        printout = printout.only(sheets)
    write_printout(printout, path, options.dpi, subprogress(progress, 0.4, 1))
    return printout


def printout_summary(printout: Printout) -> list[str]:
    """Says what a printout makes, the paper that it takes, and how to print it."""
    lines = []
    if printout.size:
        lines.append(
            _("The finished board measures {size}.").format(size=format_size(*printout.size))
        )
    if printout.cuts_only:
        return [*lines, *_cuts_summary(printout)]
    if printout.layout is Layout.TABLETOP:
        return [_pictures_summary(printout)]
    if not LAYOUTS[printout.layout].uses_paper:
        sheet = format_size(printout.pages[0].width, printout.pages[0].height)
        lines.append(_("The whole sheet measures {size}.").format(size=sheet))
        return (
            [*lines, _("The overlays follow on pages of their own.")]
            if printout.pages[1:]
            else lines
        )
    panel = next((page for page in printout.pages if page.trim), None)
    if panel and panel.trim:
        lines.append(
            _("Each panel measures {size}, on paper of {paper}.").format(
                size=format_size(panel.trim.width, panel.trim.height),
                paper=format_size(panel.width, panel.height),
            )
        )
    count = len(printout.sheets)
    if printout.paper_count == count:
        paper = ngettext("It takes {count} sheet.", "It takes {count} sheets.", count)
    else:
        paper = ngettext(
            "It takes {count} sheet, after the instructions.",
            "It takes {count} sheets, after the instructions.",
            count,
        )
    if printout.is_two_sided:
        how = _("Print on both sides, flipped on the long edge, at actual size (100%).")
    else:
        how = _("Print on one side, at actual size (100%).")
    changes = printout.trimming.summary if printout.trimming else []
    return [*lines, paper.format(count=count), how, *changes]


def _cuts_summary(printout: Printout) -> list[str]:
    """Gives a size to check, because some cutters' programs rescale an SVG as they open it."""
    first = next((page for page in printout.pages if page.groups), None)
    if first is None:
        return [_("It has nothing to cut.")]
    cuts = Rect.holding(item.bounds for item in first.items)
    check = _(
        "The red lines are the cuts. In your cutter's program, check that those of sheet {sheet} "
        "span {width:.0f} × {height:.0f} mm."
    )
    return [check.format(sheet=first.sheet, width=cuts.width, height=cuts.height)]


def _pictures_summary(printout: Printout) -> str:
    count = len(printout.pages)
    return ngettext(
        "It holds {count} transparent PNG, at {dpi} pixels to the inch.",
        "It holds {count} transparent PNGs, all at {dpi} pixels to the inch.",
        count,
    ).format(count=count, dpi=common_dpi(printout.pages))


def printout_warnings(printout: Printout) -> list[str]:
    """Says what the pages lack: the designer's objects, and characters that no font has."""
    subjects = [each.subject for each in printout.left_out]
    texts = [each.text for each in subjects if isinstance(each, Lettering)][:_MAX_NAMED_TEXTS]
    names = [_("“{text}”").format(text=excerpt(text, 30)) for text in texts]
    if pictures := sum(isinstance(each, Bitmap) for each in subjects):
        words = ngettext("{count} picture", "{count} pictures", pictures)
        names.append(words.format(count=pictures))
    if others := len(subjects) - pictures - len(texts):
        names.append(ngettext("{count} object", "{count} objects", others).format(count=others))
    left_out = _("What does not lie whole on one piece is left out: {objects}.")
    lines = [left_out.format(objects=", ".join(names))] if names else []
    return lines + missing_warning(printout.missing)


def export_messages(printout: Printout, path: Path) -> list[str]:
    """Says what was written, then gives any warning."""
    lines = printout_summary(printout)
    has_cuts = any(group.layer == CUT_LAYER for page in printout.pages for group in page.groups)
    if (
        format_of(path).has_cut_layer
        and has_cuts
        and LAYOUTS[printout.layout].is_cut_out
        and not printout.cuts_only
    ):
        lines = [_("Give a cutting machine the layer “{layer}”.").format(layer=CUT_LAYER)]
    done = " ".join([_("Wrote {file}.").format(file=path), *lines])
    return [done, *printout_warnings(printout)]
