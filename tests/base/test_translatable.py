"""Messages must reach the catalogue whole, or no translator can work with them."""

import ast
import re
from pathlib import Path

import pytest

import trackforge
from tests.base.pseudo import bare_words

pytestmark = pytest.mark.slow

SOURCE = Path(trackforge.__file__).parent
ANCHORS = "start", "middle", "end"
SHOWS_TEXT = {
    *("InputError", "RuleError", "print_line", "label", "heading", "warn", "caption", "addRow"),
    *("setText", "setToolTip", "setWindowTitle", "QPushButton", "QCheckBox", "QLabel", "QMenu"),
    *(
        "Text",
        "paragraph",
        "TableColumn",
        "addItem",
        "addTab",
        "addAction",
        "drawText",
        "progress_bar",
    ),
    *("setPlaceholderText", "setAccessibleName", "QRadioButton", "require_between"),
}


@pytest.fixture(scope="module")
def arguments():
    """Where, to which function, and what: for every argument of every call in the source."""
    return [
        (f"{path.name}:{call.lineno}", ast.unparse(call.func).split(".")[-1], argument)
        for path in SOURCE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        for argument in call.args
    ]


def written_words(argument):
    parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
    texts = (part.value for part in parts if isinstance(part, ast.Constant))
    return bare_words((t for t in texts if isinstance(t, str) and not t.startswith("#")), ANCHORS)


def test_no_words_are_shown_without_passing_through_the_catalogue(arguments):
    assert SHOWS_TEXT - {called for _at, called, _what in arguments} == set()
    shown = ((at, written_words(what)) for at, called, what in arguments if called in SHOWS_TEXT)
    assert [(at, words) for at, words in shown if words] == []


def test_no_message_hides_in_an_f_string_where_the_extractor_cannot_see_it():
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in SOURCE.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("_", "ngettext", "pgettext")
        if isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


def test_no_message_is_put_together_before_it_is_looked_up(arguments):
    def is_built(what):
        is_formatted = isinstance(what, ast.Call) and ast.unparse(what.func).endswith(".format")
        return is_formatted or isinstance(what, ast.JoinedStr | ast.BinOp)

    assert [at for at, called, what in arguments if called in ("_", "N_") and is_built(what)] == []


def test_every_message_is_given_the_values_that_it_names():
    """A renamed keyword would otherwise raise only when its message is shown."""
    missing = []
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Attribute(ast.Call(args=words), "format"), [], keywords):
                    given = {keyword.arg for keyword in keywords}
                    texts = (str(word.value) for word in words if isinstance(word, ast.Constant))
                    named = {name for text in texts for name in re.findall(r"\{(\w+)", text)}
                    if None not in given and named - given:
                        missing.append(f"{path.name}:{call.lineno}")
    assert missing == []
