"""The About box, and the licences of what the application holds."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from trackforge import __version__
from trackforge.base.bundled import notices_file
from trackforge.base.i18n import _
from trackforge.ui.widgets.basic import fit_screen
from trackforge.ui.widgets.messages import message_box


class NoticesDialog(QDialog):
    """The third-party notices, as plain text."""

    def __init__(self, parent: QWidget, notices: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Licences"))
        text = QPlainTextEdit(notices, readOnly=True)
        text.setAccessibleName(_("Licences"))
        text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(text)
        column.addWidget(buttons)
        fit_screen(self, 900, 600)


def show_about(parent: QWidget) -> None:
    """Offer the notices, or name the fonts' licences where pip has installed the rest."""
    text = _(
        "trackforge {version}\n\nA track editor and board generator for Formule and GP. "
        "Formule is a game by Granna; the artwork here is trackforge's own."
    ).format(version=__version__)
    box = message_box(parent, text, QMessageBox.Icon.Information)
    box.addButton(QMessageBox.StandardButton.Ok)
    if notices_file().is_file():
        box.setEscapeButton(QMessageBox.StandardButton.Ok)
        box.addButton(QMessageBox.StandardButton.Open).setText(_("Licences"))
    else:
        fonts = _(
            "The font DejaVu Sans is under the Bitstream Vera licence, and Exo 2 under the "
            "SIL Open Font License 1.1."
        )
        box.setText(f"{text}\n\n{fonts}")
    if box.exec() == QMessageBox.StandardButton.Open:
        _show_notices(parent)


def _show_notices(parent: QWidget) -> None:
    dialog = NoticesDialog(parent, notices_file().read_text(encoding="utf-8"))
    dialog.exec()
    dialog.deleteLater()
