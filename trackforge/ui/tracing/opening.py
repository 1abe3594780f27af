"""The opening of a line or a picture to trace from."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.base.limits import excerpt
from trackforge.base.progress import Progress
from trackforge.drawing.shapes import Drawing, Figure, Layer, Placed, Polygon, Rect
from trackforge.files.outlines.choice import CircuitOutline
from trackforge.files.outlines.reading import read_outlines
from trackforge.files.pictures import read_picture
from trackforge.track.edits.underlay import set_outline, set_picture
from trackforge.track.games import analyse
from trackforge.track.model import Track
from trackforge.track.underlay import MapPicture
from trackforge.ui.board.backdrop import INK, underlay_bounds
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.tasks import run_with_progress
from trackforge.ui.tracing.outlines import fitted_into, outline_points
from trackforge.ui.tracing.thumbnails import ThumbnailList
from trackforge.ui.widgets.basic import fit_screen, label

T = TypeVar("T")

BLANK_AREA = Rect(-1200, -900, 1200, 900)
"""The part of the table that is used while nothing lies on it."""
_THUMBNAIL = QSize(176, 130)


class UnderlayEdit(NamedTuple):
    """An edit that lays what a file holds under a track, with the name of its undo step."""

    label: str
    change: Callable[[Track], Track]

    def make(self, document: TrackDocument) -> None:
        document.edit(self.label, lambda: self.change(document.track))


class LineChoiceDialog(QDialog):
    """A dialog that asks, with a picture of each, which of a file's lines is the circuit."""

    manual_page = "tracing.md"

    def __init__(self, parent: QWidget, path: Path, lines: Sequence[CircuitOutline]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose a line"))
        self.list = ThumbnailList(_("Lines"), _THUMBNAIL)
        for line in lines:
            points = tuple(outline_points(fitted_into(line.points, BLANK_AREA)))
            figure = Figure((Polygon(points, None, stroke=INK, width=40),))
            self.list.add(Drawing("", (Layer("line", (Placed(figure),)),), (points,)), line.name)
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        use = buttons.addButton(_("Trace this line"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        question = _("{file} holds several lines. Which one is the circuit?")
        column = QVBoxLayout(self)
        column.addWidget(label(question.format(file=path.name), wrap=True))
        column.addWidget(self.list)
        column.addWidget(buttons)
        use.setDefault(True)
        fit_screen(self, 640, 420)


def open_line(parent: QWidget, path: Path) -> UnderlayEdit | None:
    """Read a line, and ask which if need be. Return None if the user cancels or saw an error."""
    found = _read(parent, read_outlines, path)
    if found is None:
        return None
    row = 0
    if not found.clear:
        dialog = LineChoiceDialog(parent, path, found.lines)
        is_chosen, row = dialog.exec(), dialog.list.currentRow()
        dialog.deleteLater()
        if not is_chosen:
            return None
    line = found.lines[row]
    is_unnamed = line.name == _("Line {number}").format(number=row + 1)
    name = excerpt(path.stem.encode(errors="replace").decode(), 60) if is_unnamed else line.name

    def lay(track: Track) -> Track:
        return set_outline(track, outline_points(fitted_into(line.points, _used_area(track))), name)

    return UnderlayEdit(_("Open a line"), lay)


def open_picture(parent: QWidget, path: Path) -> UnderlayEdit | None:
    """Read a picture. Return None if the user cancels or saw an error."""
    jpeg = _read(parent, read_picture, path)
    if jpeg is None:
        return None

    def lay(track: Track) -> Track:
        area = _used_area(track)
        width = 1.3 * max(area.width, area.height)
        return set_picture(track, MapPicture(jpeg=jpeg, centre=area.centre, width=width))

    return UnderlayEdit(_("Lay a picture"), lay)


def _read(parent: QWidget, reader: Callable[[Path], T], path: Path) -> T | None:
    def work(progress: Progress) -> T:
        content = reader(path)
        progress(1, 1)  # readers report nothing, so only now can a cancellation take effect
        return content

    return run_with_progress(parent, _("Reading the file…"), work)


def _used_area(track: Track) -> Rect:
    """Return the place of the board, or else of what lies under it."""
    if len(track.segments) > 1:
        return Rect(*analyse(track).bounds)
    return underlay_bounds(track.underlay).grown(1) if track.underlay else BLANK_AREA
