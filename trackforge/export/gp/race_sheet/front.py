"""The jury's page, which is always one page.

Its type gets smaller until the map has room. If the smallest is too large, it lists fewer corners.
"""

import math
from collections.abc import Sequence

from trackforge.base.footnotes import footnote
from trackforge.base.i18n import N_, _, ngettext
from trackforge.base.paper_sizes import Paper
from trackforge.drawing.route_map import printed_route_map
from trackforge.export.blocks import (
    BLACK,
    GREY,
    LEADING,
    WHITE,
    Block,
    beside,
    centred_block,
    framed,
    page_of,
    paragraph,
    printable_area,
    stacked,
)
from trackforge.export.gp.heading import heading
from trackforge.export.gp.race_sheet.board_setup import setup_instructions
from trackforge.export.gp.race_sheet.code_pages import fits_the_front
from trackforge.export.gp.race_sheet.track_rules import RuleStatus, track_rules
from trackforge.export.page import Page
from trackforge.export.tables import TableCell, TableColumn, TableRow, table
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.checks import check
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.findings import Finding
from trackforge.track.gp.summary import corner_count_text
from trackforge.track.summary import legality_text_for, measurements

MAX_LISTED_CORNERS = 60
MAX_LISTED_FINDINGS = 4

_FONT_SIZES = 2.9, 2.7, 2.5, 2.3, 2.1
_FEWER_CORNERS = range(MAX_LISTED_CORNERS - 6, 0, -6)
_GOOD_MAP_HEIGHT, _MIN_MAP_HEIGHT = 80, 20
_GAP = 2.6
_STAMP_WIDTH = 44
_STATUS_LABELS = {
    RuleStatus.MET: ("✓", N_("met")),
    RuleStatus.WARNING: ("!", N_("warning")),
    RuleStatus.BROKEN: ("✗", N_("broken")),
    RuleStatus.NOT_JUDGED: ("?", N_("not judged")),
}


def front_page(analysis: TrackAnalysis, paper: Paper) -> Page:
    width, height = printable_area(paper)
    findings = check(analysis)
    top = heading(analysis.track, _("Race sheet"), _stamp(findings), width)
    short, long = sorted(analysis.true_size_mm)
    wanted = min(_GOOD_MAP_HEIGHT, 1.2 * width * short / long)
    code = code_of(analysis.lap)
    notes = [
        (_("Circuit code"), code if fits_the_front(code, paper) else _("It is on the last page.")),
        ("", omissions_notice(analysis)),
        (_("Setting up"), setup_instructions(analysis)),
    ]
    settings = [(size, MAX_LISTED_CORNERS) for size in _FONT_SIZES]
    settings += ((_FONT_SIZES[-1], listed) for listed in _FEWER_CORNERS)
    for size, listed in settings:
        sections = [
            _map_notes(analysis, notes, width, size),
            _corners(analysis, listed, width, size),
            _rules(analysis, width, size),
            _findings(findings, width, size),
        ]
        text = stacked(sections, _GAP)
        room = height - top.height - text.height - 2 * _GAP
        smallest = size == _FONT_SIZES[-1]
        if room >= (_MIN_MAP_HEIGHT if smallest else max(wanted, _GOOD_MAP_HEIGHT / 2)):
            break
    picture = centred_block(printed_route_map(analysis, width, room), width, room)
    return page_of([top, picture, text], _GAP, paper, _("Race sheet"))


def _stamp(findings: Sequence[Finding]) -> Block:
    illegal = any(finding.is_error for finding in findings)
    ink, ground = (WHITE, BLACK) if illegal else (BLACK, None)
    words = legality_text_for(findings)
    text = paragraph(words, 4, _STAMP_WIDTH, anchor="middle", bold=True, fill=ink)
    return framed(Block(text.width, 10, text.at(0, (10 - text.height) / 2)), 1.6, 0.6, ground)


