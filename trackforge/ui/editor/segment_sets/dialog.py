"""The dialog for a user's own set of segments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count, zip_longest

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QWidget,
)

from trackforge.base.errors import InputError
from trackforge.base.game import Game
from trackforge.base.i18n import _
from trackforge.base.limits import MAX_NAME_LENGTH
from trackforge.files.sets import SET_SUFFIX, load_set, save_set
from trackforge.track.edits.segment_set import use_set
from trackforge.track.faces import Face, Piece, SegmentSet, Way, standard_set
from trackforge.track.model import Track
from trackforge.ui.desktop.file_dialogs import ask_to_open, ask_to_save
from trackforge.ui.editor.palette_items import PaletteItem, pixmap_of
from trackforge.ui.editor.segment_sets.face_form import FaceForm
from trackforge.ui.editor.segment_sets.piece_table import PieceTable
from trackforge.ui.widgets.basic import fit_screen, heading, label, named
from trackforge.ui.widgets.focus import move_focus
from trackforge.ui.widgets.forms import finish_typing
from trackforge.ui.widgets.messages import save_or_discard
from trackforge.ui.widgets.theme import BAD, tint

_PICTURE = QSize(190, 190)


class SegmentSetDialog(QDialog):
    """A dialog in which users describe the segments that they own, and save them as a file."""

    manual_page = "assistant.md"

    def __init__(self, parent: QWidget, track: Track) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("My own set"))
        self._track = track
        self.chosen: SegmentSet | None = None
        self._faces: list[Face] = []
        self._name = named("set-name", QLineEdit(maxLength=MAX_NAME_LENGTH))
        self.list, self._form, self.pieces = QListWidget(), FaceForm(), PieceTable()
        self.list.setMaximumWidth(170)
        self.list.setAccessibleName(_("Faces"))
        self.note = label(wrap=True)
        self.previews = {game: QLabel() for game in Game}
        self.list.currentRowChanged.connect(self._show_face)
        self._form.edited.connect(lambda: self._attempt(self._take_face))
        self._lay_out()
        own = track.segment_set
        self._present(replace(own, name=_("My set")) if own == standard_set() else own)
        self._kept = self._draft()

    def accept(self) -> None:
        finish_typing(self)
        self._attempt(self._use)
        if self.chosen:
            super().accept()

    def reject(self) -> None:
        if self._may_discard():
            super().reject()

    def focusNextPrevChild(self, onward: bool, /) -> bool:
        return move_focus(self, 1 if onward else -1)

    def _may_discard(self) -> bool:
        def save() -> bool:
            self._attempt(self._save)
            return self._draft() == self._kept

        finish_typing(self)
        question = _("Save your set as a file?")
        return self._draft() == self._kept or save_or_discard(self, question, save)

    def _draft(self) -> SegmentSet | None:
        """Return the set as described so far, or None while it is at fault."""
        with suppress(InputError):
            return self._described()
        return None

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(_("Use this set"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        title = QFormLayout()
        title.addRow(_("Name"), self._name)
        faces = self._buttons(
            ("add-face", _("Duplicate"), self._add_face),
            ("remove-face", _("Remove"), self._remove_face),
        )
        pieces = self._buttons(
            ("add-piece", _("Add a piece"), lambda: self.pieces.add(Piece((self._face.token,), 1))),
            ("remove-piece", _("Remove the piece"), self.pieces.remove),
        )
        files = self._buttons(
            ("open-set", _("Open…"), self._open), ("save-set", _("Save as…"), self._save)
        )
        files.addWidget(buttons)
        grid = QGridLayout(self)
        grid.addLayout(title, 0, 0, 1, 3)
        grid.addWidget(heading(_("Faces: what is printed on a side")), 1, 0, 1, 3)
        grid.addWidget(self.list, 2, 0)
        grid.addLayout(faces, 3, 0)
        grid.addWidget(self._form, 2, 1, 2, 1)
        pictures = QGridLayout()
        for column, (game, preview) in enumerate(self.previews.items()):
            pictures.addWidget(preview, 0, column)
            pictures.addWidget(label(game.label), 1, column, Qt.AlignmentFlag.AlignHCenter)
        grid.addLayout(pictures, 2, 2, 2, 1)
        grid.addWidget(heading(_("Pieces: what you own")), 4, 0, 1, 3)
        grid.addWidget(self.pieces, 5, 0, 1, 3)
        grid.addLayout(pieces, 6, 0, 1, 3)
        grid.addWidget(self.note, 7, 0, 1, 3)
        grid.addLayout(files, 8, 0, 1, 3)
        grid.setRowStretch(5, 1)
        fit_screen(self, 960, 620)

    def _buttons(self, *entries: tuple[str, str, Callable[[], None]]) -> QHBoxLayout:
        row = QHBoxLayout()
        for name, text, run in entries:
            button = named(name, QPushButton(text, autoDefault=False))
            button.clicked.connect(lambda _checked=False, run=run: self._attempt(run))
            row.addWidget(button)
        row.addStretch()
        return row

    def _attempt(self, run: Callable[[], None]) -> None:
        self.note.clear()
        tint(self.note, None)
        try:
            run()
        except InputError as error:
            self.note.setText(str(error))
            tint(self.note, BAD)

    @property
    def _face(self) -> Face:
        return self._faces[self.list.currentRow()]

    @property
    def _tokens(self) -> list[str]:
        return [token for face in self._faces for token in face.tokens]

    def _present(self, segment_set: SegmentSet) -> None:
        self._name.setText(segment_set.name)
        self._faces = list(segment_set.faces)
        self.pieces.present(segment_set.pieces, self._tokens)
        self._list_faces(0)

    def _list_faces(self, current: int) -> None:
        self.list.clear()
        self.list.addItems([" / ".join(face.tokens) for face in self._faces])
        self.list.setCurrentRow(current)

    def _show_face(self, row: int) -> None:
        if 0 <= row < len(self._faces):
            self._form.present(self._face)
            self._attempt(self._draw)

    def _draw(self) -> None:
        item = PaletteItem(Way(self._face))
        for game, preview in self.previews.items():
            ratio = self.devicePixelRatioF()
            preview.setPixmap(pixmap_of(game, standard_set(), item, _PICTURE, ratio))

    def _take_face(self) -> None:
        old, new, row = self._face, self._form.face(), self.list.currentRow()
        others = [token for token in self._tokens if token not in old.tokens]
        for token in new.tokens:
            if token in others:
                message = _("Two faces of the set have the same token, “{token}”.")
                raise InputError(message.format(token=token))
            others.append(token)
        self._faces[row] = new
        if new.tokens != old.tokens:
            self.list.item(row).setText(" / ".join(new.tokens))
            self.pieces.retoken(dict(zip_longest(old.tokens, new.tokens)), self._tokens)
        self._draw()

    def _add_face(self) -> None:
        face = self._face
        names = ([f"{token[:12]}V{number}" for token in face.tokens] for number in count(2))
        token, *right = next(tokens for tokens in names if set(tokens).isdisjoint(self._tokens))
        self._faces.append(replace(face, token=token, right_token=right[0] if right else None))
        self.pieces.retoken({}, self._tokens)
        self._list_faces(len(self._faces) - 1)

    def _remove_face(self) -> None:
        if len(self._faces) > 1:
            gone = self._faces.pop(self.list.currentRow())
            self.pieces.retoken(dict.fromkeys(gone.tokens), self._tokens)
            self._list_faces(0)

    def _described(self) -> SegmentSet:
        self._take_face()
        return SegmentSet(self._name.text().strip(), tuple(self._faces), self.pieces.pieces())

    def _use(self) -> None:
        # Here, while a set that cannot lay the board can still be mended.
        self.chosen = use_set(self._track, self._described()).segment_set

    def _open(self) -> None:
        if not self._may_discard():
            return
        if path := ask_to_open(self, _("Open a set"), _("Segment sets"), SET_SUFFIX):
            self._present(load_set(path))
            self._kept = self._draft()

    def _save(self) -> None:
        finish_typing(self)
        described = self._described()
        if path := ask_to_save(
            self, _("Save the set"), _("Segment sets"), SET_SUFFIX, described.name
        ):
            save_set(described, path)
            self._kept = described
            self.note.setText(_("Saved as {file}.").format(file=path))


def ask_for_set(parent: QWidget, track: Track) -> SegmentSet | None:
    dialog = SegmentSetDialog(parent, track)
    dialog.exec()
    dialog.deleteLater()
    return dialog.chosen
