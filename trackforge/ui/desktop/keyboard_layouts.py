"""Commands' keys on keyboards that lack Latin letters, or that need Shift for the digits."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QComboBox

_Modifier = Qt.KeyboardModifier
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,."}
"""An American keyboard's rows, each under the scan code of its first key."""
_PC_KEYS = {first + n: key for first, row in _PC_ROWS.items() for n, key in enumerate(row)}
_XKB_OFFSET = 8
_MAC_KEYS = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K  , NM."))
"""The same keys by macOS's virtual key codes, which also name places. A space is another key."""
_GREEK_Q = ";:"
"""What a Greek keyboard has in the place of Q. All its other letter keys type letters."""


class KeyboardLayoutFilter(QObject):
    """A filter that reads a key by its place when the layout gives it no meaning for commands.

    A window gets only the keys that matched no shortcut, so the layout's own meaning comes first.
    """

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        receiver = QApplication.activePopupWidget() or QApplication.focusWidget()
        key = _american_key(event)
        if not (receiver and key and _stands_for(event, key)):
            return False
        held = event.modifiers()
        text = key if held & _Modifier.ShiftModifier else key.lower()
        if held & (_Modifier.ControlModifier | _Modifier.AltModifier):
            text = ""
        latin = QKeyEvent(event.type(), ord(key), held, text, event.isAutoRepeat())
        QApplication.sendEvent(receiver, latin)
        return True


def _american_key(event: QKeyEvent) -> str:
    """Return what an American keyboard has in the place of this key, if commands use it."""
    if sys.platform == "darwin":
        return _MAC_KEYS.get(event.nativeVirtualKey(), "").strip()
    offset = 0 if sys.platform == "win32" else _XKB_OFFSET
    return _PC_KEYS.get(event.nativeScanCode() - offset, "")


def _stands_for(event: QKeyEvent, key: str) -> bool:
    held = event.modifiers()
    if not 0 < event.key() <= sys.maxunicode:
        return False
    typed = chr(event.key())
    if key.isdigit():
        return held == _Modifier.ControlModifier and not typed.isdigit()
    is_foreign = typed.isalpha() and not unicodedata.name(typed, "").startswith("LATIN")
    if not (is_foreign or (key == "Q" and typed in _GREEK_Q)):
        return False
    # Windows reports AltGr, which types, as Ctrl with Alt.
    is_command = held & ~_Modifier.ShiftModifier == _Modifier.ControlModifier
    return is_command or not _is_typing()


def _is_typing() -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and (
        focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        or isinstance(focused, QComboBox)
        or isinstance(focused.window().parent(), QComboBox)
    )
