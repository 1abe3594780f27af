"""A playtest's report, as PDF or JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.base.paper_sizes import Paper
from trackforge.base.progress import Progress, ignore_progress, subprogress
from trackforge.drawing.charts import charts_of, draw_chart
from trackforge.drawing.course_map import course_map
from trackforge.drawing.heat import KEY_HEIGHT, heat_key, heat_layer
from trackforge.drawing.racing_line import line_caption, racing_line
from trackforge.drawing.shapes import Layer, Placed, Rect
from trackforge.export.blocks import (
    GREY,
    Block,
    beside,
    long_paragraph,
    page_of,
    paragraph,
    printable_area,
    stacked,
)
from trackforge.export.font import missing_characters, require_letters
from trackforge.export.formats.pdf import render_pdf
from trackforge.export.options import A4
from trackforge.export.page import Page, Viewport
from trackforge.export.tables import TableColumn, table
from trackforge.files.atomic import write_atomically
from trackforge.playtest.judging.verdict import Tone
from trackforge.playtest.odds import odds_of
from trackforge.playtest.published import report_document
from trackforge.playtest.report import Report
from trackforge.playtest.tally import HeatKind
from trackforge.playtest.verdicts import verdicts
from trackforge.playtest.words import (
    conditions_text,
    corner_rows,
    measure_rows,
    method_note,
)
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.courses import course_of
from trackforge.track.games import analyse
from trackforge.track.model import Track

_GAP = 5.0
_FONT_SIZE = 3.0
_MAX_TABLE_ROWS = 40
_MAX_NAME_WIDTH = 32
"""In characters."""
_SIGNS = {Tone.WARNING: ("⚠", "#c22a22"), Tone.GOOD: ("✓", "#17803f"), Tone.NOTE: ("•", GREY)}


def require_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".json"):
        message = _("Cannot export to {file}: its name must end in .pdf or .json.")
        raise InputError(message.format(file=path))


def export_report(
    track: Track,
    report: Report,
    path: Path,
    paper: Paper = A4,
    progress: Progress = ignore_progress,
) -> str:
    """Writes a report in the format of the suffix, and returns the symbols that no font has."""
    require_report_name(path)
    _require_same_course(track, report)
    pages: list[Page] = []
    if path.suffix.lower() == ".json":
        content = (json.dumps(report_document(report), indent=2) + "\n").encode()
    else:
        pages = report_pages(track, report, paper, subprogress(progress, 0, 0.7))
        require_letters(item for page in pages for item in page.items)
        title = " – ".join(filter(None, [_("Playtest"), track.name]))
        content = render_pdf(pages, title, subprogress(progress, 0.7, 1))
    progress(1, 1)  # the last chance to cancel
    write_atomically(path, content)
    return missing_characters(item for page in pages for item in page.items)


def report_pages(track: Track, report: Report, paper: Paper, progress: Progress) -> list[Page]:
    _require_same_course(track, report)
    return list(_pages(_blocks(analyse(track), report, printable_area(paper)[0], progress), paper))


def _require_same_course(track: Track, report: Report) -> None:
    lap = analyse(track).lap
    if not lap.closed or course_of(lap) != report.setup.course:
        raise InputError(_("The track has changed since this playtest. Run it again."))


def _pages(blocks: Iterable[Block], paper: Paper) -> Iterator[Page]:
    page: list[Block] = []
    for block in blocks:
        if page and stacked([*page, block], _GAP).height > printable_area(paper)[1]:
            yield page_of(page, _GAP, paper)
            page = []
        page.append(block)
    yield page_of(page, _GAP, paper)


def _blocks(
    analysis: TrackAnalysis, report: Report, width: float, progress: Progress
) -> Iterator[Block]:
    half = (width - _GAP) / 2
    yield stacked(
        [
            paragraph(_("Playtest").upper(), 3, width, bold=True, fill=GREY),
            paragraph(
                analysis.track.name.strip() or _("Unnamed track"), 7.5, width, 10.5, bold=True
            ),
            paragraph(
                f"{analysis.track.game.label} · {conditions_text(report)}",
                _FONT_SIZE,
                width,
                fill=GREY,
            ),
        ]
    )
    yield stacked(_verdicts(report, width), 1.2)
    crashes = _heat(analysis, report, HeatKind.CRASHES, half, 62)
    yield beside([crashes, *_tables(measure_rows(report), half, 6)], _GAP)
    charts = [Block(half, 52, (Placed(draw_chart(c, half, 52)),)) for c in charts_of(report)]
    for first in range(0, len(charts), 2):
        yield beside(charts[first : first + 2], _GAP)
    yield from _tables(corner_rows(report), width, 4.4)
    for kind in (HeatKind.TRAFFIC, HeatKind.SPEED, HeatKind.OVERTAKING):
        yield _heat(analysis, report, kind, width, 72)
    odds = odds_of(report.setup.course, report.setup.rules, progress)
    layers = course_map(analysis).road(), course_map(analysis).signs(), racing_line(analysis, odds)
    caption = " ".join(filter(None, [line_caption(odds), odds.summary()]))
    yield _titled(
        _("Racing line"),
        width,
        _map(layers, width, 110),
        long_paragraph(caption, _FONT_SIZE, width),
    )
    yield long_paragraph(method_note(report), _FONT_SIZE, width, fill=GREY)


def _titled(title: str, width: float, *blocks: Block) -> Block:
    return stacked([paragraph(title, 3.2, width, bold=True), *blocks], 1.5)


def _verdicts(report: Report, width: float) -> Iterator[Block]:
    for verdict in verdicts(report):
        sign, colour = _SIGNS[verdict.tone]
        text = paragraph(verdict.text, 3.3, width - 6, 17, bold=verdict.tone is Tone.WARNING)
        yield beside([paragraph(sign, 3.3, 6, fill=colour, bold=True), text])


def _tables(rows: Sequence[tuple[str, ...]], width: float, row_height: float) -> Iterator[Block]:
    """A long table comes in parts that each fit a page."""
    (first, *titles), *body = rows
    widths = [max(len(row[index]) for row in body or rows) + 4 for index in range(len(rows[0]))]
    columns = [
        TableColumn(first, min(widths[0], _MAX_NAME_WIDTH)),
        *(
            TableColumn(title, share, "end")
            for title, share in zip(titles, widths[1:], strict=True)
        ),
    ]
    for start in range(0, len(body), _MAX_TABLE_ROWS):
        yield table(
            columns, body[start : start + _MAX_TABLE_ROWS], width, 2.8, row_height=row_height
        )


def _heat(
    analysis: TrackAnalysis, report: Report, kind: HeatKind, width: float, height: float
) -> Block:
    heat = report.heat_map(kind)
    key = Block(width, KEY_HEIGHT, (Placed(heat_key(heat, min(width, 70))),))
    layers = heat_layer(analysis, heat), course_map(analysis).signs()
    return _titled(kind.label, width, _map(layers, width, height), key)


def _map(layers: Sequence[Layer], width: float, max_height: float) -> Block:
    items = [item for layer in layers for item in layer.items]
    view = Viewport.fitted(
        Rect.holding(item.bounds for item in items), Rect(0, -max_height, width, 0)
    )
    return Block(width, view.frame.height, view.group(items).items)
