"""The controls that show what they choose: the design of the backs, and their pair of colours."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPen, QPixmap, QShowEvent
from PySide6.QtWidgets import QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.options import BACKS, SETTINGS
from rondelle.gui.back.drawings import Drawing
from rondelle.gui.back.pages import DrawingPainter
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import STRETCH, row
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.navigation import ARROW_KEYS
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.swatches import DRAWN_PIXELS, NO_COLOUR, SWATCH_PIXELS, swatch_icon

THUMBNAIL_PIXELS = 40
DESIGNS_PER_ROW = 4

# Each is a background, and the colour of the pattern on it.
PALETTES = {
    ("#a4161a", "#f2c14e"): Message("Red and gold"),
    ("#1b5e3b", "#e8505b"): Message("Green and red"),
    ("#14213d", "#fca311"): Message("Navy and orange"),
    ("#2a6f97", "#a9d6e5"): Message("Two blues"),
    ("#f7a8c4", "#ffffff"): Message("Pink and white"),
    ("#5a189a", "#ff9e00"): Message("Purple and orange"),
    ("#b7e4c7", "#52b788"): Message("Two greens"),
    ("#22223b", "#c9ada7"): Message("Black and beige"),
}


class DesignChoice(Segments):
    """A small picture of the back in each design."""

    picture_clicked = Signal()  # not when an arrow key merely passes by, which Qt counts as a click

    def __init__(self, renders: RenderCache) -> None:
        segments = {design: Segment(tr(text), _stand_in(design)) for design, text in BACKS.labels.items()}
        name = tr(SETTINGS["back"].label)
        super().__init__(name, segments, Style.ToolButtonIconOnly, DESIGNS_PER_ROW, THUMBNAIL_PIXELS)
        self._thumbnails = {design: DrawingPainter(renders) for design in segments if design != "none"}
        self._shown_images: dict[str, int | None] = {}  # their cache keys
        self._came_by_arrow = False
        for button in self.buttons.values():
            button.installEventFilter(self)
        self.buttons["picture"].clicked.connect(self._announce_picture)
        renders.ready.connect(self._show_thumbnails)

    def show_designs(self, samples: dict[str, Drawing]) -> None:
        """Take new samples of the designs. One that has none shows an icon."""
        for design, thumbnail in self._thumbnails.items():
            thumbnail.show(samples.get(design))
        self._show_thumbnails()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_thumbnails()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self._came_by_arrow = isinstance(event, QKeyEvent) and event.key() in ARROW_KEYS
        return False

    def _announce_picture(self) -> None:
        if not self._came_by_arrow:
            self.picture_clicked.emit()
        self._came_by_arrow = False

    def _show_thumbnails(self) -> None:
        if not self.isVisible():
            return
        for design, thumbnail in self._thumbnails.items():
            image = thumbnail.image(2 * THUMBNAIL_PIXELS * self.devicePixelRatioF())
            key = image.cacheKey() if image else None
            if key != self._shown_images.get(design):
                self._shown_images[design] = key
                self.buttons[design].setIcon(QIcon(QPixmap.fromImage(image)) if image else _stand_in(design))


class PaletteChoice(QWidget):
    """A dot for each pair of colours. The first, whose value is no colours, leaves the design its own."""

    picked = Signal(object)

    def __init__(self) -> None:
        name = tr(SETTINGS["back_colours"].label)
        super().__init__(accessibleName=name)
        segments: dict[tuple[str, ...], Segment] = {(): Segment(tr("The design's own colours"), swatch_icon(NO_COLOUR))}
        for colours, text in PALETTES.items():
            segments[colours] = Segment(tr(text), _pair_icon(*colours))
        self.dots = Segments(name, segments, Style.ToolButtonIconOnly, icon_pixels=SWATCH_PIXELS, role="swatch")
        self.setLayout(row(self.dots, STRETCH, spacing=0))
        self.setFocusProxy(self.dots)
        self.dots.picked.connect(self.picked)

    def show_value(self, value: tuple[str, ...]) -> None:
        """Mark the dot of these colours, or none if they are the user's own."""
        self.dots.show_value(value)


def _stand_in(design: str) -> QIcon:
    if design == "none":
        return swatch_icon(NO_COLOUR)
    return icons.icon("photo" if design == "picture" else "circle")


def _pair_icon(background: str, pattern_colour: str) -> QIcon:
    """Return a dot of the background with a smaller one of the pattern's colour in it."""
    image = QPixmap(DRAWN_PIXELS, DRAWN_PIXELS)
    image.fill(Qt.GlobalColor.transparent)
    dot = painting.inset(QRectF(image.rect()), 3)
    with painting.smooth_painter(image) as painter:
        painter.setPen(QPen(QColor(icons.GREY), 4))
        painter.setBrush(QColor(background))
        painter.drawEllipse(dot)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(pattern_colour))
        painter.drawEllipse(painting.inset(dot, 0.3 * dot.width()))
    return QIcon(image)
