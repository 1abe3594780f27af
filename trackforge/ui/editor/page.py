"""The editor's page: the palette, the board, the findings and the forms, wired to one document."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.drawing.extent import board_table, shown_roads
from trackforge.drawing.scenery.outline import Ground
from trackforge.drawing.shapes import Layer
from trackforge.geometry.point import XY
from trackforge.track import picking
from trackforge.track.analysis import TrackAnalysis
from trackforge.track.findings import Finding
from trackforge.track.model import Track
from trackforge.ui.board.backdrop import underlay_bounds
from trackforge.ui.board.ground import GroundRequest, ground_for
from trackforge.ui.board.menu import view_menu
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations
from trackforge.ui.editor.assistant.closing import ClosingBar
from trackforge.ui.editor.assistant.panel import AssistantPanel
from trackforge.ui.editor.camera import CameraController
from trackforge.ui.editor.decorating.controller import DecoratingController
from trackforge.ui.editor.decorating.tool import DecorateTool
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.edit_menu import SELECTION_STEPS, SegmentMenus, edit_menu
from trackforge.ui.editor.game import GameEditor
from trackforge.ui.editor.overlay import edges_layer, table_layers
from trackforge.ui.editor.palette_items import PaletteItem
from trackforge.ui.editor.panels.findings import FindingsPanel
from trackforge.ui.editor.panels.hint_bar import HintBar
from trackforge.ui.editor.panels.inspector import InspectorPanel
from trackforge.ui.editor.panels.palette import PalettePanel
from trackforge.ui.editor.panels.routes import RoutesPanel
from trackforge.ui.editor.panels.status_bar import StatusBar
from trackforge.ui.editor.playtest.panel import PlaytestPanel
from trackforge.ui.editor.reshaping.buttons import SelectionPanel
from trackforge.ui.editor.reshaping.menu import RESHAPING_COMMANDS, reshape_menu
from trackforge.ui.editor.shortcuts import editor_shortcut_groups
from trackforge.ui.editor.tools.objects import SHARED_OBJECT_KINDS
from trackforge.ui.editor.tools.picture import PictureTool
from trackforge.ui.editor.tools.place import PlaceGesture
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.editor.track_menu import track_menu
from trackforge.ui.page import WindowPage
from trackforge.ui.widgets.basic import heading, label
from trackforge.ui.widgets.columns import SideColumn, column_toggle, restore_column
from trackforge.ui.widgets.commands import Command, Commands, Menu, ShortcutGroup
from trackforge.ui.widgets.toolbar import ShrinkingToolbar

_MIN_WIDTH_FOR_BOTH_COLUMNS = 1100


class EditorPage(WindowPage):
    """The window's page for editing a track. It builds the editor's parts and connects them."""

    def __init__(self, file_commands: Commands, games: Mapping[Game, GameEditor]) -> None:
        super().__init__()
        self.document = document = TrackDocument()
        self.view = BoardView()
        self._games = games
        self.view.input_handler = self.toolbox = Toolbox(
            document,
            self.view,
            (DecorateTool,),
            {game: editor.tools for game, editor in games.items()},
            {game: (*editor.object_kinds, *SHARED_OBJECT_KINDS) for game, editor in games.items()},
        )
        self.commands = commands = Commands(self)
        self._segment_menus = SegmentMenus(commands, document)
        self.closing_bar = ClosingBar(document, self.view, self.toolbox)
        self.assistant = AssistantPanel(commands, document, self.view, self.closing_bar)
        self.playtest = PlaytestPanel(
            commands, document, self.view, {game: editor.playtest for game, editor in games.items()}
        )
        self._camera = CameraController(document, self.view)
        self._listed_set: object = None
        self._menus = [
            edit_menu(commands, document, self._segment_menus, self._camera),
            track_menu(commands, document, self.toolbox, games, self),
            reshape_menu(commands, document, self.view, self.toolbox),
            self.assistant.menu,
            self.playtest.menu,
            view_menu(commands, self.view),
        ]
        commands.stand_in("fit", lambda: True, self._camera.fit_board, None)
        self.decorating = DecoratingController(commands, self.toolbox)
        self._menus[0].addMenu(self.decorating.menu)
        self.palette_ = PalettePanel()
        self._selection_panel = SelectionPanel(
            document, self.view, [commands[name] for name in RESHAPING_COMMANDS]
        )
        self.hints = HintBar(document, commands["close-circuit"])
        self.findings = FindingsPanel(document, {"open-end": commands["close-circuit"]})
        self.routes = RoutesPanel(document, self.view, commands, games)
        self.status = StatusBar(document, commands["copy-code"])
        self._inspector = InspectorPanel(
            document, self.toolbox, games, self.playtest, self.routes, self.findings
        )
        self._has_made_room = False
        self._drawn: TrackAnalysis | None = None
        self._followed: TrackAnalysis | None = None
        self._overlaid: list[Layer] = []
        commands.add(Command("escape", _("Cancel"), self._escape, ("Esc",)))
        accept = commands.add(
            Command("accept", _("Accept"), self.hints.apply_quick_fix, ("Return", "Enter"))
        )
        self._limit_to_board(accept)
        for name in *SELECTION_STEPS, *RESHAPING_COMMANDS, "drag-road":
            self._limit_to_board(commands[name])
        self._lay_out(file_commands)
        self._add_column_toggles()
        self._connect()
        self.setFocusProxy(self.view)

    def begin(self, track: Track, path: Path | None, fingerprint: str) -> None:
        self._drawn = self._followed = None
        self.playtest.forget()
        self.routes.forget(track)
        self.document.begin(track, path, fingerprint)
        self.toolbox.use(self.toolbox.select)
        self._camera.fit_track()

    def show_whole_track(self) -> None:
        self.toolbox.use(self.toolbox.select)
        if self.document.analysis.lap.closed:
            self.assistant.frame()
        else:
            self._camera.fit_track()

    def show_picture(self) -> None:
        """Show the whole picture, with the tool that moves and scales it."""
        self.toolbox.use(self.toolbox.tools[PictureTool.name])
        self.view.fit(underlay_bounds(self.document.track.underlay))

    def take_picture(self, path: Path, on_screen: QPoint) -> bool:
        """Use a dropped picture in the artwork. Return False if it is to be traced instead."""
        is_on_board = self.view.rect().contains(self.view.mapFromGlobal(on_screen))
        return self.decorating.take_picture(
            path, self._on_board(on_screen) if is_on_board else None
        )

    def _list_segments(self, track: Track) -> None:
        if self._listed_set != (track.game, track.segment_set):
            self._listed_set = track.game, track.segment_set
            self.palette_.list_segments(track)
            self._segment_menus.list_segments(track)
            for action in self._segment_menus.actions_with_keys():
                self._limit_to_board(action)
        self.palette_.show_stock(self.document)

    def cancel_gesture(self) -> None:
        self.toolbox.cancel()

    def close_track(self) -> None:
        self.routes.ranking.forget()
        self.playtest.forget()

    def shortcut_groups(self) -> list[ShortcutGroup]:
        return editor_shortcut_groups()

    def manual_page(self) -> str:
        usual = self.playtest.manual_page if self.playtest.is_open else "editor.md"
        return self.toolbox.tool.manual_page or usual

    def menus(self) -> list[QMenu]:
        return self._menus

    @property
    def work(self) -> TrackDocument:
        return self.document

    def notify(self, text: str) -> None:
        self.hints.notify(text)

    def _limit_to_board(self, action: QAction) -> None:
        """Letters, arrows and Enter have other work to do in the forms."""
        self.view.addAction(action)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _lay_out(self, file_commands: Commands) -> None:
        self._laying = QWidget()
        left = QVBoxLayout(self._laying)
        left.setContentsMargins(0, 0, 0, 0)
        left.addWidget(heading(_("Segments")))
        left.addWidget(self.palette_)
        left.addWidget(
            label(
                _("Click or drag one, or press its key. Backspace takes the last one back."),
                wrap=True,
            )
        )
        left.addWidget(self.assistant)
        pieces = QWidget()
        palettes = QVBoxLayout(pieces)
        palettes.setContentsMargins(6, 6, 2, 0)
        palettes.addWidget(self._laying)
        palettes.addWidget(self.decorating.palette)
        palettes.addStretch()

        middle = QVBoxLayout()
        middle.addWidget(self.hints)
        middle.addWidget(self.closing_bar)
        middle.addWidget(self.view, 1)
        middle.addWidget(self.playtest.maps)

        body = QHBoxLayout()
        self._left = SideColumn(pieces, 36)
        body.addWidget(self._left)
        body.addLayout(middle, 1)
        body.addWidget(self._inspector)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(self._toolbar(file_commands))
        page.addLayout(body, 1)
        page.addWidget(self.status)

    def _toolbar(self, file_commands: Commands) -> QToolBar:
        tools: list[str] = []
        for tool in self.toolbox.tools.values():
            tools += f"{tool.name}-tool", *(command.name for command in tool.commands())
        edits = "rotate", "flip", "delete", "fit"
        bar = ShrinkingToolbar([("undo", "redo", "delete", "save"), edits, tools])
        for names in ("undo", "redo"), tools, edits:
            bar.addActions([self.commands[name] for name in names])
            bar.addSeparator()
        bar.addActions([file_commands[name] for name in ("save", "print", "race")])
        bar.addAction(self.commands["playtest"])
        return bar

    def _add_column_toggles(self) -> None:
        view = self._menus[-1]
        view.addSeparator()
        for switch in (
            column_toggle("palette", _("&Segments and assistant"), "Ctrl+B", lambda: self._left),
            column_toggle(
                "forms", _("Fo&rms and findings"), "Ctrl+Shift+B", lambda: self._inspector
            ),
        ):
            view.addAction(self.commands.add(switch))
        self._recall_columns()

    def _recall_columns(self) -> None:
        restore_column("palette", self._left)
        restore_column("forms", self._inspector)

    def _connect(self) -> None:
        self.document.updated.connect(self._refresh)
        self.document.refused.connect(self._refresh)
        self.toolbox.changed.connect(self._refresh)
        self.closing_bar.changed.connect(self._refresh)
        self.closing_bar.accepted.connect(self._advise_after_closing)
        self.status.track_reshaped.connect(self._camera.fit_track)
        self.status.code_entered.connect(self.view.setFocus)
        self.findings.chosen.connect(self._go_to)
        self.routes.chosen.connect(self._go_to)
        self.playtest.changed.connect(self._refresh)
        self.playtest.notified.connect(self.hints.notify)
        self.view.menu_requested.connect(self._show_menu)
        self.palette_.chosen.connect(self._add)
        self.palette_.picked_up.connect(self._pick_up)
        for palette in self.palette_, self.decorating.palette:
            palette.dragged.connect(lambda at: self.toolbox.move(self._on_board(at)))
            palette.dropped.connect(lambda at: self.toolbox.release(self._on_board(at)))

    def _refresh(self) -> None:
        document, analysis = self.document, self.document.shown
        self._make_room_for_playtest()
        self.playtest.refresh()
        if analysis is not self._drawn or self.playtest.layers != self._overlaid:
            self._draw(analysis)
        self.view.set_underlay(analysis.track.underlay)
        if analysis is not self._drawn:
            self._drawn = analysis
            self.findings.refresh()
            self.status.refresh()
            self.routes.refresh()
        if not self.toolbox.has_gesture:  # in a drag, the board stays under the pointer
            before, self._followed = self._followed, analysis
            if before and before is not analysis:
                self._camera.follow(before, analysis)
        self._list_segments(document.track)
        self._laying.setVisible(not self.decorating.is_on)
        self.decorating.refresh()
        self._inspector.refresh()
        self.hints.refresh(self.toolbox.hint(), can_close_again=self.closing_bar.can_close_again())
        self.commands.refresh()
        self._selection_panel.refresh(is_busy=self.toolbox.has_gesture)
        for name, text, step in (
            ("undo", _("&Undo: {step}"), document.undo_label),
            ("redo", _("&Redo: {step}"), document.redo_label),
        ):
            self.commands.reword(name, text.format(step=step) if step else None)
        self.view.update()
        self.title_changed.emit()

    def _draw(self, analysis: TrackAnalysis) -> None:
        track, roads, self._overlaid = analysis.track, shown_roads(analysis), self.playtest.layers
        table = table_layers(board_table(analysis))
        layers = edges_layer(track), *table, *roads.layers, *self._overlaid
        self.view.set_drawing(replace(roads, layers=layers), track.scale)
        if analysis is not self._drawn:
            # A map that is still being followed would be hard to read over woods and houses.
            follows_map = track.underlay.picture and not (
                track.underlay.hidden or analysis.lap.closed
            )
            ground = Ground.TILES if follows_map else ground_for(analysis)
            self.view.ground.show(GroundRequest(analysis, roads, ground), afresh=not self._drawn)

    def _make_room_for_playtest(self) -> None:
        """Its column must show and, in a narrow window, the palette steps aside until it closes."""
        if self.playtest.is_open and not self._has_made_room:
            self._inspector.show()
            if self.width() < _MIN_WIDTH_FOR_BOTH_COLUMNS:
                self._left.hide()
        elif self._has_made_room and not self.playtest.is_open:
            self._recall_columns()
        self._has_made_room = self.playtest.is_open

    @property
    def _game(self) -> GameEditor:
        return self._games[self.document.track.game]

    def _advise_after_closing(self) -> None:
        if advice := self._game.closing_advice():
            self.notify(advice)

    def _go_to(self, finding: Finding) -> None:
        if self.document.is_previewing:  # it may name segments or a corner that the track lacks
            if finding.segments:
                self._camera.go_to(finding.segments)
            return
        self.view.setFocus()
        if finding.artwork is not None:
            self.decorating.go_to(finding.artwork)
            return
        if tool := self.toolbox.tool_for(finding):
            self.toolbox.use(tool)  # it shows the places where the finding can be mended
            self.view.fit()
            return
        self.document.select(self._game.finding_selection(finding))
        if finding.segments:
            self._camera.go_to(finding.segments)

    def _escape(self) -> None:
        """From a form it only comes back to the board, with the tool and the selection kept."""
        in_a_form = any(c.isAncestorOf(self.focusWidget()) for c in (self._left, self._inspector))
        self.view.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.playtest.drop_spotlight()
        if in_a_form:
            self._refresh()
        else:
            self.toolbox.escape()

    def _add(self, item: PaletteItem) -> None:
        self.view.setFocus()
        operations.add(self.document, item)

    def _pick_up(self, item: PaletteItem) -> None:
        self.view.setFocus()
        self.toolbox.begin(PlaceGesture(self.document, self.view, item))

    def _on_board(self, on_screen: QPoint) -> XY:
        return self.view.to_board(QPointF(self.view.mapFromGlobal(on_screen)))

    def _show_menu(self, position: QPoint) -> None:
        self.toolbox.cancel()
        menu, point = Menu(self), self.view.to_board(QPointF(position))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.decorating.is_on:
            menu.addActions(self.decorating.context_actions(point))
        else:
            self._fill_segment_menu(menu, point)
        menu.popup(self.view.mapToGlobal(position))

    def _fill_segment_menu(self, menu: QMenu, point: XY) -> None:
        under = picking.segment_at(self.document.analysis, point)
        if under and under.id not in self.document.selected_segments:
            self.document.select_segments([under.id])
        if under:
            actions = (self.commands[name] for name in RESHAPING_COMMANDS)
            menu.addActions([action for action in actions if action.isEnabled()])
            menu.addSeparator()
            menu.addMenu(self._segment_menus.replace)
            menu.addMenu(self._segment_menus.insert)
            names = "rotate rotate-back flip cut copy delete delete-and-close remove-branch"
        else:
            names = "paste select-all reverse mirror fit"
        menu.addActions([self.commands[name] for name in names.split()])
