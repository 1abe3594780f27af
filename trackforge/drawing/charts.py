"""A playtest's charts. Each has its upper left corner at (0, 0), and type sized for paper."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from trackforge.base.i18n import _, format_number
from trackforge.drawing.games import GAME_DRAWINGS
from trackforge.drawing.primitives import rectangle
from trackforge.drawing.shapes import Figure, Line, Polygon, Rect, Shape, Text
from trackforge.drawing.theme import FULL_COLOUR as THEME
from trackforge.drawing.theme import blend
from trackforge.playtest.calibration import norms_for
from trackforge.playtest.estimates import Estimate, share_of
from trackforge.playtest.metrics import Metric, toll
from trackforge.playtest.report import Report

_FONT_SIZE = 2.6
_MAX_LENGTH_BARS = 24
_BLUE, _RED = "#6fa3dc", "#e9877f"


class Chart(NamedTuple):
    """A bar chart, such as that of the races won from each grid place."""

    title: str
    axis: str
    """What the bars stand for."""
    bars: Sequence[tuple[str, Estimate]]
    """Shares, each drawn with its interval."""
    colour: str = _BLUE
    guide: float | None = None
    """The level of a dashed line."""
    in_percent: bool = True
    """Whether the bars are shares. If not, they are plain numbers."""


def charts_of(report: Report) -> list[Chart]:
    """Returns those of a report's charts that have anything to show."""
    charts = [_lengths(report)]
    if report.cars > 1:
        wins = [(str(place), share) for place, share in enumerate(report.win_shares, 1)]
        title, axis = _("Races won"), _("Grid place (the dashed line is an even share)")
        charts.insert(0, Chart(title, axis, wins, guide=report.fair_share))
    if report.corners:
        tolls = [(str(each.corner.number), toll(report, each)) for each in report.corners]
        title = GAME_DRAWINGS[report.setup.game].corner_chart_title()
        axis = _("Corner (the dashed line is where warnings begin)")
        mark = norms_for(report.setup)[Metric.CORNER_TOLL].mark
        charts.append(Chart(title, axis, tolls, _RED, mark, not report.spec.toll_per_lap))
    if report.cars > 1 and len(report.wins_by_style) > 1:
        styles = [(style.label, share) for style, share in report.wins_by_style.items()]
        title, axis = _("Wins, as a share of races entered"), _("Driving style")
        charts.append(Chart(title, axis, styles, guide=report.fair_share))
    return charts


def _lengths(report: Report) -> Chart:
    least, most = min(report.lengths), max(report.lengths)
    step = ceil((most - least + 1) / _MAX_LENGTH_BARS)
    bars = []
    for first in range(least, most + 1, step):
        races = sum(report.lengths.get(rounds, 0) for rounds in range(first, first + step))
        label = str(first) if step == 1 else f"{first}–{first + step - 1}"
        bars.append((label, share_of(races, report.races)))
    return Chart(_("Races by length"), _("Rounds"), bars)


def draw_chart(chart: Chart, width: float, height: float, ink: str = THEME.ink) -> Figure:
    plot = Rect(11, 9 - height, width, -8)
    highest = max(
        share.high if isfinite(share.high) else share.mean for _label, share in chart.bars
    )
    highest = max(highest, chart.guide or 0)
    step = _round_step(max(highest, 0.01) / 4)
    ticks = [step * tick for tick in range(max(ceil(highest / step), 1) + 1)]
    faint = blend(ink, "#c8c8c8", 0.85)

    def level(share: float) -> float:
        return plot.bottom + plot.height * min(share / ticks[-1], 1)

    def across(share: float) -> tuple[tuple[float, float], ...]:
        return (plot.left, level(share)), (plot.right, level(share))

    shapes: list[Shape] = [
        Text((0, -2), chart.title, 3.2, ink, anchor="start", bold=True, fit=width),
        Text((plot.left + plot.width / 2, 2 - height), chart.axis, _FONT_SIZE, ink, fit=plot.width),
    ]
    for tick in ticks:
        if chart.in_percent:
            label = _("{number:g}%").format(number=round(100 * tick, 2))
        else:
            label = format_number(round(tick, 4), "g")
        shapes.append(Line(across(tick), faint if tick else ink, 0.15))
        shapes.append(
            Text((plot.left - 1.2, level(tick)), label, _FONT_SIZE, ink, anchor="end", fit=9.5)
        )
    shapes += _bars(chart, plot, level, ink)
    if chart.guide is not None:
        shapes.append(Line(across(chart.guide), ink, 0.3, (1.2, 0.9)))
    return Figure(tuple(shapes))


def _bars(chart: Chart, plot: Rect, level: Callable[[float], float], ink: str) -> Iterator[Shape]:
    slot = plot.width / len(chart.bars)
    half, cap = min(0.38 * slot, 7), min(0.15 * slot, 1)
    widest = max(len(label) for label, _share in chart.bars) * 0.64 * _FONT_SIZE
    every = ceil((widest + 1) / slot)
    for index, (label, share) in enumerate(chart.bars):
        x = plot.left + (index + 0.5) * slot
        mean, low, high = map(level, share)
        yield Polygon(rectangle(x - half, plot.bottom, x + half, mean), chart.colour)
        yield Line(((x, low), (x, high)), ink, 0.25)
        yield from (Line(((x - cap, y), (x + cap, y)), ink, 0.25) for y in (low, high))
        if index % every == 0:
            yield Text((x, plot.bottom - 2.4), label, _FONT_SIZE, ink)


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
