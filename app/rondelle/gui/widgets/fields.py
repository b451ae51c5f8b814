"""Controls for one value each.

All have the same two ends: `show_value` displays a value without a signal, and `picked` is emitted with the new value
when the user changes it.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QWidget

from rondelle.base import units
from rondelle.base.geometry import clamp
from rondelle.base.text import tidy
from rondelle.gui.translation import number_locale, tr
from rondelle.gui.widgets.builders import configure, row

TYPING_PAUSE_MS = 500
POPUP_PADDING_PIXELS = 30
ROUND_MM_PER_INCH = 25  # so that a step in inches is a round number too

# With Ctrl, these keys stay a field's own. It would also take Ctrl+E, Ctrl+K and others, to no use.
_EDITING_KEYS = (
    Qt.Key.Key_A,
    Qt.Key.Key_C,
    Qt.Key.Key_V,
    Qt.Key.Key_X,
    Qt.Key.Key_Insert,
    Qt.Key.Key_Backspace,
    Qt.Key.Key_Delete,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


def _is_window_shortcut(event: QEvent, is_half_typed: bool) -> bool:
    """Return whether a field should leave this key to the window's menus.

    Undo first takes back typing that the deck has not got yet, and otherwise the deck's last step.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    has_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
    if not has_control or has_alt:  # on Windows, Ctrl with Alt is AltGr, which types characters
        return False
    if is_half_typed and event.matches(QKeySequence.StandardKey.Undo):
        return False
    return event.key() not in _EDITING_KEYS


class ChoiceField(QComboBox):
    """A drop-down list of values, each with its text."""

    picked = Signal(object)

    def __init__(self, options: dict[Any, str] | None = None) -> None:
        super().__init__()
        configure(self, focusPolicy=Qt.FocusPolicy.StrongFocus, minimumContentsLength=10, maxVisibleItems=24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: dict[Any, str] = {}
        self._commands: dict[str, Callable[[], None]] = {}
        self._shown_value: Any = None
        self.offer(options or {})
        self.activated.connect(self._activate)

    def offer(self, options: dict[Any, str], commands: dict[str, Callable[[], None]] | None = None) -> None:
        """List these options. `commands` are further entries, such as "Another size…", that run a function."""
        self._commands = commands or {}
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([*options.values(), *self._commands])
            self.fit_list()

    def fit_list(self) -> None:
        """Make the list as wide as its widest entry."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + POPUP_PADDING_PIXELS)

    def value(self) -> Any:
        """Return the value of the current entry."""
        return list(self._options)[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        """Show this value's entry, or the placeholder if it has none."""
        self._shown_value = value
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))
        else:
            self.setCurrentIndex(-1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel, and changes nothing on its way

    def _activate(self, index: int) -> None:
        if index < len(self._options):
            self.picked.emit(self.value())
            return
        self.show_value(self._shown_value)
        command = list(self._commands.values())[index - len(self._options)]
        command()


class NumberField(QDoubleSpinBox):
    """A number within limits. Without decimals, its values are `int`s."""

    picked = Signal(object)

    def __init__(self, least: float, most: float, step: float = 1, decimals: int = 0, suffix: str = "") -> None:
        super().__init__()
        configure(self, focusPolicy=Qt.FocusPolicy.StrongFocus, keyboardTracking=False)
        configure(self, locale=number_locale(), decimals=decimals, suffix=suffix)
        self._least = least
        self._most = most
        self._unit = 1.0  # the value that a shown 1 stands for
        self.setRange(least, most)
        self.setSingleStep(step)
        self.valueChanged.connect(self._emit_picked)

    def set_most(self, most: float) -> None:
        """Change the upper limit. That may lower the value, which is no choice of the user's."""
        self._most = most
        with QSignalBlocker(self):
            self.setMaximum(most)

    def show_value(self, value: float) -> None:
        """Show the value, unless it already is, to the last decimal. Showing it again would disturb typing."""
        shown = value / self._unit
        rounding_error = 0.51 * 10 ** -self.decimals()
        if abs(self.value() - shown) > rounding_error:
            with QSignalBlocker(self):
                self.setValue(shown)

    def validate(self, text: str, position: int) -> Any:
        """Take a point or a comma for the decimal sign, since a keypad has only one of them."""
        decimal_sign = self.locale().decimalPoint()
        return super().validate(text.replace(".", decimal_sign).replace(",", decimal_sign), position)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            is_half_typed = self.cleanText() != self.textFromValue(self.value())
            if _is_window_shortcut(event, is_half_typed):
                return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel

    def _emit_picked(self, shown: float) -> None:
        value = clamp(round(shown * self._unit, 4), self._least, self._most)
        self.picked.emit(value if self.decimals() else int(value))


class LengthField(NumberField):
    """A length whose value is in mm, whether it is shown in mm or in inches."""

    def __init__(self, least: float, most: float, step: float) -> None:
        super().__init__(least, most, step, decimals=2)
        self._step_mm = step

    def use_units(self, name: str) -> None:
        """Show inches if `name` is "in", and otherwise mm. The value must be shown again afterwards."""
        with QSignalBlocker(self):
            if name == "in":
                self._unit = units.INCH
                configure(self, decimals=3, singleStep=self._step_mm / ROUND_MM_PER_INCH, suffix=" in")
            else:
                self._unit = 1.0
                decimals = 1 if self._step_mm >= 0.1 else 2
                configure(self, decimals=decimals, singleStep=self._step_mm, suffix=" mm")
            self.setRange(self._least / self._unit, self._most / self._unit)


class PairField(QWidget):
    """Two numbers side by side: across and down."""

    picked = Signal(object)

    def __init__(self, across: NumberField, down: NumberField) -> None:
        super().__init__()
        self.across = configure(across, toolTip=tr("across"), accessibleName=tr("across"), minimumWidth=60)
        self.down = configure(down, toolTip=tr("down"), accessibleName=tr("down"), minimumWidth=60)
        self._across_value = 0.0
        self._down_value = 0.0
        self.setLayout(row(across, down, spacing=4))
        self.setFocusProxy(across)
        across.picked.connect(lambda value: self.picked.emit((value, self._down_value)))
        down.picked.connect(lambda value: self.picked.emit((self._across_value, value)))

    def show_value(self, value: tuple[float, float]) -> None:
        """Show both numbers."""
        self._across_value, self._down_value = value
        self.across.show_value(self._across_value)
        self.down.show_value(self._down_value)


class CheckBox(QCheckBox):
    """A switch, on or off."""

    picked = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.picked.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        """Tick or untick the box."""
        self.setChecked(value)


class LineField(QLineEdit):
    """A line of text. It is picked on Enter or on leaving it, and if `live` also at each pause in the typing."""

    picked = Signal(object)

    def __init__(self, placeholder: str, longest: int, live: bool = False) -> None:
        super().__init__(placeholderText=placeholder, maxLength=longest)
        self.editingFinished.connect(self.commit)
        if live:
            pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
            pause.timeout.connect(self.commit)
            self.textEdited.connect(lambda: pause.start())

    def commit(self) -> None:
        """Emit what has been typed, if anything has."""
        if self.isModified():
            self.setModified(False)
            self.picked.emit(self.text())

    def show_value(self, value: str | tuple[int, ...]) -> None:
        """Show a text or a list of numbers, unless that would disturb typing."""
        text = value if isinstance(value, str) else ", ".join(map(str, value))
        if not self.isModified() and text != tidy(self.text()):
            self.setText(text)

    def event(self, event: QEvent) -> bool:
        if _is_window_shortcut(event, is_half_typed=self.isModified()):
            return False
        return super().event(event)
