"""The editor's Track menu: the tools, and what concerns the whole track."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.edits import moving, routing
from trackforge.track.model import Track
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.game import GameEditor
from trackforge.ui.editor.tools.base import Tool
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.editor.ways_dialog import show_ways_round
from trackforge.ui.saving.sharing import offer_track_file
from trackforge.ui.widgets.commands import Command, Commands


def track_menu(
    commands: Commands,
    document: TrackDocument,
    toolbox: Toolbox,
    games: Mapping[Game, GameEditor],
    page: QWidget,
) -> QMenu:
    def game() -> GameEditor:
        return games[document.track.game]

    def has_race_sheet() -> bool:
        return game().has_race_sheet

    def routes() -> bool:
        return routing.has_choices(document.track)

    def whole(label: str, change: Callable[[Track], Track]) -> Callable[[], None]:
        return lambda: document.edit(label, lambda: change(document.track))

    tools = toolbox.tools.values()
    return commands.menu(
        _("&Track"),
        [
            *(_tool_command(toolbox, tool) for tool in tools),
            *(_with_tool(toolbox, tool, each) for tool in tools for each in tool.commands()),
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
                enabled=has_race_sheet,
                visible=has_race_sheet,
            ),
            Command(
                "house-rules", _("House rul&es…"), lambda: _edit_house_rules(page, document, game())
            ),
            None,
            Command(
                "copy-code",
                _("Copy the c&ode"),
                partial(_copy_code, page, document),
                ("Ctrl+Shift+C",),
                tip=_("A line of text that others can paste to get this circuit."),
            ),
        ],
    )


def _tool_command(toolbox: Toolbox, tool: Tool) -> Command:
    def is_shown() -> bool:
        """Select is no choice where it is the only tool."""
        return toolbox.is_available(tool) and len(toolbox.available_tools()) > 1

    return Command(
        f"{tool.name}-tool",
        _(tool.text),
        partial(toolbox.use, tool),
        (tool.key,),
        enabled=is_shown,
        visible=is_shown,
        checked=lambda: toolbox.tool is tool,
        icon=tool.name,
        tip=_(tool.tip),
    )


def _with_tool(toolbox: Toolbox, tool: Tool, command: Command) -> Command:
    """Limit a command to the times when its tool is available."""
    return replace(
        command,
        enabled=lambda: toolbox.is_available(tool) and command.enabled(),
        visible=lambda: toolbox.is_available(tool) and command.visible(),
    )


def _copy_code(parent: QWidget, document: TrackDocument) -> None:
    QGuiApplication.clipboard().setText(code_of(document.analysis.lap))
    done = _("The code is copied.")
    if notice := omissions_notice(document.analysis):
        offer_track_file(parent, document.track, f"{done}\n\n{notice}")
    else:
        document.advise(done)


def _edit_house_rules(parent: QWidget, document: TrackDocument, game: GameEditor) -> None:
    from trackforge.ui.house_rules.dialog import ask_for_house_rules

    if rules := ask_for_house_rules(parent, document.track.house_rules, game.house_rules_form):
        document.edit(_("House rules"), lambda: replace(document.track, house_rules=rules))


def _export_race_sheet(parent: QWidget, document: TrackDocument) -> None:
    from trackforge.ui.printing.race_exports import ask_to_export_sheet

    ask_to_export_sheet(parent, document.track)
