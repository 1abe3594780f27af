"""The comparison of two playtests."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from trackforge.base.i18n import N_, _
from trackforge.base.wording import corner_title
from trackforge.playtest.estimates import Estimate
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.playtest.judging.corners import MAX_NAMED
from trackforge.playtest.judging.verdict import Tone, Verdict
from trackforge.playtest.metrics import grid_groups, per_car, per_car_and_lap
from trackforge.playtest.report import Report
from trackforge.playtest.tally import Incident, Measure
from trackforge.playtest.verdicts import verdicts

CornerMatches = dict[int, int]
"""The earlier number of each corner that is in both playtests, by its later number."""

_MORE_IS_BETTER = Measure.FINISHERS, Measure.LEAD_CHANGES, Measure.OVERTAKES, Measure.CLOSE_FINISHES
_LOST_CARS = Incident.WRECKS, Incident.CRASHES, Incident.RETIREMENTS
"""These count cars whose race is over, so they read as shares of the cars."""
_WARNING_TITLES = {
    "ruinous-corner": N_("Too hard"),
    "jam": N_("Jams"),
    "many-offs": N_("Too many offs"),
    "running-return": N_("Going off costs too little"),
    "pile-ups": N_("Pile-ups away from corners"),
    "penalties": N_("Too many out on points"),
    "few-finishers": N_("Too few finishers"),
    "favoured-place": N_("A favoured grid place"),
    "hopeless-place": N_("A hopeless grid place"),
    "procession": N_("Too few lead changes"),
    "long-race": N_("Too long a race"),
}
_UNSETTLED_NOTES = {
    "ruinous-corner": "unsettled-corner",
    "favoured-place": "unsettled-grid",
    "hopeless-place": "unsettled-grid",
}


class Difference(NamedTuple):
    """One figure in two playtests, in the units that the verdicts use."""

    label: str
    before: Estimate
    after: Estimate
    share: bool = False
    """Whether the figures read as percentages."""
    corner: int | None = None
    """The number, in the later playtest, of the corner that the figure is about."""
    unit: str = ""
    wanted: int = 0
    """1 if higher is better, -1 if lower is, and 0 if that is a matter of taste."""

    @property
    def change(self) -> int:
        """The change is 1 for higher and -1 for lower, and 0 while the intervals overlap."""
        return self.after.against(self.before)

    @property
    def gain(self) -> int:
        """The gain is 1 for clearly better, -1 for clearly worse, and otherwise 0."""
        return self.change * self.wanted


class WarningFate(Enum):
    """What became of a warning between two playtests."""

    NEW = auto()
    STAYS = auto()
    UNSETTLED = auto()
    GONE = auto()


class WarningChange(NamedTuple):
    """A warning that at least one of two playtests gives."""

    title: str
    fate: WarningFate
    corner: int | None
    """The number, in the later playtest, of the corner that it is about."""


def compare(
    before: Report, after: Report, same_corners: CornerMatches | None = None
) -> list[Difference]:
    """Set two reports' figures side by side.

    `same_corners` maps a corner's later number to its earlier one. Without it,
    corners are matched by number, but only if both courses have as many.
    """
    if same_corners is None:
        alike = len(before.corners) == len(after.corners)
        same_corners = {each.corner.number: each.corner.number for each in after.corners if alike}
    rows = [_measure(before, after, measure) for measure in Measure]
    if before.cars == after.cars:
        rows += _grid(before, after)
    if before.setup.game is after.setup.game:
        for total in after.spec.totalled:
            rows.append(_incident(before, after, total, before.totals, after.totals))
        rows += _corners(before, after, same_corners)
    return rows


def changed_corners(before: Report, after: Report, same: CornerMatches) -> list[int]:
    """Return the later numbers of the corners that were edited between the two playtests."""

    def design(report: Report, number: int) -> object:
        game = GAME_PLAYTESTS[report.setup.game]
        return game.corner_design(report.setup.course, report.corners[number - 1].corner)

    return sorted(new for new, old in same.items() if design(before, old) != design(after, new))


def warning_changes(before: Report, after: Report, same: CornerMatches) -> list[WarningChange]:
    """Say which warnings came, stayed or went."""

    def title_of(code: str, corner: int | None) -> str:
        return warning_title(code, corner_label(after, corner, same) if corner else "")

    later_number = {old: new for new, old in same.items()}
    found = verdicts(after)
    unmatched = {(v.code, v.corner): v for v in found if v.tone is Tone.WARNING}
    changes = []
    for old in (verdict for verdict in verdicts(before) if verdict.tone is Tone.WARNING):
        corner = later_number.get(old.corner or 0)
        if old.corner and not corner:
            title = warning_title(old.code, before.corners[old.corner - 1].corner.name)
            changes.append(WarningChange(title, WarningFate.GONE, None))
            continue
        if unmatched.pop((old.code, corner), None):
            fate = WarningFate.STAYS
        else:
            fate = WarningFate.UNSETTLED if _is_open(old.code, corner, found) else WarningFate.GONE
        changes.append(WarningChange(title_of(old.code, corner), fate, corner))
    new = [
        WarningChange(title_of(v.code, v.corner), WarningFate.NEW, v.corner)
        for v in unmatched.values()
    ]
    return new + changes


def _is_open(code: str, corner: int | None, found: list[Verdict]) -> bool:
    """Tell whether a warning is missing only because these verdicts could not give it."""
    codes = [verdict.code for verdict in found]
    noted = any((v.code, v.corner) == (_UNSETTLED_NOTES.get(code), corner) for v in found)
    return noted or "few-races" in codes or codes.count(code) == MAX_NAMED


def warning_title(code: str, corner: str = "") -> str:
    """Name a warning in a few words, after the title of its corner if it has one."""
    title = _(_WARNING_TITLES[code])
    return f"{corner}: {title}" if corner else title


def corner_label(after: Report, number: int, same: CornerMatches) -> str:
    """Name a corner of the later playtest, with its earlier number if it has no other name."""
    name = after.corners[number - 1].corner.name
    if same.get(number, number) == number or name != corner_title(number):
        return name
    return _("Corner {new} (was {old})").format(new=number, old=same[number])


def _measure(before: Report, after: Report, measure: Measure) -> Difference:
    old, new = before.measures[measure], after.measures[measure]
    share, wanted = measure is Measure.CLOSE_FINISHES, int(measure in _MORE_IS_BETTER)
    if measure is Measure.FINISHERS:
        old, new = per_car(before, old), per_car(after, new)
        return Difference(measure.label, old, new, True, None, _("share of the cars"), wanted)
    unit = _("share of the races") if share else _("in one race")
    return Difference(measure.label, old, new, share, None, unit, wanted)


def _grid(before: Report, after: Report) -> Iterator[Difference]:
    for old, new in zip(grid_groups(before), grid_groups(after), strict=True):
        fairer = abs(new.advantage.mean - 1) < abs(old.advantage.mean - 1)
        rose = new.share.mean > old.share.mean
        wanted = 1 if fairer == rose else -1
        yield Difference(new.name, old.share, new.share, True, None, _("share of the wins"), wanted)


def _corners(before: Report, after: Report, same: CornerMatches) -> Iterator[Difference]:
    for corner, incidents in after.corners:
        if corner.number in same:
            earlier = before.corners[same[corner.number] - 1].incidents
            name = corner_label(after, corner.number, same)
            for incident in after.incidents:
                row = _incident(before, after, incident, earlier, incidents)
                yield row._replace(label=f"{name}: {row.label}", corner=corner.number)


def _incident(
    before: Report,
    after: Report,
    incident: Incident,
    old: dict[Incident, Estimate],
    new: dict[Incident, Estimate],
) -> Difference:
    share = incident in _LOST_CARS
    rate = per_car if share else per_car_and_lap
    return Difference(
        after.label(incident),
        rate(before, old[incident]),
        rate(after, new[incident]),
        share,
        unit=_("share of the cars") if share else _("for each car and lap"),
        wanted=0 if incident is Incident.TYRES else -1,
    )
