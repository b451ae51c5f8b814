"""What the keys and the mouse wheel mean in the views that move and zoom things."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

# Each direction is a complex number, x + iy, with y pointing down.
ARROW_KEYS: dict[Qt.Key, complex] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}
ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}

_ANGLE_PER_NOTCH = 120  # Qt counts in eighths of a degree


def wheel_notches(event: QWheelEvent) -> float:
    """Return by how many notches the wheel was turned away from the user. A touchpad gives fractions."""
    return event.angleDelta().y() / _ANGLE_PER_NOTCH
