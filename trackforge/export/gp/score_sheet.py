"""GP's score sheet: boxes to tick for laps, the pit stop, penalty points and re-throws."""

from collections.abc import Iterator
from itertools import accumulate, chain, groupby

from trackforge.base.gp.house_rules import GpRules
from trackforge.base.i18n import _
from trackforge.base.terms import Terms
from trackforge.drawing.kit.liveries import Livery
from trackforge.drawing.shapes import Line
from trackforge.engine import Entrant, GpRace
from trackforge.export.blocks import (
    BLACK,
    MARGIN,
    Block,
    centred_block,
    page_of,
    printable_area,
    stacked,
)
from trackforge.export.gp.heading import race_heading
from trackforge.export.gp.rulebook import shared_rethrows
from trackforge.export.kit.cars import kit_liveries
from trackforge.export.options import ExportOptions
from trackforge.export.page import Page
from trackforge.export.tables import TableCell, TableColumn, TableRow, table
from trackforge.track.model import Track

MAX_CARS_PER_PAGE = 30
MAX_BOXES = 8
"""A greater number is counted in writing."""
_FONT_SIZE, _BOX = 3.2, 4.6
_GAP = 3.0
_MAX_ROW_HEIGHT = 14.0


def score_sheets(track: Track, rules: GpRules, options: ExportOptions) -> list[Page]:
    """Lays out a row for each car of the race, or of a full grid, and keeps each stable whole."""
    cars = kit_liveries(options.race, rules.grid_places, rules.stable_size)
    pages: list[list[list[Livery]]] = [[]]
    for _index, mates in groupby(cars, key=lambda car: car.stable):
        stable = list(mates)
        if sum(map(len, pages[-1])) + len(stable) > MAX_CARS_PER_PAGE:
            pages.append([])
        pages[-1].append(stable)
    return [_page(track, stables, options) for stables in pages]


def _page(track: Track, stables: list[list[Livery]], options: ExportOptions) -> Page:
    paper, margin = options.paper.upright(), max(options.margin, MARGIN)
    width, height = printable_area(paper, margin)
    terms, cars = track.route.terms, list(chain(*stables))
    race = options.race.race if options.race else None
    assert race is None or isinstance(race, GpRace)
    columns = _columns(terms.laps, terms.penalty_limit, shared_rethrows(terms))
    top = race_heading(track, options.race, _("Score sheet"), width)
    head = table(columns, [], width, _FONT_SIZE).height
    step = min((height - top.height - _GAP - head) / len(cars), _MAX_ROW_HEIGHT)
    rows = [row for stable in stables for row in _rows(stable, terms, race)]
    body = table(columns, rows, width, _FONT_SIZE, row_height=step, ruled=True)
    room = width * columns[0].share / sum(column.share for column in columns)
    scale = min(room / 35, step / 18)
    pictures = stacked(
        centred_block(car.from_above(options.theme, (0, 0), scale), room, step) for car in cars
    )
    between = (-head - step * row for row in accumulate(map(len, stables)))
    rules = Block.of(0, 0, (Line(((0, y), (width, y)), BLACK, 0.45) for y in between))
    body = Block(width, body.height, body.items + rules.items + pictures.at(0, head))
    return page_of([top, body], _GAP, paper, _("Score sheet"), margin)


def _columns(laps: int, penalties: int, shared: int) -> list[TableColumn]:
    def share(count: int, least: float) -> float:
        return max(0.9 * _BOX * count + 3, least) if count <= MAX_BOXES else 19

    training, rethrows = _("Training"), _("Re-throws")
    return [
        TableColumn(_("Car"), 18, "middle"),
        TableColumn(_("Driver"), 38),
        TableColumn(_("Stable"), 22),
        TableColumn(_("Run"), 12, "middle", training),
        TableColumn(_("Grid"), 12, "middle", training),
        TableColumn(_("Laps"), share(laps, 14), "middle"),
        TableColumn(_("Pit stop"), 14, "middle"),
        TableColumn(_("Penalty points"), share(penalties, 18), "middle"),
        TableColumn(_("Own"), 14, "middle", rethrows),
        TableColumn(_("Shared"), share(shared, 18), "middle", rethrows),
        TableColumn(_("Place"), 14, "middle"),
    ]


def _rows(stable: list[Livery], terms: Terms, race: GpRace | None) -> Iterator[TableRow]:
    """Gives each starter a re-throw of its own, and the stable's first starter the shared ones."""
    entrants = {car.number: car for car in race.setup.entrants} if race else {}
    grid = {car: place for place, car in enumerate(race.cars, 1)} if race else {}
    runs = race.training.runs if race and race.training else {}
    shared = shared_rethrows(terms)
    for car in stable:
        number, entrant = car.number, entrants.get(car.number, Entrant(car.number))
        run = str(runs[number].distance) if number in runs else ""
        known: TableRow = ["", entrant.name, TableCell(entrant.team, scale=0.8), run]
        if grid and number not in grid:
            yield [*known, "–"]
            continue
        extra = race.rules.winner_rethrows if race and number == race.setup.previous_winner else 0
        counts = terms.laps, 1, terms.penalty_limit, 1 + extra, shared
        yield [*known, str(grid.get(number, "")), *map(_boxes, counts)]
        shared = 0


def _boxes(count: int) -> TableCell:
    return (
        TableCell("☐" * count, scale=_BOX / _FONT_SIZE)
        if count <= MAX_BOXES
        else TableCell(f"___/{count}")
    )
