"""The commands of the Decorate tool, and the ways by which objects arrive on the board."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from trackforge.base.errors import InputError
from trackforge.base.i18n import _
from trackforge.drawing.shapes import Rect
from trackforge.geometry.point import STEP_DEGREES, XY
from trackforge.track.artwork import Bitmap, Hoarding, Lettering, SceneryKind
from trackforge.ui.editor.decorating import clipboard, operations
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.decorating.gestures import PlacingGesture
from trackforge.ui.editor.decorating.palette import DecorationPalette
from trackforge.ui.editor.decorating.pictures import (
    PictureUse,
    ask_for_bitmap,
    ask_for_use,
    import_bitmap,
)
from trackforge.ui.editor.decorating.selection import ArtworkSelection, BoardObject, own_objects
from trackforge.ui.editor.decorating.tool import DecorateTool
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.widgets.commands import Command, Commands

_OBJECT_MENU = "cut copy duplicate delete rotate rotate-back to-front to-back"
_GROUND_MENU = "paste add-text add-picture select-all shuffle fit"


class DecoratingController(QObject):
    """The link between the Decorate tool, its palette, the clipboard and the editor's commands."""

    def __init__(self, commands: Commands, toolbox: Toolbox) -> None:
        super().__init__()
        tool = toolbox.tools[DecorateTool.name]
        assert isinstance(tool, DecorateTool)
        self._commands, self._toolbox, self._tool = commands, toolbox, tool
        self._document, self._view = tool.document, tool.view
        self.palette = DecorationPalette()
        self.palette.chosen.connect(self._add)
        self.palette.picked_up.connect(self._pick_up)
        self.palette.picture_requested.connect(self._ask_for_picture)
        self.menu = self._make_menu()
        self._stand_in_for_editing()
        self._document.changed.connect(self._drop_foreign_selection)

    @property
    def is_on(self) -> bool:
        return self._toolbox.tool is self._tool

    def refresh(self) -> None:
        self.menu.menuAction().setVisible(self.is_on)
        self.palette.setVisible(self.is_on)
        if self.is_on:
            self.palette.show_landscape(self._document.track.artwork.landscape)

    def context_actions(self, point: XY) -> list[QAction]:
        """Select what lies at a point, and return what can be done there."""
        under = self._tool.object_at(point)
        if under is not None and under not in operations.selected(self._document).objects:
            self._document.select(ArtworkSelection(frozenset([under])))
        names = _GROUND_MENU if under is None else _OBJECT_MENU
        return [self._commands[name] for name in names.split()]

    def go_to(self, which: BoardObject) -> None:
        self._turn_on()
        self._document.select(ArtworkSelection(frozenset([which])))
        self._reveal()

    def take_picture(self, path: Path, at: XY | None) -> bool:
        """Use a dropped picture. Return False if it is to be traced instead."""
        if not self._tool.applies():
            return False
        use = PictureUse.OBJECT if self.is_on else ask_for_use(self._view, path)
        if use is PictureUse.MAP:
            return False
        if use and (picture := import_bitmap(self._view, path, use)):
            self._turn_on()
            if use is PictureUse.BACKGROUND:
                operations.set_background(self._document, picture)
            elif use is PictureUse.HOARDING:
                operations.add_hoarding(self._document, Hoarding(logo=picture))
            else:
                self._add(picture, at)
        return True

    def _make_menu(self) -> QMenu:
        document = self._document

        def is_on() -> bool:
            return self.is_on

        def has_own() -> list[int]:
            return operations.selected(document).indices

        def add_text() -> None:
            self._add(Lettering(_("Your text")))

        restack = partial(operations.restack, document)
        duplicate = partial(operations.duplicate, document, self._view)
        front, back = partial(restack, to_front=True), partial(restack, to_front=False)
        shuffle = partial(operations.shuffle, document)
        return self._commands.menu(
            _("Decorations"),
            [
                Command("add-text", _("Add a &text"), add_text, (), is_on),
                Command("add-picture", _("Add a &picture…"), self._ask_for_picture, (), is_on),
                Command("shuffle", _("&Shuffle the scenery"), shuffle, (), is_on),
                None,
                Command("duplicate", _("&Duplicate"), duplicate, ("Ctrl+D",), self._can_copy),
                Command("to-front", _("Bring to the &front"), front, ("Ctrl+F",), has_own),
                Command("to-back", _("Send to the &back"), back, ("Ctrl+Shift+F",), has_own),
            ],
        )

    def _stand_in_for_editing(self) -> None:
        """While the tool is on, the Edit menu's commands are about objects and not segments."""
        document = self._document

        def is_selected() -> bool:
            return bool(operations.selected(document))

        for name, run, enabled in (
            ("cut", self._cut, self._can_copy),
            ("copy", self._copy, self._can_copy),
            ("select-all", self._select_all, lambda: True),
            ("select-next", partial(self._select_next, 1), lambda: True),
            ("select-previous", partial(self._select_next, -1), lambda: True),
            ("take-back", partial(operations.delete, document), is_selected),
            ("delete", partial(operations.delete, document), is_selected),
            ("rotate", partial(operations.turn, document, -STEP_DEGREES), is_selected),
            ("rotate-back", partial(operations.turn, document, STEP_DEGREES), is_selected),
        ):
            self._commands.stand_in(name, lambda: self.is_on, run, enabled)
        self._commands.stand_in("paste", self._pastes_artwork, self._paste, None)

    def _drop_foreign_selection(self) -> None:
        """Undo may bring back a selection that the current tool cannot work on."""
        selection = self._document.selection
        if selection and isinstance(selection, ArtworkSelection) != self.is_on:
            self._document.select()

    def _turn_on(self) -> None:
        if not self.is_on:
            self._toolbox.use(self._tool)

    def _middle(self) -> XY:
        return self._view.to_board(QRectF(self._view.rect()).center())

    def _add(self, subject: SceneryKind | Lettering | Bitmap, at: XY | None = None) -> None:
        decoration = operations.new_decoration(subject, self._document.track)
        self._view.setFocus()
        near = at or self._middle()
        operations.add_near(self._document, self._view, _("Add an object"), [decoration], near)
        self._tool.form.begin_typing()

    def _pick_up(self, subject: SceneryKind | Lettering) -> None:
        self._view.setFocus()
        self._document.select()
        decoration = operations.new_decoration(subject, self._document.track)
        placed = self._tool.form.begin_typing
        self._toolbox.begin(PlacingGesture(self._document, self._view, decoration, placed))

    def _ask_for_picture(self) -> None:
        if picture := ask_for_bitmap(self._view, PictureUse.OBJECT):
            self._add(picture)

    def _can_copy(self) -> bool:
        selection = operations.selected(self._document)
        return len(selection.objects) > len(selection.panels)

    def _copy(self) -> None:
        selection = operations.selected(self._document)
        clipboard.copy_decorations(selection.decorations(self._document.track))

    def _cut(self) -> None:
        self._copy()
        selection = operations.selected(self._document)
        self._document.edit(_("Cut"), lambda: selection.delete(self._document.track))

    def _pastes_artwork(self) -> bool:
        return self.is_on or (self._tool.applies() and clipboard.holds_artwork())

    def _paste(self) -> None:
        self._turn_on()
        pointer = self._view.mapFromGlobal(self._view.cursor().pos())
        is_inside = self._view.rect().contains(pointer)
        at = self._view.to_board(QPointF(pointer)) if is_inside else self._middle()
        try:
            decorations = clipboard.copied_decorations(self._document.track)
        except InputError as error:
            self._document.refuse(str(error))
            return
        if decorations:
            operations.add_near(self._document, self._view, _("Paste"), decorations, at)
        elif not (source := clipboard.copied_file() or clipboard.copied_picture()):
            self._document.refuse(_("The clipboard holds neither objects nor a picture."))
        elif picture := import_bitmap(self._view, source, PictureUse.OBJECT):
            self._add(picture, at)

    def _select_all(self) -> None:
        self._document.select(ArtworkSelection(frozenset(own_objects(self._document.analysis))))

    def _select_next(self, step: int) -> None:
        order = own_objects(self._document.analysis)[::step]
        selected = operations.selected(self._document).objects
        after = max((at + 1 for at, each in enumerate(order) if each in selected), default=0)
        self._document.select(ArtworkSelection(frozenset([*order[after:], *order][:1])))
        self._reveal()

    def _reveal(self) -> None:
        if selection := operations.selected(self._document):
            frame = SelectionFrame.round(selection, self._document.analysis)
            self._view.reveal(Rect.around(frame.corners(self._view.zoom)))
