"""The editor's commands, in their menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import _
from trackforge.track.code import code_of
from trackforge.track.edits import moving, routing, splicing
from trackforge.track.model import Track
from trackforge.ui.commands import Command, Commands, Key
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import Document
from trackforge.ui.editor.pieces import offers
from trackforge.ui.editor.tools.base import Tool
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.editor.ways_dialog import show_ways_round


class PieceMenus:
    """Add, insert and replace, with an entry for each segment of the track's set."""

    def __init__(self, commands: Commands, document: Document) -> None:
        self._commands, self._document = commands, document
        self.add = commands.menu(_("&Add a segment"), [])
        self.insert = commands.menu(_("&Insert after it"), [])
        self.replace = commands.menu(_("Re&place with"), [])

    def offer(self, track: Track) -> None:
        document = self._document
        for menu in self.add, self.insert, self.replace:
            self._commands.clear(menu)
        for offer in offers(track.segment_set):
            keys = offer.keys
            shifted = tuple(f"Shift+{key}" for key in keys[:1])
            for menu, name, operation, shortcuts, enabled in (
                (self.add, "add", operations.add, keys, lambda: True),
                (
                    self.insert,
                    "insert",
                    operations.insert,
                    (),
                    lambda: len(document.selection) == 1,
                ),
                (
                    self.replace,
                    "replace",
                    operations.replace_with,
                    shifted,
                    lambda: document.selection,
                ),
            ):
                run = partial(operation, document, offer)
                menu.addAction(
                    self._commands.add(
                        Command(f"{name}-{offer.token}", offer.name, run, shortcuts, enabled)
                    )
                )


def edit_menu(commands: Commands, document: Document, pieces: PieceMenus) -> QMenu:
    def selected() -> bool:
        return bool(document.selection)

    def two_roads() -> bool:
        return [len(document.track.by_id[at].roads) for at in document.selection] == [2]

    def anything() -> bool:
        return bool(document.track.segments)

    def on_selection(
        label: str, change: Callable[[Track, frozenset[int]], Track]
    ) -> Callable[[], None]:
        return partial(operations.on_selection, document, label, change)

    return commands.menu(
        _("&Edit"),
        [
            Command(
                "undo",
                _("&Undo"),
                document.undo,
                (Key.Undo,),
                lambda: document.undo_label,
                icon="undo",
            ),
            Command(
                "redo",
                _("&Redo"),
                document.redo,
                (Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
                lambda: document.redo_label,
                icon="redo",
            ),
            None,
            Command("cut", _("Cu&t"), partial(operations.cut, document), ("Ctrl+X",), selected),
            Command("copy", _("&Copy"), partial(operations.copy, document), (Key.Copy,), anything),
            Command("paste", _("Paste"), partial(operations.paste, document), (Key.Paste,)),
            Command(
                "select-all",
                _("Select a&ll"),
                lambda: document.select(document.track.by_id),
                (Key.SelectAll,),
                anything,
            ),
            None,
            pieces.add,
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
                lambda: document.survey.network.open_ends,
            ),
            None,
            pieces.replace,
            pieces.insert,
            Command(
                "rotate",
                _("R&otate"),
                on_selection(_("Rotate"), partial(moving.rotate, sense=-1)),
                ("Ctrl+R",),
                selected,
                icon="rotate",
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
            ),
            Command(
                "delete",
                _("&Delete"),
                partial(operations.delete, document),
                ("Del",),
                lambda: selected() or document.state.corner is not None,
                icon="delete",
            ),
            Command(
                "delete-and-close",
                _("Delete and close the &gap"),
                on_selection(_("Delete"), splicing.delete_and_close),
                ("Shift+Del",),
                selected,
            ),
            Command(
                "remove-branch",
                _("Remove the other road"),
                partial(operations.remove_branch, document),
                enabled=two_roads,
                visible=two_roads,
            ),
        ],
    )


def track_menu(commands: Commands, document: Document, toolbox: Toolbox, page: QWidget) -> QMenu:
    def marks() -> bool:
        return document.track.game.has_marks

    def routes() -> bool:
        return routing.has_choices(document.track)

    def tool(
        name: str, text: str, key: str, chosen: Tool, shown: Callable[[], bool] = marks
    ) -> Command:
        use = partial(toolbox.use, chosen)
        return Command(
            f"{name}-tool", text, use, (key,), shown, shown, lambda: toolbox.tool is chosen, name
        )

    def whole(label: str, change: Callable[[Track], Track]) -> Callable[[], None]:
        return lambda: document.edit(label, lambda: change(document.track))

    def copy_code() -> None:
        QGuiApplication.clipboard().setText(code_of(document.survey.lap))

    return commands.menu(
        _("&Track"),
        [
            tool("select", _("&Select"), "V", toolbox.select, lambda: marks() or routes()),
            tool("route", _("Ro&ute"), "O", toolbox.route, routes),
            tool("corner", _("&Corner"), "M", toolbox.corner),
            tool("start-line", _("Start &line"), "T", toolbox.start_line),
            tool("paint", _("&Paint"), "P", toolbox.paint_lanes),
            Command(
                "mark-bends",
                _("Mark all &bends"),
                partial(operations.mark_all_bends, document),
                ("Shift+M",),
                marks,
                marks,
                icon="bends",
            ),
            None,
            Command(
                "reverse",
                _("&Reverse the direction"),
                whole(_("Reverse the direction"), moving.reverse),
                enabled=lambda: document.track.starts,
            ),
            Command("mirror", _("&Mirror"), whole(_("Mirror"), moving.mirror_board)),
            None,
            Command(
                "ways-round",
                _("Every &way round…"),
                partial(show_ways_round, page, document),
                enabled=routes,
                visible=routes,
            ),
            Command(
                "race-sheet",
                _("Race s&heet…"),
                partial(_export_race_sheet, page, document),
                enabled=marks,
                visible=marks,
            ),
            Command("house-rules", _("House rul&es…"), partial(_edit_house_rules, page, document)),
            None,
            Command("copy-code", _("Copy the c&ode"), copy_code, ("Ctrl+Shift+C",)),
        ],
    )


def _edit_house_rules(parent: QWidget, document: Document) -> None:
    from trackforge.ui.house_rules import ask_for_house_rules

    if rules := ask_for_house_rules(parent, document.track.house_rules):
        document.edit(_("House rules"), lambda: replace(document.track, house_rules=rules))


def _export_race_sheet(parent: QWidget, document: Document) -> None:
    from trackforge.ui.race_sheet import ask_to_export_sheet

    ask_to_export_sheet(parent, document.track)
