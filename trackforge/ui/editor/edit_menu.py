"""The editor's Edit menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from trackforge.base.i18n import _
from trackforge.track.edits import moving, splicing
from trackforge.track.model import Track
from trackforge.ui.editor import operations
from trackforge.ui.editor.camera import CameraController
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.palette_items import palette_items
from trackforge.ui.editor.undo_commands import redo_command, undo_command
from trackforge.ui.widgets.commands import Command, Commands, Key

SELECTION_STEPS = "select-next", "select-previous", "select-also-next", "select-also-previous"


class SegmentMenus:
    """The Add, Insert and Replace menus, with an entry for each segment of the track's set."""

    def __init__(self, commands: Commands, document: TrackDocument) -> None:
        self._commands, self._document = commands, document
        self.add = commands.menu(_("&Add a segment"), [])
        self.insert = commands.menu(_("&Insert after it"), [])
        self.replace = commands.menu(_("R&eplace with"), [])

    def list_segments(self, track: Track) -> None:
        document = self._document
        for menu in self.add, self.insert, self.replace:
            self._commands.clear(menu)
        for item in palette_items(track.segment_set):
            keys = item.keys
            shifted = tuple(f"Shift+{key}" for key in keys[:1])
            for menu, name, operation, shortcuts, enabled in (
                (self.add, "add", operations.add, keys, lambda: True),
                (
                    self.insert,
                    "insert",
                    operations.insert,
                    (),
                    lambda: len(document.selected_segments) == 1,
                ),
                (
                    self.replace,
                    "replace",
                    operations.replace_with,
                    shifted,
                    lambda: document.selected_segments,
                ),
            ):
                run = partial(operation, document, item)
                menu.addAction(
                    self._commands.add(
                        Command(f"{name}-{item.token}", item.name, run, shortcuts, enabled)
                    )
                )

    def actions_with_keys(self) -> list[QAction]:
        return self.add.actions() + self.replace.actions()


def _select_menu(commands: Commands, document: TrackDocument, camera: CameraController) -> QMenu:
    def step(name: str, text: str, keys: tuple[str, ...], sense: int, keep: bool) -> Command:
        def run() -> None:
            camera.reveal(operations.select_next(document, sense, keep=keep))

        return Command(name, text, run, keys, lambda: document.track.segments)

    return commands.menu(
        _("&Step the selection"),
        [
            step("select-next", _("The &next segment"), ("PgDown", "."), 1, False),
            step("select-previous", _("The &previous segment"), ("PgUp", ","), -1, False),
            step("select-also-next", _("The next one &too"), ("Shift+PgDown",), 1, True),
            step("select-also-previous", _("The previous one t&oo"), ("Shift+PgUp",), -1, True),
        ],
    )


def edit_menu(
    commands: Commands,
    document: TrackDocument,
    segment_menus: SegmentMenus,
    camera: CameraController,
) -> QMenu:
    def selected() -> bool:
        return bool(document.selected_segments)

    def two_roads() -> bool:
        return [len(document.track.by_id[at].roads) for at in document.selected_segments] == [2]

    def anything() -> bool:
        return bool(document.track.segments)

    def on_selection(
        label: str, change: Callable[[Track, frozenset[int]], Track]
    ) -> Callable[[], None]:
        return partial(operations.on_selection, document, label, change)

    return commands.menu(
        _("&Edit"),
        [
            undo_command(document),
            redo_command(document),
            None,
            # The standard keys for Cut include Shift+Del, which closes the gap here.
            Command("cut", _("Cu&t"), partial(operations.cut, document), ("Ctrl+X",), selected),
            Command("copy", _("&Copy"), partial(operations.copy, document), (Key.Copy,), anything),
            Command("paste", _("&Paste"), partial(operations.paste, document), (Key.Paste,)),
            Command(
                "select-all",
                _("Select a&ll"),
                lambda: document.select_segments(document.track.by_id),
                (Key.SelectAll,),
                anything,
            ),
            _select_menu(commands, document, camera),
            None,
            segment_menus.add,
            Command(
                "take-back",
                _("Take the last one &back"),
                partial(operations.take_back, document),
                ("Backspace",),
                anything,
            ),
            Command(
                "next-end",
                _("Go to the &next open end"),
                partial(operations.next_end, document),
                ("N",),
                lambda: document.analysis.network.open_ends,
            ),
            None,
            segment_menus.replace,
            segment_menus.insert,
            Command(
                "rotate",
                _("R&otate"),
                on_selection(_("Rotate"), partial(moving.rotate, sense=-1)),
                ("Ctrl+R",),
                selected,
                icon="rotate",
                tip=_("Turn the selected segments clockwise."),
            ),
            Command(
                "rotate-back",
                _("Rotate anticlock&wise"),
                on_selection(_("Rotate"), partial(moving.rotate, sense=1)),
                ("Ctrl+Shift+R",),
                selected,
            ),
            Command(
                "flip",
                _("&Flip"),
                on_selection(_("Flip"), splicing.flip),
                ("F",),
                selected,
                icon="flip",
                tip=_("Make the selected segments bend the other way."),
            ),
            Command(
                "delete",
                _("&Delete"),
                partial(operations.delete, document),
                ("Del", "Ctrl+Backspace"),
                lambda: document.selection,
                icon="delete",
                tip=_("Remove the selected segments, or the selected corner."),
            ),
            Command(
                "delete-and-close",
                _("Delete and close the &gap"),
                on_selection(_("Delete"), splicing.delete_and_close),
                ("Shift+Del", "Ctrl+Shift+Backspace"),
                selected,
            ),
            Command(
                "remove-branch",
                _("Re&move the other road"),
                partial(operations.remove_branch, document),
                enabled=two_roads,
                visible=two_roads,
            ),
        ],
    )
