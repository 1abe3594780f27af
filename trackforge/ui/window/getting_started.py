"""Help's first steps, for a player who has the program but not its manual."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextEdit, QVBoxLayout, QWidget

from trackforge.base.i18n import _
from trackforge.ui.widgets.basic import fit_screen
from trackforge.ui.widgets.commands import Commands, key_names


class GettingStartedDialog(QDialog):
    """A dialog of first steps, which stays open beside the window while they are followed."""

    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Getting started"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextEdit(readOnly=True)
        self.text.setAccessibleName(self.windowTitle())
        self.text.document().setDocumentMargin(12)
        keys = {
            name: key_names([commands[name].shortcut()])
            for name in ("race", "print", "save", "shortcuts")
        }
        cursor = QTextCursor(self.text.document())
        for title, words in _steps():
            _write(cursor, title, QFont.Weight.Bold, 12)
            _write(cursor, words.format(**keys), QFont.Weight.Normal, 3)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.text)
        column.addWidget(buttons)
        fit_screen(self, 520, 560)


def _write(cursor: QTextCursor, text: str, weight: QFont.Weight, above: int) -> None:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(above)
    letters.setFontWeight(weight)
    if cursor.position():
        cursor.insertBlock(block)
    cursor.insertText(text, letters)


def _steps() -> list[tuple[str, str]]:
    return [
        (
            _("1. Draw a circuit"),
            _(
                "Open an example, or begin a new track and click the pictured segments. Each joins "
                "on at the blue arrow. In Formule, the keys A A S A A make a first oval. K closes "
                "any circuit for you, and Backspace takes a segment back."
            ),
        ),
        (
            _("2. Make it legal"),
            _(
                "The findings on the right say what is still wrong. Click one to go there, or "
                "press its button to have it mended. A GP track also needs corners and a start "
                "line: their tools are in the Track menu."
            ),
        ),
        (
            _("3. Try it"),
            _(
                "{race} starts a race against computers, and takes you back to the editor. Enter "
                "takes the highlighted choice. A playtest races it many times and reports how it "
                "plays."
            ),
        ),
        (
            _("4. Print it"),
            _(
                "{print} prints the board, and the rest of the game, on ordinary paper. Print at "
                "actual size, never fitted to the page."
            ),
        ),
        (
            _("5. Keep it"),
            _(
                "{save} saves the track or the race. To open a file again, drop it on the window. "
                "{shortcuts} lists every key."
            ),
        ),
    ]
