"""Messages must reach the catalogue whole, or no translator can work with them."""

import ast
from pathlib import Path

from babel.messages.extract import extract_from_dir

import trackforge

SOURCE = Path(trackforge.__file__).parent
SHOWS_TEXT = {
    *("InputError", "RuleError", "say", "label", "heading", "warn", "caption", "addRow"),
    *("setText", "setToolTip", "setWindowTitle", "QPushButton", "QCheckBox", "QLabel", "QMenu"),
}


def test_babel_finds_the_messages():
    messages = {entry[2] for entry in extract_from_dir(SOURCE)}
    assert "Make it a bridge" in messages
    assert ("{count} field", "{count} fields") in messages
    assert "Left 60°" in messages


def test_no_words_are_shown_without_passing_through_the_catalogue():
    bare = [
        f"{path.name}:{call.lineno}: {argument.value}"
        for path in SOURCE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in SHOWS_TEXT
        for argument in call.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        if any(map(str.isalpha, argument.value)) and argument.value != "trackforge"
    ]
    assert bare == []
