"""What the editor's commands do to the document."""

from collections.abc import Callable

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.geometry.pose import ORIGIN, Pose
from trackforge.track.code.entering import choose_route_by_code
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.edits import junctions, laying, marking, pasting, splicing
from trackforge.track.edits.routing import has_choices
from trackforge.track.faces import ACROSS
from trackforge.track.marks import RoadId
from trackforge.track.model import Track
from trackforge.ui.editor import clipboard
from trackforge.ui.editor.document import Document, State, laid
from trackforge.ui.editor.pieces import Offer


def add(document: Document, offer: Offer) -> None:
    """At the active end or, in a closed circuit, after the selection; a fork replaces it."""
    track, end = document.track, document.end
    if end is None and len(document.selection) == 1:
        (replace_with if offer.branch else insert)(document, offer)
    elif end is None and track.segments:
        hint = _("The circuit is closed. Select a segment to insert after it, or delete one.")
        document.refused.emit(hint)
    else:
        # A straight across a straight may be a slip of the finger, so its bridge is only offered.
        place(document, offer, end or ORIGIN, share=offer.way.face.role in ACROSS)


def place(document: Document, offer: Offer, pose: Pose, *, share: bool) -> None:
    def change() -> State:
        track, way = document.track, offer.way
        if share and not offer.branch and (junction := junctions.junction_at(track, way, pose)):
            return laid(*junctions.lay_onto(track, way, pose, junction))
        track, leg = laying.lay(track, way, pose)
        return laid(offer.finish(track, leg), leg)

    document.edit(_("Add a segment"), change)


def take_back(document: Document) -> None:
    track = document.track
    leg = laying.last_laid(track, document.end)
    state = State(laying.delete(track, [leg.segment]), end=track.entry(leg))
    document.edit(_("Take back a segment"), lambda: state)


def insert(document: Document, offer: Offer) -> None:
    def change() -> State:
        track, leg = splicing.insert_after(document.track, min(document.selection), offer.way)
        return State(offer.finish(track, leg), frozenset([leg.segment]))

    document.edit(_("Insert a segment"), change)


def replace_with(document: Document, offer: Offer) -> None:
    def each(track: Track, ids: frozenset[int]) -> Track:
        for segment in sorted(ids):
            new = offer.keeping(track.way(splicing.leg_through(track, segment)))
            track = splicing.replace_segment(track, segment, new.way)
            track = new.finish(track, splicing.leg_through(track, segment))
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
    if not document.selection and (notice := omissions_notice(document.survey)):
        document.advised.emit(notice)


def cut(document: Document) -> None:
    copy(document)
    on_selection(document, _("Cut"), laying.delete)


def paste(document: Document) -> None:
    """The code of a way round a forked board chooses that route, and lays nothing."""
    track, notice = document.track, ""

    def change() -> State:
        nonlocal notice
        text = clipboard.foreign_text()
        if text and has_choices(track) and (entered := choose_route_by_code(track, text)):
            notice = entered.notice
            return State(entered.track)
        return State(*pasting.paste(track, clipboard.take(track), document.end))

    document.edit(_("Paste"), change)
    if notice:
        document.advised.emit(notice)


def next_end(document: Document) -> None:
    ends = list(document.survey.network.open_ends)
    document.activate(ends[(ends.index(document.end) + 1) % len(ends) if document.end else 0])


def select_next(document: Document, step: int, *, keep: bool = False) -> int:
    """Along the lap and then through any other segments. Returns the one that was reached."""
    on_lap = (leg.segment for leg in document.survey.lap.legs)
    order = list(dict.fromkeys([*on_lap, *document.track.by_id]))[::step]
    chosen = document.selection
    following = zip(order, [*order[1:], order[0]], strict=True)
    reached = next((b for a, b in following if a in chosen and b not in chosen), order[0])
    document.select({reached, *chosen} if keep else {reached})
    return reached


def mark_all_bends(document: Document) -> None:
    def change() -> Track:
        marked = marking.mark_all_bends(document.track)
        if marked == document.track:
            raise InputError(_("There is no bend left to mark."))
        return marked

    document.edit(_("Mark all bends"), change)


def remove_branch(document: Document) -> None:
    """Of the selected fork, bridge or crossing, keep only the road that the route drives first."""

    def change(track: Track, ids: frozenset[int]) -> Track:
        kept = splicing.leg_through(track, min(ids))
        return junctions.remove_road(track, RoadId(kept.segment, 1 - kept.road))

    on_selection(document, _("Remove the other road"), change)


def on_selection(
    document: Document, label: str, change: Callable[[Track, frozenset[int]], Track]
) -> None:
    document.edit(label, lambda: change(document.track, document.selection))
