"""How to set a neutral board up for the route, in words."""

from trackforge.base.i18n import _, ngettext
from trackforge.drawing.overlays import branch_name
from trackforge.track.marks import Field
from trackforge.track.survey import Survey


def laying_instructions(survey: Survey) -> str:
    return " ".join(filter(None, [_overlays(survey), _start_line(survey)]))


def _overlays(survey: Survey) -> str:
    fields = filter(lambda field: _on_overlay(survey, field), survey.lap.place_of)
    names = list(dict.fromkeys(branch_name(survey, field.leg.road_id) for field in fields))
    if not names:
        return ""
    return ngettext(
        "On a neutral board, lay the overlay {names} and bar the other road.",
        "On a neutral board, lay the overlays {names} (in driving order) and bar the other roads.",
        len(names),
    ).format(names=", ".join(names))


def _start_line(survey: Survey) -> str:
    """Measured to the nearest thing ahead that a board with no field numbers shows."""
    lap = survey.lap
    if len(survey.track.starts) != 1:
        return ""
    to_corner = lap.fields_to_first_corner
    for count, field in enumerate(lap.fields[: None if to_corner is None else to_corner + 1]):
        if _on_overlay(survey, field):
            name = branch_name(survey, field.leg.road_id)
            if before := survey.track.fields(field.leg).index(field):
                words = _("The start line lies on overlay {name}, after its field {number}.")
                return words.format(name=name, number=before)
            return ngettext(
                "Leave {count} field between the start line and overlay {name} ahead of it.",
                "Leave {count} fields between the start line and overlay {name} ahead of it.",
                count,
            ).format(count=count, name=name)
    if not to_corner:
        return _("The start line lies where the map shows it.")
    return ngettext(
        "Leave {count} field between the start line and corner 1 ahead of it.",
        "Leave {count} fields between the start line and corner 1 ahead of it.",
        to_corner,
    ).format(count=to_corner)


def _on_overlay(survey: Survey, field: Field) -> bool:
    return survey.track.by_id[field.leg.segment].kind.roads_meet
