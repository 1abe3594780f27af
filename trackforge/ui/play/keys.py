"""The keys of a player's turn. Those that are typed early wait, in order, until it comes."""

import sys
from collections import deque
from itertools import dropwhile

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from trackforge.base.house_rules import DIE_FACES
from trackforge.base.i18n import _
from trackforge.ui.play.context import RaceContext
from trackforge.ui.play.prompt import BACKSPACE, ENTER, Prompt, TurnChoice

HINT_KEY = "H"
_STEERING = {"↑": (1, 0), "↓": (-1, 0), "←": (0, -1), "→": (0, 1)}
_SYMBOLS = {
    Qt.Key.Key_Return: ENTER,
    Qt.Key.Key_Enter: ENTER,
    Qt.Key.Key_Backspace: BACKSPACE,
    Qt.Key.Key_Up: "↑",
    Qt.Key.Key_Down: "↓",
    Qt.Key.Key_Left: "←",
    Qt.Key.Key_Right: "→",
}
_FACES = frozenset(map(str, range(1, DIE_FACES + 1)))
CZECH_DIGITS = str.maketrans("+ĚŠČŘŽÝÁÍÉ", "1234567890")
"""What the digit row of a Czech keyboard types without Shift."""
_NUMPAD_DIGITS = {
    Qt.Key.Key_Insert: "0",
    Qt.Key.Key_End: "1",
    Qt.Key.Key_Down: "2",
    Qt.Key.Key_PageDown: "3",
    Qt.Key.Key_Left: "4",
    Qt.Key.Key_Clear: "5",
    Qt.Key.Key_Right: "6",
    Qt.Key.Key_Home: "7",
    Qt.Key.Key_Up: "8",
    Qt.Key.Key_PageUp: "9",
}
"""What the numpad sends with Num Lock off. A Mac has no Num Lock, and counts arrows as numpad."""
_MAX_LISTED = 24


