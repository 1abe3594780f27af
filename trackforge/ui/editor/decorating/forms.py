"""The Decorate tool's form."""

from trackforge.ui.board.view import BoardView
from trackforge.ui.editor.decorating import operations
from trackforge.ui.editor.decorating.board_form import BoardStyleForm
from trackforge.ui.editor.decorating.object_form import ObjectForm
from trackforge.ui.editor.document import TrackDocument
from trackforge.ui.editor.forms.base import EditorForm


class DecoratingForm(EditorForm):
    """A form about the selected objects or, while there are none, about the whole board."""

    def __init__(self, document: TrackDocument, view: BoardView) -> None:
        super().__init__(document)
        self._view = view
        self.rows.setRowVisible(self.title, False)
        self._forms: tuple[BoardStyleForm, ObjectForm] | None = None
        """They are made when first shown, as most editing never needs them."""

    def refresh(self) -> None:
        if self._forms is None:
            self._forms = BoardStyleForm(self.document), ObjectForm(self.document, self._view)
            for form in self._forms:
                self.rows.addRow(form)
        board, objects = self._forms
        shown, hidden = (objects, board) if operations.selected(self.document) else (board, objects)
        self.rows.setRowVisible(hidden, False)
        shown.refresh()
        self.rows.setRowVisible(shown, True)

    def begin_typing(self) -> bool:
        """Give the keyboard to the selected object's words, and tell whether it has any."""
        return bool(self._forms and self._forms[1].begin_typing())
