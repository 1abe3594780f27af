"""What an edit must leave alone, and the limits past which a race is not searched."""

from collections import Counter
from dataclasses import replace

import shapely

from trackforge.base.errors import InputError, TrackforgeError
from trackforge.base.i18n import _
from trackforge.geometry.pose import Pose
from trackforge.improve.design import Design
from trackforge.improve.edit import Edit
from trackforge.improve.games import design_of
from trackforge.playtest.games import GAME_PLAYTESTS
from trackforge.track.checks import check
from trackforge.track.games import analyse
from trackforge.track.model import Track

MAX_LAP_LENGTH = 500
MAX_TOTAL_DISTANCE = 40_000
"""The cells or fields that all cars drive in one race."""
MIN_RISK_KEPT = 0.7
"""The corners together keep at least this share of their exact risk."""


def require_searchable(design: Design) -> None:
    """Refuse a race of which too few could be run to prove anything."""
    game = GAME_PLAYTESTS[design.setup.game]
    if design.lap_length > MAX_LAP_LENGTH:
        message = _("This lap is too long to race so many times over. It may have {most}.")
        raise InputError(message.format(most=game.length_text(MAX_LAP_LENGTH)))
    if design.cars * design.distance > MAX_TOTAL_DISTANCE:
        message = _(
            "This race is too long to run so many times over: all cars together may drive {most}. "
            "Try fewer laps or cars."
        )
        raise InputError(message.format(most=game.length_text(MAX_TOTAL_DISTANCE)))
    game.memory(design.setup).require_room()


def edited(design: Design, edit: Edit) -> Design | None:
    """Make an edit, unless it no longer fits, changes nothing or spoils the designer's work."""
    old = design.track
    try:
        new = edit.apply(old)
        if new is None or new == old or not _is_harmless(old, new):
            return None
        changed = design_of(new, design.cars)
        require_searchable(changed)
    except TrackforgeError:
        return None
    return changed


def keeps_challenge(before: Design, after: Design) -> bool:
    """Tell whether, by the exact odds, most of the risk stays and not every corner is milder."""
    if (before.track.segments, before.track.corners) == (after.track.segments, after.track.corners):
        return True  # Another route or other terms blunt no corner.
    old, new = (sum(corner.risk for corner in design.corners) for design in (before, after))
    # A shorter route may have fewer corners, so long as they come as thick.
    if new < MIN_RISK_KEPT * old * min(after.lap_length / before.lap_length, 1):
        return False
    pairs = [(corner, after.counterpart(corner)) for corner in before.corners]
    return len(pairs) < 2 or not all(now is None or now.risk < was.risk for was, now in pairs)


def _is_harmless(old: Track, new: Track) -> bool:
    others = (index for index in range(len(old.routes)) if index != new.chosen)
    return (
        _keeps_locked(old, new)
        and _corner_names(old) <= _corner_names(new)
        and _artwork_on_segments(new) <= _artwork_on_segments(old)
        and _finding_codes(new) <= _finding_codes(old)
        and all(_keeps_route(replace(old, chosen=at), replace(new, chosen=at)) for at in others)
    )


def _keeps_locked(old: Track, new: Track) -> bool:
    def on_locked(track: Track) -> list[object]:
        corners = (c for c in track.corners if not old.locked.isdisjoint(c.segments))
        return [*map(track.by_id.get, sorted(old.locked)), *corners]

    return on_locked(old) == on_locked(new)


def _keeps_route(old: Track, new: Track) -> bool:
    def way(track: Track) -> list[Pose]:
        return list(map(track.entry, analyse(track).lap.legs))

    return way(old) == way(new) and _finding_codes(new) <= _finding_codes(old)


def _corner_names(track: Track) -> set[str]:
    anchored = (name for segment, name in track.artwork.corner_names if segment in track.by_id)
    return {*anchored, *(corner.name for corner in track.corners)} - {""}


def _artwork_on_segments(track: Track) -> set[int]:
    """Return the indices of the designer's objects and panels that lie on a segment."""
    places = [each.at for each in track.artwork.decorations]
    places += (each.at for each in track.artwork.panels)
    return {
        index
        for index, at in enumerate(places)
        for segment in analyse(track).near((*at, *at))
        if shapely.contains_xy(shapely.Polygon(segment.outline_mm), *at)
    }


def _finding_codes(track: Track) -> Counter[str]:
    return Counter(finding.code for finding in check(analyse(track)))
