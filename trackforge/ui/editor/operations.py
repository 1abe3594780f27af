"""The edits that the editor's commands make to the document."""

from collections.abc import Callable

from trackforge.base.i18n import _
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.code.entering import choose_route_by_code
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.edits import junctions, laying, pasting, splicing
from trackforge.track.edits.routing import has_choices
from trackforge.track.faces import ROLE_ACROSS
from trackforge.track.marks import RoadId
from trackforge.track.model import Track
from trackforge.ui.editor import clipboard
from trackforge.ui.editor.document import EditorState, TrackDocument, state_after_laying
from trackforge.ui.editor.palette_items import PaletteItem
from trackforge.ui.editor.selection import SegmentSelection


def add(document: TrackDocument, item: PaletteItem) -> None:
    """Add at the active end or, in a closed circuit, after the selection, which a fork replaces.

    After an insertion, the next segment follows the inserted one.
    """
    track, end = document.track, document.end
    if document.insertion_point:
        insert(document, item)
    elif end is None and len(document.selected_segments) == 1:
        (replace_with if item.branch else insert)(document, item)
    elif end is None and track.segments:
        hint = _("The circuit is closed. Select a segment to insert after it, or delete one.")
        document.refuse(hint)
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
    state = document.state.before_insertion or EditorState(
        laying.delete(track, [leg.segment]), end=track.entry(leg)
    )
    document.edit(_("Take back a segment"), lambda: state)


def insert(document: TrackDocument, item: PaletteItem) -> None:
    def change() -> EditorState:
        track, leg = splicing.insert_after(
            document.track, min(document.selected_segments), item.way
        )
        selection = SegmentSelection(frozenset([leg.segment]))
        return EditorState(item.finish(track, leg), selection, before_insertion=document.state)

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
    selection = document.selection
    document.edit(selection.delete_label(), lambda: selection.delete(document.track))


def copy(document: TrackDocument) -> None:
    """Copy the selected segments or, with none selected, the whole track."""
    clipboard.copy_segments(
        pasting.extract_segments(document.track, document.selected_segments or document.track.by_id)
    )
    if not document.selected_segments and (notice := omissions_notice(document.analysis)):
        document.advise(notice)


def cut(document: TrackDocument) -> None:
    copy(document)
    on_selection(document, _("Cut"), pasting.cut_segments)


def paste(document: TrackDocument) -> None:
    """Paste segments or a code. The code of a way round a forked board only chooses that route."""
    track, notice = document.track, ""

    def change() -> EditorState:
        nonlocal notice
        text = clipboard.foreign_text()
        if text and has_choices(track) and (entered := choose_route_by_code(track, text)):
            notice = entered.notice
            return EditorState(entered.track)
        pasted, ids = pasting.paste(track, clipboard.read_segments(track), document.end)
        return EditorState(pasted, SegmentSelection(ids))

    document.edit(_("Paste"), change)
    if notice:
        document.advise(notice)


def next_end(document: TrackDocument) -> None:
    ends = list(document.analysis.network.open_ends)
    document.activate(ends[(ends.index(document.end) + 1) % len(ends) if document.end else 0])


def select_next(document: TrackDocument, step: int, *, keep: bool = False) -> int:
    """Select the next segment, along the lap and then off it, and return its id."""
    on_lap = (leg.segment for leg in document.analysis.lap.legs)
    order = list(dict.fromkeys([*on_lap, *document.track.by_id]))[::step]
    chosen = document.selected_segments
    following = zip(order, [*order[1:], order[0]], strict=True)
    reached = next((b for a, b in following if a in chosen and b not in chosen), order[0])
    document.select_segments({reached, *chosen} if keep else {reached})
    return reached


def remove_branch(document: TrackDocument) -> None:
    """Keep only that road of the selected fork, bridge or crossing which is driven first."""

    def change(track: Track, ids: frozenset[int]) -> Track:
        kept = splicing.leg_through(track, min(ids))
        return junctions.remove_road(track, RoadId(kept.segment, 1 - kept.road))

    on_selection(document, _("Remove the other road"), change)


def on_selection(
    document: TrackDocument, label: str, change: Callable[[Track, frozenset[int]], Track]
) -> None:
    document.edit(label, lambda: change(document.track, document.selected_segments))
