"""The View menu of any page with a board."""

from functools import partial

from PySide6.QtWidgets import QMenu

from trackforge.base.i18n import _
from trackforge.ui.board.view import BoardView
from trackforge.ui.settings import remember_scenery, shows_scenery
from trackforge.ui.widgets.commands import Command, Commands, Key


def view_menu(commands: Commands, view: BoardView) -> QMenu:
    def toggle_scenery() -> None:
        remember_scenery(not shows_scenery())
        for each in view.window().findChildren(BoardView):
            each.ground.follow_setting()

    menu = commands.menu(
        _("&View"),
        [
            Command(
                "zoom-in", _("Zoom &in"), partial(view.zoom_by, 1.25), (Key.ZoomIn, "Ctrl+=", "+")
            ),
            Command("zoom-out", _("Zoom &out"), partial(view.zoom_by, 0.8), (Key.ZoomOut, "-")),
            Command(
                "fit",
                _("&Fit"),
                view.fit,
                ("Home", "Ctrl+0"),
                icon="fit",
                tip=_("Show the whole board."),
            ),
            None,
            Command("show-scenery", _("Show sce&nery"), toggle_scenery, checked=shows_scenery),
        ],
    )
    menu.aboutToShow.connect(commands.refresh)  # another page may have changed the switch
    return menu
