"""The form for one face of an owner's set."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from trackforge.base.i18n import N_, _
from trackforge.base.speeds import MAX_SPEED, SPEED_STEP
from trackforge.geometry.outline import SegmentShape
from trackforge.track.faces import MAX_FIELDS, Face, PerLane, Role
from trackforge.ui.widgets.basic import named, spin_box


class _FaceKind(NamedTuple):
    """A shape with the kind of road on it, which is one choice in the form's list."""

    shape: SegmentShape = SegmentShape.SQUARE
    role: Role = Role.PLAIN
    bends: bool = False
    chicane: bool = False


_KINDS = {
    _FaceKind(): N_("Square with a straight"),
    _FaceKind(bends=True): N_("Square with a 90° bend"),
    _FaceKind(SegmentShape.TRIANGLE, bends=True): N_("Triangle with a 60° bend"),
    _FaceKind(SegmentShape.HALF_SQUARE, bends=True): N_("Half square with a 90° bend"),
    _FaceKind(bends=True, chicane=True): N_("Square with a chicane"),
    _FaceKind(role=Role.START): N_("Start"),
    _FaceKind(role=Role.OVER): N_("Bridge"),
    _FaceKind(role=Role.UNDER): N_("Underpass"),
    _FaceKind(role=Role.CROSSING): N_("Crossing"),
}


class FaceForm(QWidget):
    """A form for a face's shape, tokens, cells, safe speeds and fields."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        self._kind = named("face-kind", QComboBox())
        self._kind.addItems([_(words) for words in _KINDS.values()])
        self._kind.activated.connect(self._announce)
        self._token = named("face-token", QLineEdit(maxLength=16))
        self._right = named("face-right-token", QLineEdit(maxLength=16))
        self._token.setToolTip(_("Its name in a circuit code. A bend has one for each hand."))
        for field in self._token, self._right:
            field.textEdited.connect(self._announce)
        rows.addRow(_("Shape"), self._kind)
        rows.addRow(_("Token"), self._token)
        rows.addRow(_("Token to the right"), self._right)
        self._cells = self._numbers("cells", _("Cells, inner to outer"), 3, MAX_FIELDS)
        self._marked = self._numbers("marked", _("Marked cells"), 3, MAX_FIELDS)
        self._speeds = self._numbers("speeds", _("Safe speeds"), 3, MAX_SPEED, SPEED_STEP)
        self._fields = self._numbers("fields", _("GP fields"), 1, MAX_FIELDS)
        self._marked[0].setMinimum(0)
        self._marked[0].setSpecialValueText(_("None"))

    def present(self, face: Face) -> None:
        with QSignalBlocker(self):
            kind = _FaceKind(face.shape, face.role, not face.is_straight, face.chicane)
            self._kind.setCurrentIndex(list(_KINDS).index(kind))
            self._token.setText(face.token)
            self._right.setText(face.right_token or "")
            boxes = [*self._cells, *self._marked, *self._speeds, *self._fields]
            marks = (*(face.marked or (0, 1, 1)), *(face.safe_speeds or (80, 120, 160)))
            for box, value in zip(boxes, (*face.cells, *marks, face.fields), strict=True):
                box.setValue(value)
            self._announce()

    def face(self) -> Face:
        """Return the face that the form describes, or raise `InputError` if none is possible."""
        shape, role, bends, chicane = list(_KINDS)[self._kind.currentIndex()]
        marked = bends and self._marked[0].value()
        return Face(
            token=self._token.text().strip().upper(),
            right_token=self._right.text().strip().upper() if bends else None,
            role=role,
            shape=shape,
            chicane=chicane,
            fields=self._fields[0].value(),
            cells=_per_lane(self._cells),
            marked=_per_lane(self._marked) if marked else None,
            safe_speeds=_per_lane(self._speeds) if marked else None,
        )

    def _numbers(
        self, name: str, title: str, count: int, maximum: int, step: int = 1
    ) -> list[QSpinBox]:
        boxes = [named(f"face-{name}-{n + 1}", spin_box(step, maximum, step)) for n in range(count)]
        row = QHBoxLayout()
        for box in boxes:
            box.setAccessibleName(title)
            box.valueChanged.connect(self._announce)
            row.addWidget(box)
        self._rows.addRow(title, row)
        return boxes

    def _announce(self) -> None:
        bends = list(_KINDS)[self._kind.currentIndex()].bends
        if bends and not self._right.text() and self.sender() is self._kind:
            self._right.setText(self._token.text() + "R")
        for widget in self._right, self._marked[0]:
            widget.setEnabled(bends)
        for box in *self._marked[1:], *self._speeds:
            box.setEnabled(bends and self._marked[0].value() > 0)
        self.edited.emit()


def _per_lane(boxes: list[QSpinBox]) -> PerLane:
    inner, middle, outer = (box.value() for box in boxes)
    return inner, middle, outer
