"""The checks that need a drawn board, and their quick fixes. They join those of `track.checks`."""

from collections.abc import Iterator
from functools import lru_cache, partial

import shapely

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.board_panels import board_panels, panel_outline
from trackforge.drawing.decorations import decoration_name, decoration_outline
from trackforge.drawing.extent import board_table
from trackforge.drawing.free_ground import FreeGround, trackside_footprints
from trackforge.drawing.theme import FULL_COLOUR
from trackforge.geometry.point import XY
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.artwork import PANEL_SCALE_RANGE, BoardPanel, PanelPlace, SceneryKind
from trackforge.track.checks import check
from trackforge.track.checks.artwork import COARSE_PICTURE
from trackforge.track.edits.artwork import BoardMotion, with_artwork, with_panel
from trackforge.track.findings import Finding, QuickFix, Severity
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.quick_fixes import quick_fix_for
from trackforge.track.ribbon import paved_areas
from trackforge.track.table import table_top

BEYOND_TABLE = "beyond-table"
UNDER_ROAD = "under-road"
ARTWORK_CODES = COARSE_PICTURE, BEYOND_TABLE, UNDER_ROAD
_TOLERANCE_MM = 0.01
_HARMLESS_SHARE = 0.01
"""The road may cover so much of an object's outline, which is wider than its ink."""


@lru_cache(maxsize=8)
def board_findings(analysis: TrackAnalysis) -> tuple[Finding, ...]:
    """Returns the track's findings, and then the warnings about where its objects lie."""
    return *check(analysis), *_misplaced(analysis)


def board_quick_fix(analysis: TrackAnalysis, finding: Finding) -> QuickFix | None:
    labels = {BEYOND_TABLE: _("Move it onto the board"), UNDER_ROAD: _("Move it clear")}
    label, which = labels.get(finding.code), finding.artwork
    if label is None or which is None:
        return quick_fix_for(analysis, finding)
    if isinstance(which, BoardPanel):
        return QuickFix(label, partial(_panel_moved_clear, analysis, which))
    return QuickFix(label, partial(_decoration_moved_clear, analysis.track, which))


def is_under_road(analysis: TrackAnalysis, outline: shapely.Polygon) -> bool:
    near = analysis.near(outline.bounds)
    areas = [each.area for each in analysis.roadside]
    areas += (a for each in near for road in analysis.placed_roads(each) for a in paved_areas(road))
    covered = shapely.area(shapely.intersection(areas, outline)).sum() if areas else 0
    return bool(covered > _HARMLESS_SHARE * outline.area)


def _misplaced(analysis: TrackAnalysis) -> Iterator[Finding]:
    artwork, table = analysis.track.artwork, table_top(board_table(analysis))
    room = table.buffer(_TOLERANCE_MM) if table else None
    panels = board_panels(analysis, FULL_COLOUR) if room or artwork.panels else {}
    objects: list[int | BoardPanel] = [*panels, *range(len(artwork.decorations))]
    for each in objects:
        if isinstance(each, BoardPanel):
            name, outline = each.label, panel_outline(panels[each])
            can_hide = artwork.place_of(each) is not None
        else:
            decoration = artwork.decorations[each]
            name = decoration_name(decoration)
            outline = decoration_outline(decoration, artwork.landscape)
            can_hide = not isinstance(decoration.subject, SceneryKind)
        if room and not room.covers(outline):
            code, text = BEYOND_TABLE, _("{object}: what lies beyond the table is not printed.")
        elif can_hide and is_under_road(analysis, outline):
            code, text = UNDER_ROAD, _("{object}: the road hides some or all of it.")
        else:
            continue
        yield Finding(code, text.format(object=name), severity=Severity.WARNING, artwork=each)


def _panel_moved_clear(analysis: TrackAnalysis, panel: BoardPanel) -> Track:
    track, item = analysis.track, board_panels(analysis, FULL_COLOUR)[panel]
    others = tuple(place for place in track.artwork.panels if place.panel is not panel)
    without, least = with_artwork(track, panels=others), PANEL_SCALE_RANGE[0] / item.scale
    motion = _motion_clear(without, panel_outline(item), item.at, least)
    return with_panel(track, motion.panel(PanelPlace(panel, item.at, item.angle, item.scale)))


def _decoration_moved_clear(track: Track, index: int) -> Track:
    decorations = list(track.artwork.decorations)
    old = decorations.pop(index)
    without = with_artwork(track, decorations=tuple(decorations))
    motion = _motion_clear(without, decoration_outline(old, track.artwork.landscape), old.at)
    decorations.insert(index, motion.decoration(old))
    return with_artwork(track, decorations=tuple(decorations))


def _motion_clear(
    track: Track, outline: shapely.Polygon, at: XY, least_scale: float = 0
) -> BoardMotion:
    analysis = analyse(track)
    ground = FreeGround(analysis, trackside_footprints(analysis))
    if motion := ground.motion_to([outline], at, least_scale=least_scale):
        return motion
    raise InputError(_("There is no free ground near it. Make it smaller, or drag it away."))
