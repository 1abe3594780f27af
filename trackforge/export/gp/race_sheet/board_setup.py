"""How to set a neutral board up for the route, in words."""

from trackforge.base.i18n import _, ngettext
from trackforge.drawing.overlays import branch_name
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.marks import Field


def setup_instructions(analysis: TrackAnalysis) -> str:
    return " ".join(filter(None, [_overlays(analysis), _start_line(analysis)]))


def _overlays(analysis: TrackAnalysis) -> str:
    fields = filter(lambda field: _on_overlay(analysis, field), analysis.lap.position_of)
    names = list(dict.fromkeys(branch_name(analysis, field.leg.road_id) for field in fields))
    if not names:
        return ""
    return ngettext(
        "On a neutral board, lay the overlay {names} and bar the other road.",
        "On a neutral board, lay the overlays {names} (in driving order) and bar the other roads.",
        len(names),
    ).format(names=", ".join(names))


def _start_line(analysis: TrackAnalysis) -> str:
    """Measures to the nearest thing ahead that a board with no field numbers shows."""
    lap = analysis.lap
    if len(analysis.track.starts) != 1:
        return ""
    to_corner = lap.fields_to_first_corner
    for count, field in enumerate(lap.fields[: None if to_corner is None else to_corner + 1]):
        if _on_overlay(analysis, field):
            name = branch_name(analysis, field.leg.road_id)
            if before := analysis.track.fields(field.leg).index(field):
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


def _on_overlay(analysis: TrackAnalysis, field: Field) -> bool:
    return analysis.track.by_id[field.leg.segment].kind.roads_meet
