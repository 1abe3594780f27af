"""Whether a GP route drives its corners as they are marked."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding, Severity
from trackforge.track.marks import Field


def some_corner(analysis: TrackAnalysis) -> Iterator[Finding]:
    lap = analysis.lap
    legs = (leg for corner in analysis.track.corners for leg in corner.legs)
    if lap.closed and not any(leg.road_id in lap.driven for leg in legs):
        yield Finding(
            "no-corner",
            _("No corner is marked on the route, so nobody has to brake. Mark the bends."),
            severity=Severity.WARNING,
        )


def misdriven(analysis: TrackAnalysis) -> Iterator[Finding]:
    lap = analysis.lap
    for index in sorted(analysis.first_fields, key=analysis.first_fields.__getitem__):
        corner = analysis.track.corners[index]
        driven = [
            (leg, lap.driven[leg.road_id]) for leg in corner.legs if leg.road_id in lap.driven
        ]
        if any(marked != leg for marked, leg in driven):
            message = _(
                "{corner} is marked for the other direction. Reverse the route, or "
                "turn the board's corners round for every route."
            )
        elif driven and lap.closed:
            message = _("{corner} is driven only in part. Mark it again along the route.")
        else:
            continue
        title = analysis.corner_title(index)
        yield Finding(
            "corner-misdriven", message.format(corner=title), corner.segments, corner=index
        )


def shared_fields(analysis: TrackAnalysis) -> Iterator[Finding]:
    corners = analysis.track.corners
    owners: dict[Field, int] = {}
    for index in analysis.lap.corners:
        fields = corners[index].fields
        for other in sorted({owners.setdefault(field, index) for field in fields} - {index}):
            yield Finding(
                "corner-overlap",
                _("{one} and {other} share a field. Shorten or remove one of them.").format(
                    one=analysis.corner_title(other), other=analysis.corner_title(index)
                ),
                tuple(dict.fromkeys(corners[other].segments + corners[index].segments)),
                corner=index,
            )
