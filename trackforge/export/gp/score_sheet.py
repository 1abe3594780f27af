"""GP's score sheet: boxes to tick for laps, the pit stop, penalty points and re-throws."""

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.drawing.kit.liveries import Livery, liveries
from trackforge.drawing.shapes import Line
from trackforge.export.blocks import (
    BLACK,
    MARGIN,
    Block,
    centred_block,
    page_of,
    printable_area,
    stacked,
)
from trackforge.export.gp.heading import heading, write_in_line
from trackforge.export.gp.rulebook import shared_rethrows
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.export.tables import TableCell, TableColumn, TableRow, table
from trackforge.track.model import Track

MAX_BOXES = 8
"""A greater number is counted in writing."""
_FONT_SIZE, _BOX = 3.2, 4.6
_GAP = 3.0
_MAX_ROW_HEIGHT = 14.0


def score_sheet(track: Track, rules: GpRules, options: ExportOptions) -> Page:
    paper, margin = options.paper.upright(), max(options.margin, MARGIN)
    width, height = printable_area(paper, margin)
    terms, cars = track.route.terms, liveries(rules.grid_places, rules.stable_size)
    counts = terms.laps, terms.penalty_limit, shared_rethrows(terms)
    columns = _columns(*counts)
    top = heading(track, _("Score sheet"), write_in_line(_("Date"), 36), width)
    head = table(columns, [], width, _FONT_SIZE).height
    step = min((height - top.height - _GAP - head) / len(cars), _MAX_ROW_HEIGHT)
    rows = [_row(car, rules, *counts) for car in cars]
    body = table(columns, rows, width, _FONT_SIZE, row_height=step, ruled=True)
    room = width * columns[0].share / sum(column.share for column in columns)
    scale = min(room / 35, step / 18)
    pictures = stacked(
        centred_block(car.from_above(options.theme, (0, 0), scale), room, step) for car in cars
    )
    between = (-head - step * row for row in range(0, len(cars), rules.stable_size))
    stables = Block.of(0, 0, (Line(((0, y), (width, y)), BLACK, 0.45) for y in between))
    body = Block(width, body.height, body.items + stables.items + pictures.at(0, head))
    return page_of([top, body], _GAP, paper, _("Score sheet"), margin)


def _columns(laps: int, penalties: int, shared: int) -> list[TableColumn]:
    def share(count: int, least: float) -> float:
        return max(0.9 * _BOX * count + 3, least) if count <= MAX_BOXES else 19

    training, rethrows = _("Training"), _("Re-throws")
    return [
        TableColumn(_("Car"), 18, "middle"),
        TableColumn(_("Driver"), 34),
        TableColumn(_("Run"), 12, "middle", training),
        TableColumn(_("Grid"), 12, "middle", training),
        TableColumn(_("Laps"), share(laps, 14), "middle"),
        TableColumn(_("Pit stop"), 14, "middle"),
        TableColumn(_("Penalty points"), share(penalties, 18), "middle"),
        TableColumn(_("Own"), 14, "middle", rethrows),
        TableColumn(_("Shared"), share(shared, 18), "middle", rethrows),
        TableColumn(_("Place"), 14, "middle"),
    ]


def _row(car: Livery, rules: GpRules, laps: int, penalties: int, shared: int) -> TableRow:
    """A stable's shared re-throws stand in the row of its first car."""
    leads_stable = (car.number - 1) % rules.stable_size == 0
    counts = laps, 1, penalties, 1, shared if leads_stable else 0
    return ["", "", "", "", *map(_boxes, counts)]


def _boxes(count: int) -> TableCell:
    return (
        TableCell("☐" * count, scale=_BOX / _FONT_SIZE)
        if count <= MAX_BOXES
        else TableCell(f"___/{count}")
    )
