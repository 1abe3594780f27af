"""Whether a GP route's brake zones and return lanes are there, and have room."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding, Severity
from trackforge.track.gp.runoff_placing import RunoffObstacle

USUAL_BRAKE_ZONES = (3, 4)


def lengths(analysis: TrackAnalysis) -> Iterator[Finding]:
    for index in analysis.lap.corners:
        corner = analysis.track.corners[index]
        if not corner.brake_zone:
            message = _("{corner} has no brake zone. Give it one, usually 3 or 4 fields long.")
            yield _finding(analysis, index, "no-brake-zone", message, Severity.ERROR)
        elif corner.brake_zone not in USUAL_BRAKE_ZONES:
            message = _("{corner} has an unusual brake zone. Most are 3 or 4 fields long.")
            yield _finding(analysis, index, "unusual-brake-zone", message, Severity.WARNING)
        if not corner.return_lane:
            message = _("{corner} has no return lane. Give it one, so that cars can rejoin.")
            yield _finding(analysis, index, "no-return-lane", message, Severity.ERROR)


def fit(analysis: TrackAnalysis) -> Iterator[Finding]:
    for index in analysis.lap.corners:
        if (placement := analysis.placements.get(index)) is None or placement.covers is None:
            continue
        if placement.covers is RunoffObstacle.ROAD:
            message = _(
                "{corner}: the run-off covers a road, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        else:
            message = _(
                "{corner}: the run-off covers another, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        yield _finding(analysis, index, "runoff-does-not-fit", message, Severity.WARNING)


def _finding(
    analysis: TrackAnalysis, index: int, code: str, message: str, severity: Severity
) -> Finding:
    text = message.format(corner=analysis.corner_title(index))
    return Finding(code, text, analysis.track.corners[index].segments, severity, corner=index)
