"""The protocol: a row for each car, blank for a pen or filled from a race."""

from collections import Counter

from trackforge.base.i18n import _, pgettext
from trackforge.base.limits import excerpt
from trackforge.base.paper_sizes import Paper
from trackforge.engine import Status, words
from trackforge.export.blocks import (
    GREY,
    Block,
    beside,
    page_of,
    paragraph,
    printable_area,
    stacked,
)
from trackforge.export.gp.heading import race_heading, write_in_line
from trackforge.export.gp.race_sheet.corrections import correction_pages
from trackforge.export.page import Page
from trackforge.export.tables import TableCell, TableColumn, TableRow, table
from trackforge.files.races import SavedRace
from trackforge.files.results import CarSummary, car_summaries
from trackforge.track.model import Track

CARS_PER_PAGE = 27
"""A page holds nine full stables, in rows tall enough for handwriting."""

_FONT_SIZE = 2.8
_GAP = 2.6


def protocol_pages(track: Track, saved: SavedRace | None, paper: Paper) -> list[Page]:
    width, height = printable_area(paper)
    records = car_summaries(saved) if saved else []
    rows = [_row(record) for record in records]
    firsts = range(0, len(rows) or 1, CARS_PER_PAGE)
    columns, foot = _columns(), _foot(saved, _fees(records), width)
    pages = []
    for number, first in enumerate(firsts, 1):
        title = _("Protocol, page {number} of {count}") if len(firsts) > 1 else _("Protocol")
        title = title.format(number=number, count=len(firsts))
        top = race_heading(track, saved, title, width)
        head = table(columns, [], width, _FONT_SIZE)
        step = (height - top.height - head.height - foot.height - 2 * _GAP) / CARS_PER_PAGE
        part = rows[first : first + CARS_PER_PAGE]
        part += [()] * (CARS_PER_PAGE - len(part))
        body = table(columns, part, width, _FONT_SIZE, row_height=step, ruled=True)
        pages.append(page_of([top, body, foot], _GAP, paper, title))
    return pages + (correction_pages(track, saved, paper) if saved else [])


def _columns() -> list[TableColumn]:
    entry, training, rethrows, result = _("Entries"), _("Training"), _("Re-throws"), _("Result")
    return [
        TableColumn(_("Car"), 8, "middle", entry),
        TableColumn(_("Stable"), 27, "start", entry),
        TableColumn(_("Driver"), 28, "start", entry),
        TableColumn(_("Run"), 9, "middle", training),
        TableColumn(_("Repeat"), 12, "middle", training),
        TableColumn(pgettext("protocol", "Fee"), 9.5, "middle", training),
        TableColumn(_("Grid"), 9, "middle"),
        TableColumn(_("Pit stop after lap"), 13.5, "middle"),
        TableColumn(_("Penalty points"), 13.5, "middle"),
        TableColumn(pgettext("protocol", "Skips"), 13.5, "middle"),
        TableColumn(_("Used"), 13, "middle", rethrows),
        TableColumn(_("Stable has left"), 12, "middle", rethrows),
        TableColumn(_("Laps"), 9, "middle", result),
        TableColumn(_("Place"), 11.5, "middle", result),
        TableColumn(_("Status"), 17, "start", result),
    ]


def _row(record: CarSummary) -> TableRow:
    fee = None if record.repeat is None else "☐"
    numbers = (
        *(record.training, record.repeat, fee, record.grid, record.pit_lap, record.penalty),
        *(record.skips or None, record.rethrows, record.stable_rethrows, record.laps),
    )
    if record.status is Status.RACING:
        place = TableCell(f"({record.place})")
    else:
        place = TableCell(str(record.place or "–") if record.outcome else "", bold=True)
    return [
        TableCell(str(record.car), bold=True),
        record.team,
        record.driver,
        *("" if number is None else str(number) for number in numbers),
        place,
        record.outcome,
    ]


def _fees(records: list[CarSummary]) -> str:
    """Count each stable's fees for repeated training runs (G8)."""
    owed = Counter(
        record.team or _("Car {number}").format(number=record.car)
        for record in records
        if record.repeat is not None
    )
    stables = ", ".join(f"{excerpt(name, 40)} {count}×" for name, count in owed.items())
    message = _("Fees for repeated training, {count} in all: {stables}.")
    return message.format(count=owed.total(), stables=stables) if owed else ""


def _foot(saved: SavedRace | None, fees: str, width: float) -> Block:
    note = _(
        "A repeated training run stands, and costs a fee. A stable has one re-throw fewer for each "
        "of its three drivers who does not start. The extra re-throw of the previous GP's "
        "winner is that driver's alone."
    )
    share = (width - 2 * 8) / 3
    signatures = [
        write_in_line(label, share) for label in (_("Sponsor"), _("Jury"), _("Recorded by"))
    ]
    return stacked(
        [
            paragraph(_state(saved) if saved else "", 3.2, width, 5, bold=True),
            paragraph(fees, _FONT_SIZE, width, 11),
            paragraph(note, 2.3, width, 6, fill=GREY),
            beside(signatures, 8),
        ],
        1.6,
    )


def _state(saved: SavedRace) -> str:
    race = saved.race
    if not race.cars:
        return _("Training is not over yet.")
    if not race.over:
        state = _("The race is not over: this is round {number}. Places in brackets may change.")
        return state.format(number=race.round)
    best = race.standings()[0]
    if best.place is None:
        return _("Every car is out, so nobody wins.")
    return _("The winner is {car}.").format(car=words.car_name(best.car, race.setup))
