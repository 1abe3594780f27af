"""A report as text, for the terminal, the window and the page alike."""

from trackforge.base.i18n import _, ngettext
from trackforge.playtest.calibration import calibration_of, reference_size, size_of, typical_figures
from trackforge.playtest.estimates import Estimate, format_figure, percent
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.metrics import grid_groups
from trackforge.playtest.observer import MOVE_SECONDS, THROW_SECONDS
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Measure


def estimate_text(estimate: Estimate, *, share: bool = False) -> str:
    """Return the mean, with its interval in brackets."""
    mean, low, high = (
        percent(value) if share else format_figure(value, estimate.mean) for value in estimate
    )
    return f"{mean} ({low}–{high})"


def conditions_text(report: Report) -> str:
    style, *others = report.wins_by_style
    parts = (
        ngettext("{count} race", "{count} races", report.races).format(count=report.races),
        _cars(report.cars),
        _laps(report.laps),
        _("seed {seed}").format(seed=report.seed),
        _("drivers: {style}").format(style=_("mixed") if others else style.label.lower()),
    )
    return " · ".join(parts)


def measure_rows(report: Report) -> list[tuple[str, ...]]:
    """Return a heading, then each figure of a whole race, beside the typical one."""
    typical = typical_figures(report)
    rows: list[tuple[str, ...]] = [(_("In one race"), _("Mean (95% interval)"), _("Typical"))]
    totals = {incident: report.totals[incident] for incident in report.spec.totalled}
    for key, estimate in (report.measures | totals).items():
        share = key is Measure.CLOSE_FINISHES
        usual = percent(typical[key]) if share else format_figure(typical[key])
        rows.append((key.label, estimate_text(estimate, share=share), usual))
    return rows


def grid_rows(report: Report) -> list[tuple[str, ...]]:
    """Return a heading, then the wins of each part of the grid."""
    rows = (
        (group.name, estimate_text(group.share, share=True), percent(group.even))
        for group in grid_groups(report)
    )
    return [(_("Races won"), _("Mean (95% interval)"), _("Even share")), *rows]


def corner_rows(report: Report) -> list[tuple[str, ...]]:
    """Return a heading, then each corner, then the open road if anything happened there."""
    named = [(corner.name, incidents) for corner, incidents in report.corners]
    if any(estimate.mean for estimate in report.open_road.values()):
        named.append((_("Open road"), report.open_road))
    rows = (
        (
            name,
            *(
                estimate_text(of[incident]) if of[incident].mean else "–"
                for incident in report.incidents
            ),
        )
        for name, of in named
    )
    return [(_("In one race"), *map(report.label, report.incidents)), *rows]


def method_note(report: Report) -> str:
    typical = _(
        "Typical figures come from {count} generated circuits, adjusted to this race's cars, laps "
        "and lap length. "
        "A warning means that this layout surely does worse than about nine in ten of them."
    ).format(count=calibration_of(report.setup).circuits)
    caveat = _(
        "Computer drivers ran these races, and people will drive differently. Brackets and the "
        "lines on the bars are 95% confidence intervals. The playing time assumes {move} seconds "
        "for each move and {throw} for each throw of the dice."
    ).format(move=MOVE_SECONDS, throw=THROW_SECONDS)
    return " ".join(filter(None, [typical, _size_note(report), caveat]))


def _size_note(report: Report) -> str:
    """Say what stands in for any part of the race's size that the calibration does not cover."""
    own, nearest = size_of(report.setup), reference_size(report.setup)
    length = GAME_PLAYTESTS[report.setup.game].length_text(nearest.lap_length)
    texts = _cars(nearest.cars), _laps(nearest.laps), _("{length} a lap").format(length=length)
    terms = [text for text, one, other in zip(texts, own, nearest, strict=True) if one != other]
    message = _(
        "None of them had a race of this size, so risks and wins are set against the nearest "
        "that was tried: {terms}."
    )
    return message.format(terms=", ".join(terms)) if terms else ""


def _cars(count: int) -> str:
    return ngettext("{count} car", "{count} cars", count).format(count=count)


def _laps(count: int) -> str:
    return ngettext("{count} lap", "{count} laps", count).format(count=count)
