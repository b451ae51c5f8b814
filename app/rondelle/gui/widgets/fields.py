"""Controls for one value each. `show_value` is silent; `picked` is emitted only for the user's changes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QKeySequence, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPushButton,
    QWidget,
)

from rondelle.base import units
from rondelle.base.text import tidy
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import configure, row

TYPING_PAUSE_MS = 500
# With Ctrl, these stay a field's own. It would also take Ctrl+E, Ctrl+K and others, to no use.
_EDITING_KEYS = (
    *(
        Qt.Key.Key_A,
        Qt.Key.Key_C,
        Qt.Key.Key_V,
        Qt.Key.Key_X,
        Qt.Key.Key_Insert,
        Qt.Key.Key_Backspace,
        Qt.Key.Key_Delete,
    ),
    *(Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End),
)


def _is_for_the_window(event: QEvent, is_half_typed: bool) -> bool:
    """Undo takes back typing that the deck has not got yet, and otherwise the deck's last step."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    modifiers = event.modifiers()
    if not modifiers & Qt.KeyboardModifier.ControlModifier or modifiers & Qt.KeyboardModifier.AltModifier:
        return False  # Ctrl and Alt are AltGr, on Windows
    return event.key() not in _EDITING_KEYS and not (is_half_typed and event.matches(QKeySequence.StandardKey.Undo))


class ChoiceField(QComboBox):
    picked = Signal(object)

    def __init__(self, options: dict[Any, str] | None = None) -> None:
        super().__init__()
        configure(self, focusPolicy=Qt.FocusPolicy.StrongFocus, minimumContentsLength=10, maxVisibleItems=24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: dict[Any, str] = {}
        self._questions: dict[str, Callable[[], None]] = {}
        self._shown: Any = None
        self.offer(options or {})
        self.activated.connect(self._take)

    def offer(self, options: dict[Any, str], questions: dict[str, Callable[[], None]] | None = None) -> None:
        """`questions` are further entries, each of which opens a dialog."""
        self._questions = questions or {}
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([*options.values(), *self._questions])
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)

    def value(self) -> Any:
        return list(self._options)[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        self._shown = value
        self.setCurrentIndex(list(self._options).index(value) if value in self._options else -1)

    def _take(self, index: int) -> None:
        if index < len(self._options):
            self.picked.emit(self.value())
        else:
            self.show_value(self._shown)
            list(self._questions.values())[index - len(self._options)]()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel, and changes nothing on its way


class NumberField(QDoubleSpinBox):
    picked = Signal(object)

    def __init__(self, least: float, most: float, step: float = 1, decimals: int = 0, suffix: str = "") -> None:
        super().__init__()
        configure(
            self, focusPolicy=Qt.FocusPolicy.StrongFocus, keyboardTracking=False, decimals=decimals, suffix=suffix
        )
        self._limits, self._unit = (least, most), 1.0
        self.setRange(least, most)
        self.setSingleStep(step)
        self.valueChanged.connect(self._emit)

    def event(self, event: QEvent) -> bool:
        is_key = event.type() == QEvent.Type.ShortcutOverride
        is_half_typed = is_key and self.cleanText() != self.textFromValue(self.value())
        return False if _is_for_the_window(event, is_half_typed) else super().event(event)

    def _emit(self, shown: float) -> None:
        value = min(max(round(shown * self._unit, 4), self._limits[0]), self._limits[1])
        self.picked.emit(value if self.decimals() else int(value))

    def show_value(self, value: float) -> None:
        if abs(self.value() - value / self._unit) > 0.51 * 10 ** -self.decimals():  # do not disturb typing
            with QSignalBlocker(self):
                self.setValue(value / self._unit)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LengthField(NumberField):
    """Its value is in mm, whatever it shows."""

    def __init__(self, least: float, most: float, step: float) -> None:
        super().__init__(least, most, step, 2)
        self._step = step

    def use_units(self, name: str) -> None:
        name = "in" if name == "in" else "mm"
        self._unit = units.INCH if name == "in" else 1.0
        with QSignalBlocker(self):
            self.setDecimals(3 if name == "in" else 1 if self._step >= 0.1 else 2)
            self.setRange(*(limit / self._unit for limit in self._limits))
            self.setSingleStep(self._step / 25 if name == "in" else self._step)
            self.setSuffix(f" {name}")


class PairField(QWidget):
    picked = Signal(object)

    def __init__(self, x: NumberField, y: NumberField) -> None:
        super().__init__()
        self.parts, self._value = (x, y), (0.0, 0.0)
        self.setLayout(row(x, y, spacing=4))
        self.setFocusProxy(x)
        for part, axis in zip(self.parts, (tr("across"), tr("down"))):
            part.setToolTip(axis)
            part.setAccessibleName(axis)
            part.setMinimumWidth(60)
        x.picked.connect(lambda value: self.picked.emit((value, self._value[1])))
        y.picked.connect(lambda value: self.picked.emit((self._value[0], value)))

    def show_value(self, value: tuple[float, float]) -> None:
        self._value = value
        for part, each in zip(self.parts, value):
            part.show_value(each)


class CheckBox(QCheckBox):
    picked = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.picked.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


class LineField(QLineEdit):
    picked = Signal(object)

    def __init__(self, placeholder: str, longest: int, live: bool = False) -> None:
        super().__init__(placeholderText=placeholder, maxLength=longest)
        self.editingFinished.connect(self.commit)
        if live:
            pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
            pause.timeout.connect(self.commit)
            self.textEdited.connect(lambda: pause.start())

    def event(self, event: QEvent) -> bool:
        return False if _is_for_the_window(event, self.isModified()) else super().event(event)

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.picked.emit(self.text())

    def show_value(self, value: str | tuple[int, ...]) -> None:
        text = value if isinstance(value, str) else ", ".join(map(str, value))
        if not self.isModified() and text != tidy(self.text()):
            self.setText(text)


class ColourButton(QPushButton):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        configure(self, accessibleName=tr("Colour"), autoDefault=False)
        self.colour = ""
        self.clicked.connect(self._choose)

    def show_value(self, value: str) -> None:
        if value != self.colour:
            self.colour = value
            swatch = QPixmap(16, 16)
            swatch.fill(QColor(value))
            self.setIcon(QIcon(swatch))
            self.setText(value)

    def _choose(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.colour), self)).isValid():
            self.show_value(colour.name())
            self.picked.emit(colour.name())
