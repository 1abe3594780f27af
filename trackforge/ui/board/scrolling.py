"""The telling of two fingers on a touchpad from a mouse's wheel, which systems report alike."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

NOTCH = 120
"""The angle that Qt reports for one notch of a wheel."""
_FINEST_WHEEL_STEP = NOTCH // 8
_PAUSE_MS = 300


class TouchpadDetector:
    """A judge of scrolling events, which keeps to its verdict until the fingers pause.

    Windows gives a touchpad's movement as a wheel's angles, so only their unevenness tells. One of
    them may be even by chance.
    """

    def __init__(self) -> None:
        self._touched_at: int | None = None

    def is_touchpad(self, event: QWheelEvent) -> bool:
        now, before = event.timestamp(), self._touched_at
        goes_on = before is not None and 0 <= now - before < _PAUSE_MS
        self._touched_at = now if goes_on or _no_wheel_sends(event) else None
        return self._touched_at is not None


def _no_wheel_sends(event: QWheelEvent) -> bool:
    """Pixels are no sign, because macOS and X11 give them for a wheel too."""
    angle = event.angleDelta()
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or angle.x() or not angle.y():
        return True
    # On macOS, Qt goes on calling a device a touchpad once it has scrolled by pixels.
    is_called_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
    return angle.y() % (NOTCH if is_called_touchpad else _FINEST_WHEEL_STEP) != 0
