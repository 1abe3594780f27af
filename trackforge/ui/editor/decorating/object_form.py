"""The form for the selected objects of the artwork."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QPainter, QPixmap, QTextCursor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QLineEdit, QPlainTextEdit

from trackforge.base.i18n import _, ngettext
from trackforge.drawing.scenery.kinds import KINDS
from trackforge.track.artwork import Bitmap, BoardPanel, Decoration, Lettering, SceneryKind
from trackforge.track.checks.artwork import decoration_warning
from trackforge.track.edits.artwork import BoardMotion, with_artwork
from trackforge.ui.board.view import BoardView
from trackforge.ui.editor import operations as editor_operations
from trackforge.ui.editor.decorating import operations
from trackforge.ui.editor.decorating.frame import SelectionFrame
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm, show_number, show_text
from trackforge.ui.widgets.basic import named, push_button, spin_box

_MAX_SIZE = 99_999


class ObjectForm(EditorForm):
    """A form for the words, the size and the angle of one object, and the commands for several."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__(document)
        self._view = view
        self._title_name = self.text(
            "title-name", _("Name"), lambda text: replace(document.track, name=text)
        )
        self._designer = self.text(
            "title-designer",
            _("Designer"),
            lambda text: with_artwork(document.track, designer=text),
        )
        self._words = named("lettering", QPlainTextEdit(tabChangesFocus=True))
        self._words.setAccessibleName(_("Text"))
        self._words.setFixedHeight(4 * self.fontMetrics().height())
        self._words.textChanged.connect(self._retype)
        self._colour = push_button("lettering-colour", _("Colour…"), self._choose_colour)
        self._display = named("lettering-display", QCheckBox(_("Racing letters")))
        self._display.clicked.connect(
            lambda is_on: self._restyle(self._display.text(), display=is_on)
        )
        self._size = named("object-size", spin_box(1, _MAX_SIZE))
        self._size.valueChanged.connect(self._resize)
        self._angle = named("object-angle", spin_box(-180, 180, 5))
        self._angle.setSuffix("°")
        self._angle.setWrapping(True)
        self._angle.valueChanged.connect(self._turn)
        self._vary = push_button("vary", _("Another look"), self._next_variant)
        for widget in self._words, self._colour, self._display:
            self.rows.addRow(widget)
        self.rows.addRow(_("Size"), self._size)
        self.rows.addRow(_("Angle"), self._angle)
        self._warning = self.add_warning("coarse")
        self.rows.addRow(self._vary)
        self._add_buttons()

    def _add_buttons(self) -> None:
        document, grid = self.document, QGridLayout()
        restack = partial(operations.restack, document)
        self._stacking = (
            push_button("to-front", _("To the front"), partial(restack, to_front=True)),
            push_button("to-back", _("To the back"), partial(restack, to_front=False)),
        )
        self._copy = push_button(
            "copy", _("Duplicate"), partial(operations.duplicate, document, self._view)
        )
        self._delete = push_button("remove", "", partial(editor_operations.delete, document))
        for index, button in enumerate((*self._stacking, self._copy, self._delete)):
            grid.addWidget(button, *divmod(index, 2))
        self.rows.addRow(grid)
        self.rows.addRow(push_button("deselect", _("Back to the landscape"), document.select))

    def refresh(self) -> None:
        selection, track = operations.selected(self.document), self.document.track
        decorations, is_single = selection.decorations(track), len(selection.objects) == 1
        one = decorations[0] if is_single and decorations else None
        subject = one.subject if one else None
        self.title.setText(self._name(subject))
        self._show_lettering(subject if isinstance(subject, Lettering) else None)
        for field, text in (self._title_name, track.name), (self._designer, track.artwork.designer):
            self.rows.setRowVisible(field, selection.objects == {BoardPanel.TITLE})
            show_text(field, text)
        for box in self._size, self._angle:
            self.rows.setRowVisible(box, is_single)
        if is_single:
            self._size.setSuffix(" mm" if one else " %")
            show_number(self._size, round(self._shown_size()))
            show_number(self._angle, round(self._frame().degrees))
        self.show_warning(self._warning, decoration_warning(one, track.scale) if one else "")
        varies = isinstance(subject, SceneryKind) and KINDS[subject].variants > 1
        self.rows.setRowVisible(self._vary, varies)
        for button in self._stacking:
            button.setVisible(bool(selection.indices))
        self._copy.setVisible(bool(decorations))
        self._delete.setText(_("Delete") if decorations else _("Put it back"))
        self._delete.setEnabled(
            bool(decorations) or any(map(track.artwork.place_of, selection.panels))
        )

    def begin_typing(self) -> bool:
        fields: tuple[QPlainTextEdit | QLineEdit, ...] = self._words, self._title_name
        field = next((each for each in fields if each.isVisible()), None)
        if field:
            field.setFocus()
            field.selectAll()
        return field is not None

    def _name(self, subject: SceneryKind | Lettering | Bitmap | None) -> str:
        selection = operations.selected(self.document)
        if (count := len(selection.objects)) > 1:
            return ngettext("{count} object", "{count} objects", count).format(count=count)
        if subject is None:
            return selection.panels[0].label
        if isinstance(subject, SceneryKind):
            return _(KINDS[subject].name)
        return _("Text") if isinstance(subject, Lettering) else _("Picture")

    def _show_lettering(self, lettering: Lettering | None) -> None:
        for widget in self._words, self._colour, self._display:
            self.rows.setRowVisible(widget, lettering is not None)
        if lettering:
            if self._words.toPlainText() != lettering.text:
                with QSignalBlocker(self._words):
                    self._words.setPlainText(lettering.text)
                    self._words.moveCursor(QTextCursor.MoveOperation.End)
            swatch = QPixmap(self._colour.iconSize())
            swatch.fill(self.palette().text().color())
            with QPainter(swatch) as painter:
                painter.fillRect(swatch.rect().adjusted(1, 1, -1, -1), QColor(lettering.colour))
            self._colour.setIcon(swatch)
            self._display.setChecked(lettering.display)

    def _frame(self) -> SelectionFrame:
        return SelectionFrame.round(operations.selected(self.document), self.document.analysis)

    def _shown_size(self) -> float:
        """Return a decoration's printed size, or a panel's percentage."""
        selection, track = operations.selected(self.document), self.document.track
        sizes = [each.size * track.scale for each in selection.decorations(track)]
        sizes += [100 * each.scale for each in selection.places(self.document.analysis)]
        return sizes[0] if sizes else 1

    def _resize(self, size: int) -> None:
        motion = BoardMotion.about(self._frame().pivot, size / self._shown_size())
        operations.move(self.document, _("Resize"), motion)

    def _turn(self, degrees: int) -> None:
        operations.turn(self.document, degrees - self._frame().degrees)

    def _next_variant(self) -> None:
        def vary(old: Decoration) -> Decoration:
            assert isinstance(old.subject, SceneryKind)
            return replace(old, variant=(old.variant + 1) % KINDS[old.subject].variants)

        operations.change_each(self.document, self._vary.text(), vary)

    def _retype(self) -> None:
        self._restyle(_("Text"), typing=True, text=self._words.toPlainText())

    def _choose_colour(self) -> None:
        (decoration,) = operations.selected(self.document).decorations(self.document.track)
        assert isinstance(decoration.subject, Lettering)
        colour = QColorDialog.getColor(QColor(decoration.subject.colour), self, _("Colour"))
        if colour.isValid():
            self._restyle(_("Colour"), colour=colour.name())

    def _restyle(self, step: str, *, typing: bool = False, **changes: Any) -> None:
        def change(old: Decoration) -> Decoration:
            assert isinstance(old.subject, Lettering)
            return replace(old, subject=replace(old.subject, **changes))

        operations.change_each(self.document, step, change, typing=typing)