def _map_notes(
    analysis: TrackAnalysis, labelled: Sequence[tuple[str, str]], width: float, size: float
) -> Block:
    facts = " · ".join([corner_count_text(analysis), *measurements(analysis)])
    notes = [paragraph(facts, size, width, anchor="middle", fill=GREY)]
    for label, text in labelled:
        if text:
            title = paragraph(label, size, 8.5 * size, bold=True)
            body = paragraph(text, size, width - title.width, 5 * size * LEADING)
            notes.append(beside([title, body]))
    return stacked(notes, 1.2)


def _corners(analysis: TrackAnalysis, listed: int, width: float, size: float) -> Block:
    lap = analysis.lap
    named = any(analysis.track.corners[index].name for index in lap.corners)
    rows: list[TableRow] = []
    for number, index in enumerate(lap.corners[:listed], 1):
        corner = analysis.track.corners[index]
        first, last = (lap.position_of[corner.fields[end]] + 1 for end in (0, -1))
        fields = str(first) if first == last else f"{first}–{last}"
        name = [corner.name] if named else []
        lengths = str(corner.brake_zone), str(corner.return_lane)
        rows.append([TableCell(str(number), bold=True), *name, fields, *lengths])
    if not rows:
        return paragraph(_("The lap has no corners."), size, width, bold=True)
    number_column = TableColumn(_("Corner"), 14, "middle")
    columns = [
        *([TableColumn("", 6, "end"), TableColumn(_("Corner"), 27)] if named else [number_column]),
        TableColumn(_("Fields"), 17, "middle"),
        TableColumn(_("Brake zone"), 13, "middle"),
        TableColumn(_("Return lane"), 14, "middle"),
    ]
    abreast = 1 if len(rows) < 4 else 2 if len(rows) < 13 else 3 if named or len(rows) < 31 else 4
    each, share = math.ceil(len(rows) / abreast), (width + _GAP) / abreast - _GAP
    parts = (table(columns, rows[at : at + each], share, size) for at in range(0, len(rows), each))
    more = len(lap.corners) - len(rows)
    rest = ngettext(
        "{count} more corner is not listed.", "{count} more corners are not listed.", more
    )
    note = paragraph(rest.format(count=more) if more else "", size, width, bold=True)
    return stacked([beside(parts, _GAP), note], 0.8)


def _rules(analysis: TrackAnalysis, width: float, size: float) -> Block:
    columns = [
        TableColumn(_("Track rule"), 104),
        TableColumn("", 10),
        TableColumn(_("Measured"), 46),
        TableColumn(_("Verdict"), 26),
    ]
    rows: list[TableRow] = []
    listed = track_rules(analysis)
    for rule in listed:
        status = rule.status(check(analysis))
        sign, word = _STATUS_LABELS[status]
        at_fault = status in (RuleStatus.WARNING, RuleStatus.BROKEN)
        mark = TableCell(f"{sign} {_(word)}", at_fault, inverted=status is RuleStatus.BROKEN)
        rows.append([rule.demand, rule.source, TableCell(rule.measured, at_fault), mark])
    note = paragraph(footnote(rule.demand for rule in listed), size, width, fill=GREY)
    return stacked([table(columns, rows, width, size), note], 0.8)


def _findings(findings: Sequence[Finding], width: float, size: float) -> Block:
    shown = (
        findings if len(findings) <= MAX_LISTED_FINDINGS else findings[: MAX_LISTED_FINDINGS - 1]
    )
    lines = []
    for finding in shown:
        sign, _word = _STATUS_LABELS[RuleStatus.BROKEN if finding.is_error else RuleStatus.WARNING]
        lines.append(paragraph(f"{sign} {finding.message}", size, width, 3 * size * LEADING))
    if more := len(findings) - len(shown):
        words = ngettext(
            "The editor lists {count} more finding.",
            "The editor lists {count} more findings.",
            more,
        )
        lines.append(paragraph(words.format(count=more), size, width, bold=True))
    return stacked(lines, 0.4)
