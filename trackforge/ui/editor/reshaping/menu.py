"""The Reshape menu, whose commands change a closed circuit at the selected segment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from trackforge.assist import reshaping
from trackforge.base.i18n import _
from trackforge.base.progress import Progress
from trackforge.track.edits.locking import with_locks
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.document import EditorState, TrackDocument
from trackforge.ui.editor.reshape_step import reshape
from trackforge.ui.editor.selection import NO_SELECTION, SegmentSelection
from trackforge.ui.editor.tools.road_drag import RoadDragGesture
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.widgets.commands import Command, Commands

RESHAPING_COMMANDS = (
    "lengthen",
    "shorten",
    "add-hairpin",
    "add-left-chicane",
    "add-right-chicane",
    "take-bend-out",
    "take-chicane-out",
    "lock",
    "unlock",
)
"""The commands that the buttons on the board and the context menu offer while they apply."""


_Change = Callable[[Track, int, Progress], Track]


def reshape_menu(
    commands: Commands, document: TrackDocument, view: BoardView, toolbox: Toolbox
) -> QMenu:
    def change(
        name: str,
        text: str,
        short: str,
        key: str,
        applies: Callable[[Track, int], bool],
        make: _Change,
    ) -> Command:
        label = text.replace("&", "")

        def enabled() -> bool:
            segment = _chosen_segment(document)
            return segment is not None and applies(document.track, segment)

        def run() -> None:
            toolbox.cancel()
            work = partial(_changed, document.track, min(document.selected_segments), make)
            reshape(document, view, label, work)

        return Command(name, text, run, (key,), enabled, short=short, tip=label)

    def drag_with_keys() -> None:
        segment = min(_free_on_lap(document))
        centre = document.track.by_id[segment].centre.mm
        view.setFocus()
        toolbox.begin_with_keys(RoadDragGesture(document, view, centre, segment), centre)

    def set_locks(label: str, ids: frozenset[int], *, locked: bool) -> None:
        document.edit(label, lambda: with_locks(document.track, ids, locked=locked))

    def can_lock() -> bool:
        return document.analysis.lap.closed and bool(
            document.selected_segments - document.track.locked
        )

    straight = reshaping.is_on_straight
    return commands.menu(
        _("&Reshape"),
        [
            change(
                "lengthen",
                _("&Lengthen this straight"),
                _("Longer"),
                "I",
                straight,
                reshaping.lengthen,
            ),
            change(
                "shorten",
                _("&Shorten this straight"),
                _("Shorter"),
                "Shift+I",
                reshaping.can_shorten,
                reshaping.shorten,
            ),
            change(
                "add-hairpin",
                _("Add a &hairpin"),
                _("Hairpin"),
                "Shift+V",
                straight,
                reshaping.add_hairpin,
            ),
            change(
                "add-left-chicane",
                _("&Add a chicane to the driver's left"),
                _("Chicane left"),
                "J",
                straight,
                partial(reshaping.add_chicane, left=True),
            ),
            change(
                "add-right-chicane",
                _("Add a chicane to the driver's &right"),
                _("Chicane right"),
                "Shift+J",
                straight,
                partial(reshaping.add_chicane, left=False),
            ),
            change(
                "take-bend-out",
                _("Take this &bend out"),
                _("Take this bend out"),
                "Shift+T",
                reshaping.is_on_bend,
                reshaping.take_bend_out,
            ),
            change(
                "take-chicane-out",
                _("Take this chica&ne out"),
                _("Take this chicane out"),
                "Shift+N",
                reshaping.is_on_chicane,
                reshaping.take_chicane_out,
            ),
            Command(
                "drag-road",
                _("&Drag the road with the arrow keys"),
                drag_with_keys,
                ("Shift+K",),
                lambda: _free_on_lap(document),
            ),
            None,
            Command(
                "lock",
                _("Loc&k"),
                lambda: set_locks(_("Lock"), document.selected_segments, locked=True),
                ("Shift+L",),
                can_lock,
                tip=_("Keep the selected segments where they are while you reshape the rest."),
            ),
            Command(
                "unlock",
                _("&Unlock"),
                lambda: set_locks(_("Unlock"), document.selected_segments, locked=False),
                ("Ctrl+Shift+L",),
                lambda: document.selected_segments & document.track.locked,
                tip=_("Let reshaping move the selected segments again."),
            ),
            Command(
                "unlock-all",
                _("Unl&ock all"),
                lambda: set_locks(_("Unlock"), document.track.locked, locked=False),
                enabled=lambda: document.track.locked,
            ),
        ],
    )


def _free_on_lap(document: TrackDocument) -> set[int]:
    """Return the selected segments that lie on a closed lap and are not locked."""
    lap, free = document.analysis.lap, document.selected_segments - document.track.locked
    return {leg.segment for leg in lap.legs} & free if free and lap.closed else set()


def _chosen_segment(document: TrackDocument) -> int | None:
    if len(document.selected_segments) != 1:
        return None
    return min(_free_on_lap(document), default=None)


def _changed(track: Track, segment: int, change: _Change, progress: Progress) -> EditorState:
    """Keep the segment selected or, if it goes, a neighbour like it, so that one can go on."""
    changed, legs = change(track, segment, progress), analyse(track).lap.legs
    at = [leg.segment for leg in legs].index(segment)
    for leg in legs[at], legs[at - 1], legs[(at + 1) % len(legs)]:
        if leg.segment in changed.by_id and track.way(leg).turn == track.way(legs[at]).turn:
            return EditorState(changed, SegmentSelection(frozenset([leg.segment])))
    return EditorState(changed, NO_SELECTION)
