"""Whether a GP route drives its corners as they are marked."""

from collections.abc import Iterator

from trackforge.base.i18n import _
from trackforge.track.checks.finding import Finding, Severity
from trackforge.track.marks import Field
from trackforge.track.survey import Survey


def some_corner(survey: Survey) -> Iterator[Finding]:
    lap = survey.lap
    legs = (leg for corner in survey.track.corners for leg in corner.legs)
    if lap.closed and not any(leg.road_id in lap.driven for leg in legs):
        yield Finding(
            "no-corner",
            _("No corner is marked on the route, so nobody has to brake. Mark the bends."),
            severity=Severity.WARNING,
        )


def misdriven(survey: Survey) -> Iterator[Finding]:
    lap = survey.lap
    for index in sorted(survey.first_fields, key=survey.first_fields.__getitem__):
        corner = survey.track.corners[index]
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
        title = survey.corner_title(index)
        yield Finding(
            "corner-misdriven", message.format(corner=title), corner.segments, corner=index
        )


def shared_fields(survey: Survey) -> Iterator[Finding]:
    corners = survey.track.corners
    owners: dict[Field, int] = {}
    for index in survey.lap.corners:
        fields = corners[index].fields
        for other in sorted({owners.setdefault(field, index) for field in fields} - {index}):
            yield Finding(
                "corner-overlap",
                _("{one} and {other} share a field. Shorten or remove one of them.").format(
                    one=survey.corner_title(other), other=survey.corner_title(index)
                ),
                tuple(dict.fromkeys(corners[other].segments + corners[index].segments)),
                corner=index,
            )
