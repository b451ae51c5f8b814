"""A colour, chosen by clicking a dot of it. The system's colour dialog is one click further."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QConicalGradient, QIcon, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from rondelle.base.messages import Message
from rondelle.deck.borders import VARIED
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import STRETCH, ask_for_colour, icon_button, row
from rondelle.gui.widgets.choices import Segment, Segments, Style

SWATCH_PIXELS = 20
DRAWN_PIXELS = 4 * SWATCH_PIXELS
RAINBOW_HUES = 6
NO_COLOUR = ""

# For lines and words on a white card.
STRONG_COLOURS = {
    "#14707a": Message("Teal"),
    "#1565c0": Message("Blue"),
    "#c62828": Message("Red"),
    "#ef8a00": Message("Orange"),
    "#6a1b9a": Message("Purple"),
    "#000000": Message("Black"),
}
BORDER_COLOURS = {NO_COLOUR: Message("No border"), "#ffffff": Message("White"), **STRONG_COLOURS}
# For the cards themselves.
PALE_COLOURS = {
    "#ffffff": Message("White"),
    "#fff6dc": Message("Cream"),
    "#fde3ea": Message("Pink"),
    "#dff0fb": Message("Light blue"),
    "#e2f4e0": Message("Light green"),
}

_OWN = "own"  # stands for the colour that was last chosen in the dialog


def swatch_icon(colour: str) -> QIcon:
    """Return a dot of this colour. It is struck through for `NO_COLOUR`, and has many colours for `VARIED`."""
    image = QPixmap(DRAWN_PIXELS, DRAWN_PIXELS)
    image.fill(Qt.GlobalColor.transparent)
    dot = painting.inset(QRectF(image.rect()), 3)
    with painting.smooth_painter(image) as painter:
        painter.setPen(QPen(QColor(icons.GREY), 4))
        if colour == VARIED:
            painter.setBrush(_rainbow(dot))
        elif colour:
            painter.setBrush(QColor(colour))
        else:
            stroke = painting.inset(dot, 0.15 * dot.width())
            painter.drawLine(stroke.bottomLeft(), stroke.topRight())
        painter.drawEllipse(dot)
    return QIcon(image)


def _rainbow(dot: QRectF) -> QConicalGradient:
    gradient = QConicalGradient(dot.center(), 0)
    for step in range(RAINBOW_HUES + 1):
        share = step / RAINBOW_HUES
        gradient.setColorAt(share, QColor.fromHsvF(share % 1, 0.85, 0.95))
    return gradient


class Swatches(QWidget):
    """Has `show_value` and `picked`, as the controls of `fields.py` do. Its values are "#rrggbb", or `NO_COLOUR`."""

    picked = Signal(object)

    def __init__(self, name: str, colours: Mapping[str, Message] = STRONG_COLOURS) -> None:
        """Offer these colours, each with its name. `NO_COLOUR` and `VARIED` may be among them."""
        super().__init__(accessibleName=name)
        self.colour = NO_COLOUR
        self._own_colour = NO_COLOUR
        segments = {colour: Segment(tr(text), swatch_icon(colour)) for colour, text in colours.items()}
        segments[_OWN] = Segment(tr("Your own colour"), swatch_icon(NO_COLOUR))
        self.dots = Segments(name, segments, Style.ToolButtonIconOnly, icon_pixels=SWATCH_PIXELS, role="swatch")
        self.dots.buttons[_OWN].hide()
        self.other = icon_button("add", tr("Another colour…"), self._ask_for_another)
        self.other.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.other.setFixedWidth(SWATCH_PIXELS)
        self.setLayout(row(self.dots, self.other, STRETCH, spacing=0))
        self.setFocusProxy(self.dots)
        self.dots.picked.connect(self._pick)

    def show_value(self, value: str) -> None:
        """Mark this colour's dot. A colour that is not on offer gets a dot of its own."""
        self.colour = value
        if value in self.dots.buttons or not value:
            self.dots.show_value(value)
            return
        if value != self._own_colour:
            self._own_colour = value
            self.dots.buttons[_OWN].setIcon(swatch_icon(value))
            self.dots.buttons[_OWN].show()
        self.dots.show_value(_OWN)

    def _pick(self, value: str) -> None:
        self.colour = self._own_colour if value == _OWN else value
        self.picked.emit(self.colour)

    def _ask_for_another(self) -> None:
        colour = ask_for_colour(self, self.colour if self.colour.startswith("#") else "white")
        if colour:
            self.show_value(colour)
            self.picked.emit(colour)
