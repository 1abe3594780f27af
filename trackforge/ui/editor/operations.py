"""What the editor's commands do to the document."""

from collections.abc import Callable

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.edits import junctions, laying, marking, pasting, splicing
from trackforge.track.faces import ACROSS, Way
from trackforge.track.model import Track
from trackforge.ui.editor import clipboard
from trackforge.ui.editor.document import Document, State, laid


def add(document: Document, way: Way) -> None:
    """At the active end or, in a closed circuit, after the selected segment."""
    track, end = document.track, document.end
    if end is None and len(document.selection) == 1:
        insert(document, way)
    elif end is None and track.segments:
        hint = _("The circuit is closed. Select a segment to insert after it, or delete one.")
        document.refused.emit(hint)
    else:
        # A straight across a straight may be a slip of the finger, so its bridge is only offered.
        place(document, way, end or ORIGIN, share=way.face.role in ACROSS)


def place(document: Document, way: Way, pose: Pose, *, share: bool) -> None:
    def change() -> State:
        track = document.track
        if share and (junction := junctions.junction_at(track, way, pose)):
            return laid(*junctions.lay_onto(track, way, pose, junction))
        return laid(*laying.lay(track, way, pose))

    document.edit(_("Add a segment"), change)


def take_back(document: Document) -> None:
    track = document.track
    leg = laying.last_laid(track, document.end)
    state = State(laying.delete(track, [leg.segment]), end=track.entry(leg))
    document.edit(_("Take back a segment"), lambda: state)


def insert(document: Document, way: Way) -> None:
    def change() -> State:
        track, leg = splicing.insert_after(document.track, min(document.selection), way)
        return State(track, frozenset([leg.segment]))

    document.edit(_("Insert a segment"), change)


def replace_with(document: Document, way: Way) -> None:
    def each(track: Track, ids: frozenset[int]) -> Track:
        for segment in sorted(ids):
            track = splicing.replace_segment(track, segment, way)
        return track

    on_selection(document, _("Replace"), each)


def delete(document: Document) -> None:
    track, corner = document.track, document.state.corner
    if corner is not None:
        document.edit(_("Remove the corner"), lambda: marking.with_corner(track, corner, None))
    else:
        on_selection(document, _("Delete"), laying.delete)


def copy(document: Document) -> None:
    """With nothing selected, the whole track."""
    clipboard.put(pasting.excerpt_of(document.track, document.selection or document.track.by_id))


def cut(document: Document) -> None:
    copy(document)
    on_selection(document, _("Cut"), laying.delete)


def paste(document: Document) -> None:
    def change() -> State:
        return State(*pasting.paste(document.track, clipboard.take(document.track), document.end))

    document.edit(_("Paste"), change)


def next_end(document: Document) -> None:
    ends = list(document.survey.network.open_ends)
    document.activate(ends[(ends.index(document.end) + 1) % len(ends) if document.end else 0])


def mark_all_bends(document: Document) -> None:
    def change() -> Track:
        marked = marking.mark_all_bends(document.track)
        if marked == document.track:
            raise InputError(_("There is no bend left to mark."))
        return marked

    document.edit(_("Mark all bends"), change)


def on_selection(
    document: Document, label: str, change: Callable[[Track, frozenset[int]], Track]
) -> None:
    document.edit(label, lambda: change(document.track, document.selection))
