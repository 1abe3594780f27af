"""The choice of the box and the table that a circuit must fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QToolButton, QWidget

from trackforge.base.i18n import _
from trackforge.base.units import Size, format_exact_size, parse_size
from trackforge.track.faces import SegmentSet, standard_set
from trackforge.track.model import MAX_BOXES, Track
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.segment_sets.dialog import ask_for_set
from trackforge.ui.editor.segment_sets.store import (
    choose_described_set,
    choose_set,
    is_laid_from,
    own_sets,
)
from trackforge.ui.widgets.basic import named, spin_box
from trackforge.ui.widgets.commands import Menu
from trackforge.ui.widgets.theme import set_icon

_USUAL_TABLES_MM = (1200, 800), (1400, 800), (1600, 900), (1800, 900), (2000, 1000), (2740, 1525)
"""These are the usual dining tables, and one for table tennis."""


class ConstraintRows:
    """Two rows of a form, which set the box and the table of the document's track."""

    def __init__(self, owner: QWidget, form: QFormLayout, document: TrackDocument) -> None:
        self._owner, self._document = owner, document
        self._shown: object = None
        self._sets: list[SegmentSet] = []
        """Those that the list offers, between its first entry and its last."""
        self._box = named("box", QComboBox())
        self._box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._box.setAccessibleName(_("Box"))
        self._box.setToolTip(_("Count the segments against those that you own."))
        self._box.activated.connect(lambda: self._choose(self._box.currentIndex()))
        self._boxes = named("boxes", spin_box(1, MAX_BOXES))
        self._boxes.setPrefix("× ")
        self._boxes.setToolTip(_("How many of these boxes you have."))
        self._boxes.setAccessibleName(_("Number of boxes"))
        self._boxes.valueChanged.connect(
            lambda boxes: self._edit(_("Box"), lambda track: replace(track, boxes=boxes))
        )
        self._table = named("table", QLineEdit(placeholderText=_("Any, or 120 × 80 cm")))
        self._table.setToolTip(_("The size of the table that the board must fit on."))
        self._table.editingFinished.connect(self._set_table)
        row = QHBoxLayout()
        row.addWidget(self._box, 1)
        row.addWidget(self._boxes)
        form.addRow(_("Box"), row)
        table_row = QHBoxLayout()
        table_row.setSpacing(0)
        table_row.addWidget(self._table, 1)
        table_row.addWidget(self._usual_tables_button())
        self._table.setAccessibleName(_("Table"))
        form.addRow(_("Table"), table_row)
        document.changed.connect(self._refresh)
        self._refresh()

    def _usual_tables_button(self) -> QToolButton:
        button = named("usual-tables", QToolButton())
        button.setToolTip(_("Choose a usual table."))
        button.setAccessibleName(button.toolTip())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard types a size instead
        set_icon(button, "choose")
        menu = Menu(button)
        for size in None, *_USUAL_TABLES_MM:
            action = menu.addAction(format_exact_size(*size) if size else _("Any table"))
            action.triggered.connect(partial(self._choose_table, size))
        button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        return button

    def _choose_table(self, size: Size | None) -> None:
        self._edit(_("Table"), lambda track: replace(track, table_mm=size))

    def _refresh(self) -> None:
        track = self._document.track
        constraints = track.segment_set, track.boxes, track.table_mm
        if constraints == self._shown:
            return
        self._shown = constraints
        self._list_sets(track)
        self._boxes.setEnabled(bool(track.boxes))
        with QSignalBlocker(self._boxes):
            self._boxes.setValue(track.boxes)
        self._table.setText(format_exact_size(*track.table_mm) if track.table_mm else "")

    def _list_sets(self, track: Track) -> None:
        kept = own_sets()
        names = [_("Formule box"), *(path.stem for path in kept)]
        self._sets = [standard_set(), *kept.values()]
        if not any(is_laid_from(track, listed) for listed in self._sets):
            name = track.segment_set.name or _("My own set")
            names.append(_("{name} (this track's)").format(name=name) if name in names else name)
            self._sets.append(track.segment_set)
        row = next(row for row, listed in enumerate(self._sets, 1) if is_laid_from(track, listed))
        self._box.clear()
        self._box.addItems([_("Unlimited"), *names, _("Describe my own set…")])
        self._box.setCurrentIndex(row if track.boxes else 0)

    def _edit(self, title: str, change: Callable[[Track], Track]) -> None:
        self._shown = None  # so that a refused choice is put back
        self._document.edit(title, lambda: change(self._document.track))
        self._refresh()

    def _choose(self, row: int) -> None:
        if row == 0:
            self._edit(_("Box"), lambda track: replace(track, boxes=0))
        elif row <= len(self._sets):
            self._edit(_("Box"), partial(choose_set, self._sets[row - 1]))
        elif described := ask_for_set(self._owner, self._document.track):
            self._edit(_("Box"), partial(choose_described_set, described))
        else:
            self._shown = None
            self._refresh()

    def _set_table(self) -> None:
        if self._table.isModified():
            self._table.setModified(False)
            text = self._table.text().strip()
            self._edit(
                _("Table"), lambda t: replace(t, table_mm=parse_size(text) if text else None)
            )
