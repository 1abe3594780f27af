"""The palette of things to put on the board."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.drawing.primitives import points_of, rounded_rect
from trackforge.drawing.scenery.kinds import KINDS, draw_object, footprint
from trackforge.drawing.scenery.objects import SceneryObject
from trackforge.drawing.scenery.palette import PALETTES
from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed, Polygon, Rect
from trackforge.track.artwork import Landscape, Lettering, SceneryKind
from trackforge.ui.board.painter import render_pixmap
from trackforge.ui.widgets.basic import heading, label, named
from trackforge.ui.widgets.drag_button import DragButton
from trackforge.ui.widgets.theme import set_icon

_PICTURE = QSize(46, 46)
_COLUMNS = 4


class DecorationPalette(QWidget):
    """Text, a picture and every kind of scenery, each added by a click or dragged to the board."""

    picture_requested = Signal()
    chosen = Signal(object)
    """This and `picked_up` carry the subject; the other two, the pointer's place on the screen."""
    picked_up = Signal(object)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.hide()
        self._landscape: Landscape | None = None
        self._buttons = {kind: self._button(kind, f"scenery-{kind}") for kind in KINDS}
        text = self._button(Lettering(_("Your text")), "add-text")
        picture = named("add-picture", QToolButton())
        picture.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        picture.setToolTip(_("A PNG, JPEG or SVG file. You can also drop or paste one."))
        picture.clicked.connect(self.picture_requested)
        own, grid = QHBoxLayout(), QGridLayout()
        for button, words, icon in (text, _("Text"), "text"), (picture, _("Picture…"), "picture"):
            button.setText(words)
            button.setAutoRaise(False)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIconSize(_PICTURE / 2)
            button.setSizePolicy(self.sizePolicy())
            set_icon(button, icon)
            own.addWidget(button, 1)
        grid.setSpacing(0)
        for index, (kind, button) in enumerate(self._buttons.items()):
            button.setIconSize(_PICTURE)
            button.setToolTip(_(KINDS[kind].name))
            button.setAccessibleName(button.toolTip())
            grid.addWidget(button, *divmod(index, _COLUMNS))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(heading(_("Add to the board")))
        column.addLayout(own)
        column.addWidget(label(_("Click one, or drag it to its place."), wrap=True))
        column.addLayout(grid)

    def show_landscape(self, landscape: Landscape) -> None:
        if landscape is not self._landscape:
            self._landscape = landscape
            for kind, button in self._buttons.items():
                drawing = _sample(kind, landscape)
                button.setIcon(render_pixmap(drawing, _PICTURE, self.devicePixelRatioF()))

    def _button(self, subject: SceneryKind | Lettering, name: str) -> QToolButton:
        button = named(name, DragButton(self, subject))
        button.chosen.connect(self.chosen)
        button.picked_up.connect(self.picked_up)
        button.dragged.connect(self.dragged)
        button.dropped.connect(self.dropped)
        return button


def _sample(kind: SceneryKind, landscape: Landscape) -> Drawing:
    """Draw an object on a square of ground."""
    thing = SceneryObject(kind, (0, 0), 0, KINDS[kind].size)
    box = Rect.around(points_of(footprint(thing, landscape)))
    side = 1.12 * max(box.width, box.height)
    square = rounded_rect(side, side, side / 9, box.centre)
    ground = Placed(Figure((Polygon(square, PALETTES[landscape].ground),)))
    return Drawing("", (Layer("sample", (ground, draw_object(thing, landscape))),), (square,))
