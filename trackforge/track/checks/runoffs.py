"""Whether a GP route's brake zones and return lanes are there, and have room."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.checks.finding import Finding, Severity
from trackforge.track.runoff_placing import Obstacle
from trackforge.track.survey import Survey

USUAL_BRAKE_ZONES = (3, 4)


def lengths(survey: Survey) -> Iterator[Finding]:
    for index in survey.lap.corners:
        corner = survey.track.corners[index]
        if not corner.brake_zone:
            message = _("{corner} has no brake zone. Give it one, usually 3 or 4 fields long.")
            yield _finding(survey, index, "no-brake-zone", message, Severity.ERROR)
        elif corner.brake_zone not in USUAL_BRAKE_ZONES:
            message = _("{corner} has an unusual brake zone. Most are 3 or 4 fields long.")
            yield _finding(survey, index, "unusual-brake-zone", message, Severity.WARNING)
        if not corner.return_lane:
            message = _("{corner} has no return lane. Give it one, so that cars can rejoin.")
            yield _finding(survey, index, "no-return-lane", message, Severity.ERROR)


def fit(survey: Survey) -> Iterator[Finding]:
    for index in survey.lap.corners:
        if (placement := survey.placements.get(index)) is None or placement.covers is None:
            continue
        if placement.covers is Obstacle.ROAD:
            message = _(
                "{corner}: the run-off covers a road, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        else:
            message = _(
                "{corner}: the run-off covers another, as neither side has room for it. "
                "End the corner on another field, or give the run-off fewer fields."
            )
        yield _finding(survey, index, "runoff-does-not-fit", message, Severity.WARNING)


def _finding(survey: Survey, index: int, code: str, message: str, severity: Severity) -> Finding:
    text = message.format(corner=survey.corner_title(index))
    return Finding(code, text, survey.track.corners[index].segments, severity, corner=index)