class KeyQueue(QObject):
    """The queue that keeps a race's keys while a move is shown or a computer thinks.

    A key is kept as a symbol and never sent again as an event, so it can reach nothing but a turn
    of this race.
    """

    changed = Signal()
    """The status has changed."""

    def __init__(self, context: RaceContext) -> None:
        super().__init__(context)
        self._context, self._controller = context, context.controller
        self._waiting: deque[str] = deque()
        self._turn_begun = False
        """Whether a key has been used in this turn. Until then, a waiting Enter only skips."""
        self._dropped = ""
        self._dropped_in: object = None
        # Queued, because using a key changes the race again.
        context.changed.connect(self._use_waiting, Qt.ConnectionType.QueuedConnection)
        self._controller.interrupted.connect(self.drop)

    @property
    def status(self) -> str:
        """Which keys are waiting, or which were dropped and why. Usually there are none."""
        if keys := self._listed():
            waiting = _("Keys waiting for the next turn: {keys}").format(keys=keys)
            return waiting + "\n" + _("Backspace takes the last one back, and Esc skips ahead.")
        return self._dropped if self._dropped_in == self._context.session.moment else ""

    def press(self, event: QKeyEvent) -> None:
        key = (self._context.session.dice_only and _numpad_digit(event)) or _symbol(event)
        early = bool(self._waiting) or self._turn_is_coming
        # A key held down to skip moves must not take the player's turn too.
        if not key or (event.isAutoRepeat() and (early or key not in _STEERING)):
            return
        status, self._dropped = self.status, ""
        if not self._waiting:
            self._turn_begun = False
        if not early:
            self._use_now(key)
        elif key != BACKSPACE:
            self._waiting.append(key)
            self._use_waiting()
        elif self._waiting:
            self._waiting.pop()
        if self.status != status:
            self.changed.emit()

    def drop(self, reason: str = "") -> None:
        """Forget the waiting keys, and tell the player which they were."""
        if keys := self._listed():
            unused = _("These keys were not used: {keys}").format(keys=keys)
            self._dropped = f"{reason}\n{unused}".strip()
            self._dropped_in = self._context.session.moment
        self._waiting.clear()

    @property
    def _turn_is_coming(self) -> bool:
        context = self._context
        is_busy = self._controller.is_running and not self._controller.awaits_player
        return is_busy and not context.session.past and context.has_players

    def _use_now(self, key: str) -> None:
        """A referee who missed that a key did nothing would give the next dice to the wrong car."""
        context = self._context
        is_used = self._use(key, context.prompt())
        if not is_used and context.session.dice_only and key != ENTER:
            self._dropped = _("{key} is not a choice here.").format(key=key)
            self._dropped_in = context.session.moment
            QApplication.beep()

    def _listed(self) -> str:
        keys = list(dropwhile(self._only_skips, self._waiting))
        return " ".join(["…"] * (len(keys) > _MAX_LISTED) + keys[-_MAX_LISTED:])

    def _only_skips(self, key: str) -> bool:
        return key == ENTER and not self._turn_begun

    def _use_waiting(self) -> None:
        controller, status = self._controller, self.status
        while self._waiting:
            self._turn_begun &= controller.awaits_player
            if self._only_skips(self._waiting[0]) and not controller.is_thinking:
                self._waiting.popleft()
                controller.skip_move()
            elif self._turn_is_coming or self._context.adviser.is_thinking:
                break
            elif controller.awaits_player:
                self._use_next()
            else:
                self.drop()
        if self.status != status:
            self.changed.emit()

    def _use_next(self) -> None:
        """Use the first waiting key, or drop them all if that is not safe.

        The player has not seen this prompt, and the later keys were typed for what follows.
        """
        key, prompt = self._waiting[0], self._context.prompt()
        self._turn_begun = True
        if _needs_a_look(key, prompt):
            self._stop(_("The car is in danger, so look before you choose."))
            return
        self._waiting.popleft()
        if not self._use(key, prompt):
            self._waiting.appendleft(key)
            self._stop(_("{key} is not a choice here.").format(key=key))

    def _stop(self, reason: str) -> None:
        self.drop(reason)
        QApplication.beep()  # whoever types ahead is looking at the dice

    def _use(self, key: str, prompt: Prompt) -> bool:
        """Do what the key means now, and return whether it meant anything."""
        context = self._context
        if context.presenter.take_key(key):
            return True
        if choice := _choice_for(key, prompt):
            choice.run()
        elif key == ENTER and self._controller.is_running:
            self._controller.skip_move()
        elif key in _STEERING and self._controller.awaits_player:
            context.presenter.steer(*_STEERING[key])
        elif key in _FACES and context.takes_dice:
            context.presenter.type_die(int(key))
        elif key == BACKSPACE and context.takes_dice:
            context.presenter.untype_die()
        elif key == HINT_KEY and context.adviser.can_advise:
            context.adviser.ask()
        else:
            return False
        return True


def _numpad_digit(event: QKeyEvent) -> str:
    on_numpad = event.modifiers() == Qt.KeyboardModifier.KeypadModifier and sys.platform != "darwin"
    return _NUMPAD_DIGITS.get(Qt.Key(event.key()), "") if on_numpad else ""


def is_digit_in_disguise(event: QKeyEvent, *, with_numpad: bool) -> bool:
    """Tell whether a key that is also a command's shortcut stands for a digit."""
    is_czech_one = event.modifiers() == Qt.KeyboardModifier.NoModifier and event.text() == "+"
    return is_czech_one or (with_numpad and bool(_numpad_digit(event)))


def _symbol(event: QKeyEvent) -> str:
    """Return the key as the player is shown it, or nothing for a key that no turn could want."""
    text = event.text().upper().translate(CZECH_DIGITS)
    return _SYMBOLS.get(Qt.Key(event.key()), text if text.isalnum() else "")


def _choice_for(key: str, prompt: Prompt) -> TurnChoice | None:
    if key == ENTER and prompt.choices:
        return prompt.choices[prompt.default]
    grouped = (choice for group in prompt.groups for choice in group.choices)
    return next((choice for choice in (*prompt.choices, *grouped) if choice.key == key), None)


def _needs_a_look(key: str, prompt: Prompt) -> bool:
    """Enter means the first choice to someone typing ahead, even where danger has moved it on."""
    choice = _choice_for(key, prompt)
    return choice is not None and (
        choice.dangerous or (key == ENTER and prompt.choices[0].dangerous)
    )
