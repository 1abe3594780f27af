"""The editor's Track menu: the tools, and what concerns the whole track."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from trackforge.base.i18n import N_, _
from trackforge.track.code import code_of
from trackforge.track.code.omissions import omissions_notice
from trackforge.track.edits import moving, routing
from trackforge.track.model import Track
from trackforge.ui.editor import operations
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.tools.base import Tool
from trackforge.ui.editor.tools.toolbox import Toolbox
from trackforge.ui.editor.ways_dialog import show_ways_round
from trackforge.ui.saving.sharing import offer_track_file
from trackforge.ui.widgets.commands import Command, Commands

_TIPS = {
    "select": N_("Choose segments and corners, to move or change them."),
    "route": N_("Choose which way the race goes at each fork."),
    "corner": N_("Mark the fields in which every car must stop."),
    "start-line": N_("Move the start line. Legal places show in green."),
    "paint": N_("Change the colours of lanes, which set the number of dice."),
}


def track_menu(
    commands: Commands, document: TrackDocument, toolbox: Toolbox, page: QWidget
) -> QMenu:
    def marks() -> bool:
        return document.track.game.has_marks

    def routes() -> bool:
        return routing.has_choices(document.track)

    def tool(name: str, text: str, key: str, chosen: Tool) -> Command:
        def shown() -> bool:
            """Select is no choice where it is the only tool."""
            return chosen.applies() and (marks() or routes())

        use, tip = partial(toolbox.use, chosen), _(_TIPS[name])
        command = Command(f"{name}-tool", text, use, (key,), shown, shown, icon=name, tip=tip)
        return replace(command, checked=lambda: toolbox.tool is chosen)

    def whole(label: str, change: Callable[[Track], Track]) -> Callable[[], None]:
        return lambda: document.edit(label, lambda: change(document.track))

    return commands.menu(
        _("&Track"),
        [
            tool("select", _("&Select"), "V", toolbox.select),
            tool("route", _("Ro&ute"), "O", toolbox.route),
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
                tip=_("Make a corner of every bend that is not one yet."),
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
            Command(
                "copy-code",
                _("Copy the c&ode"),
                partial(_copy_code, page, document),
                ("Ctrl+Shift+C",),
                tip=_("A line of text that others can paste to get this circuit."),
            ),
        ],
    )


def _copy_code(parent: QWidget, document: TrackDocument) -> None:
    QGuiApplication.clipboard().setText(code_of(document.analysis.lap))
    done = _("The code is copied.")
    if notice := omissions_notice(document.analysis):
        offer_track_file(parent, document.track, f"{done}\n\n{notice}")
    else:
        document.advised.emit(done)


def _edit_house_rules(parent: QWidget, document: TrackDocument) -> None:
    from trackforge.ui.house_rules.dialog import ask_for_house_rules

    form = import_module(f"trackforge.ui.{document.track.game}.house_rules").HOUSE_RULES_FORM
    if rules := ask_for_house_rules(parent, document.track.house_rules, form):
        document.edit(_("House rules"), lambda: replace(document.track, house_rules=rules))


def _export_race_sheet(parent: QWidget, document: TrackDocument) -> None:
    from trackforge.ui.printing.race_exports import ask_to_export_sheet

    ask_to_export_sheet(parent, document.track)
