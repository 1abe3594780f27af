"""What the editor's commands do to the document."""

from collections.abc import Callable

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.code.entering import choose_route_by_code
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.edits import junctions, laying, pasting, splicing
from trackforge.track.edits.routing import has_choices
from trackforge.track.faces import ROLE_ACROSS
from trackforge.track.gp import edits
from trackforge.track.gp.edits import with_corner
from trackforge.track.marks import RoadId
from trackforge.track.model import Track
from trackforge.ui.editor import clipboard
from trackforge.ui.editor.document import EditorState, TrackDocument, state_after_laying
from trackforge.ui.editor.palette_items import PaletteItem


def add(document: TrackDocument, item: PaletteItem) -> None:
    """At the active end or, in a closed circuit, after the selection; a fork replaces it."""
    track, end = document.track, document.end
    if end is None and len(document.selection) == 1:
        (replace_with if item.branch else insert)(document, item)
    elif end is None and track.segments:
        hint = _("The circuit is closed. Select a segment to insert after it, or delete one.")
        document.refused.emit(hint)
    else:
        # A straight across a straight may be a slip of the finger, so its bridge is only offered.
        place(document, item, end or ORIGIN, share=item.way.face.role in ROLE_ACROSS)


def place(document: TrackDocument, item: PaletteItem, pose: Pose, *, share: bool) -> None:
    def change() -> EditorState:
        track, way = document.track, item.way
        if share and not item.branch and (junction := junctions.junction_at(track, way, pose)):
            return state_after_laying(*junctions.lay_onto(track, way, pose, junction))
        track, leg = laying.lay(track, way, pose)
        return state_after_laying(item.finish(track, leg), leg)

    document.edit(_("Add a segment"), change)


def take_back(document: TrackDocument) -> None:
    track = document.track
    leg = laying.last_laid(track, document.end)
    state = EditorState(laying.delete(track, [leg.segment]), end=track.entry(leg))
    document.edit(_("Take back a segment"), lambda: state)


def insert(document: TrackDocument, item: PaletteItem) -> None:
    def change() -> EditorState:
        track, leg = splicing.insert_after(document.track, min(document.selection), item.way)
        return EditorState(item.finish(track, leg), frozenset([leg.segment]))

    document.edit(_("Insert a segment"), change)


def replace_with(document: TrackDocument, item: PaletteItem) -> None:
    def each(track: Track, ids: frozenset[int]) -> Track:
        for segment in sorted(ids):
            new = item.keeping(track.way(splicing.leg_through(track, segment)))
            track = splicing.replace_segment(track, segment, new.way)
            track = new.finish(track, splicing.leg_through(track, segment))
        return track

    on_selection(document, _("Replace"), each)


def delete(document: TrackDocument) -> None:
    track, corner = document.track, document.state.corner
    if corner is not None:
        document.edit(_("Remove the corner"), lambda: with_corner(track, corner, None))
    else:
        on_selection(document, _("Delete"), laying.delete)


def copy(document: TrackDocument) -> None:
    """With nothing selected, the whole track."""
    clipboard.copy_segments(
        pasting.extract_segments(document.track, document.selection or document.track.by_id)
    )
    if not document.selection and (notice := omissions_notice(document.analysis)):
        document.advised.emit(notice)


def cut(document: TrackDocument) -> None:
    copy(document)
    on_selection(document, _("Cut"), laying.delete)


def paste(document: TrackDocument) -> None:
    """The code of a way round a forked board chooses that route, and lays nothing."""
    track, notice = document.track, ""

    def change() -> EditorState:
        nonlocal notice
        text = clipboard.foreign_text()
        if text and has_choices(track) and (entered := choose_route_by_code(track, text)):
            notice = entered.notice
            return EditorState(entered.track)
        return EditorState(*pasting.paste(track, clipboard.read_segments(track), document.end))

    document.edit(_("Paste"), change)
    if notice:
        document.advised.emit(notice)


def next_end(document: TrackDocument) -> None:
    ends = list(document.analysis.network.open_ends)
    document.activate(ends[(ends.index(document.end) + 1) % len(ends) if document.end else 0])


def select_next(document: TrackDocument, step: int, *, keep: bool = False) -> int:
    """Along the lap and then through any other segments. Returns the one that was reached."""
    on_lap = (leg.segment for leg in document.analysis.lap.legs)
    order = list(dict.fromkeys([*on_lap, *document.track.by_id]))[::step]
    chosen = document.selection
    following = zip(order, [*order[1:], order[0]], strict=True)
    reached = next((b for a, b in following if a in chosen and b not in chosen), order[0])
    document.select({reached, *chosen} if keep else {reached})
    return reached


def mark_all_bends(document: TrackDocument) -> None:
    def change() -> Track:
        marked = edits.mark_all_bends(document.track)
        if marked == document.track:
            raise InputError(_("There is no bend left to mark."))
        return marked

    document.edit(_("Mark all bends"), change)


def remove_branch(document: TrackDocument) -> None:
    """Of the selected fork, bridge or crossing, keep only the road that the route drives first."""

    def change(track: Track, ids: frozenset[int]) -> Track:
        kept = splicing.leg_through(track, min(ids))
        return junctions.remove_road(track, RoadId(kept.segment, 1 - kept.road))

    on_selection(document, _("Remove the other road"), change)


def on_selection(
    document: TrackDocument, label: str, change: Callable[[Track, frozenset[int]], Track]
) -> None:
    document.edit(label, lambda: change(document.track, document.selection))
