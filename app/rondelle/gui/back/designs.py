"""The control that shows what it chooses: a look, or a plain pattern."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap, QShowEvent

from rondelle.base.messages import Message
from rondelle.gui.back.drawings import Drawing
from rondelle.gui.back.pages import DrawingPainter
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.navigation import ARROW_KEYS
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.swatches import NO_COLOUR, swatch_icon


class DesignChoice(Segments):
    """A small picture of the back in each design."""

    clicked = Signal(str)  # not when an arrow key merely passes by, which Qt counts as a click

    def __init__(
        self, renders: RenderCache, name: Message, labels: Mapping[Any, str], columns: int, pixels: int
    ) -> None:
        segments = {design: Segment(tr(text), _stand_in(design)) for design, text in labels.items()}
        super().__init__(tr(name), segments, Style.ToolButtonIconOnly, columns, pixels, role="sample")
        self._pixels = pixels
        self._thumbnails = {design: DrawingPainter(renders) for design in segments if design != "none"}
        self._shown_images: dict[str, int | None] = {}  # their cache keys
        self._came_by_arrow = False
        for design, button in self.buttons.items():
            button.installEventFilter(self)
            button.clicked.connect(partial(self._announce_click, design))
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

    def _announce_click(self, design: str, is_checked: bool = False) -> None:
        if not self._came_by_arrow:
            self.clicked.emit(design)
        self._came_by_arrow = False

    def _show_thumbnails(self) -> None:
        if not self.isVisible():
            return
        for design, thumbnail in self._thumbnails.items():
            image = thumbnail.image(2 * self._pixels * self.devicePixelRatioF())
            key = image.cacheKey() if image else None
            if key != self._shown_images.get(design):
                self._shown_images[design] = key
                self.buttons[design].setIcon(QIcon(QPixmap.fromImage(image)) if image else _stand_in(design))


def _stand_in(design: str) -> QIcon:
    if design == "none":
        return swatch_icon(NO_COLOUR)
    return icons.icon("photo" if design == "photo" else "circle")
