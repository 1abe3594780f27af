"""The licences in the About box."""

from PySide6.QtWidgets import QMessageBox, QPlainTextEdit

from trackforge.ui.window import about


def test_the_application_shows_its_notices(bot, tmp_path, monkeypatch):
    def ask_for_licences(box):
        next(button for button in box.buttons() if button.text() == "Licences").click()

    def read(dialog):
        shown.append(dialog.findChild(QPlainTextEdit).toPlainText())
        dialog.reject()

    shown, notices = [], tmp_path / "notices.txt"
    notices.write_text("© <Someone>", encoding="utf-8")
    monkeypatch.setattr(about, "notices_file", lambda: notices)
    with bot.answering((QMessageBox, ask_for_licences), (about.NoticesDialog, read)):
        bot.window.commands["about"].trigger()
    assert shown == ["© <Someone>"]


def test_without_notices_the_fonts_licences_are_named(bot):
    def read(box):
        shown.append(box.text())
        box.accept()

    shown = []
    with bot.answering((QMessageBox, read)):
        bot.window.commands["about"].trigger()
    assert "SIL Open Font License" in shown[0]
