"""Images made on a background thread and kept for a while, so that painting a widget never waits."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from rondelle.base.files import MB
from rondelle.base.geometry import Box
from rondelle.base.log import logger
from rondelle.export.drawing import Item
from rondelle.gui.widgets import painting
from rondelle.symbols.art import Raster, Vector

MOST_BYTES = 160 * MB
MOST_WAITING = 400


class RenderCache(QObject):
    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._bytes = 0
        self._waiting: OrderedDict[Hashable, Callable[[], Any]] = OrderedDict()
        self._change = threading.Condition()
        self._stopped = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def get(self, key: Hashable, make: Callable[[], Any] | None) -> Any:
        """None until it is made; `ready` then tells."""
        with self._change:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key][0]
            if make:
                self._waiting[key] = make
                self._waiting.move_to_end(key)  # what is still asked for outlasts what no longer is
                if len(self._waiting) > MOST_WAITING:
                    self._waiting.popitem(last=False)
                self._change.notify()
        return None

    def drawing(self, key: Hashable, items: Callable[[], Iterable[Item]], view: Box, width: int) -> QImage | None:
        """That part of a drawing, so many pixels wide."""

        def make() -> QImage:
            zoom = width / view.width
            image = QImage(width, max(1, round(view.height * zoom)), QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.transparent)
            with painting.smooth(QPainter(image)) as painter:
                painter.scale(zoom, zoom)
                painter.translate(-view.left, -view.top)
                painting.paint(painter, items(), self._art_now)
            return image

        return self.get((key, view, width), make)

    def art(self, art: Raster | Vector, side: int, aspect: float) -> tuple[QImage, Box] | None:
        """At that size, or meanwhile at any other."""
        found = self.get((art, side), lambda: painting.art_image(art, side, aspect))
        return found or next(filter(None, (self.get((art, 2**power), None) for power in range(11, 3, -1))), None)

    def forget(self) -> None:
        """What is kept holds on to its art, and so to a closed deck's room on disk."""
        with self._change:
            self._kept.clear()
            self._waiting.clear()
            self._bytes = 0

    def stop(self) -> None:
        with self._change:
            self._stopped = True
            self._change.notify()
        self._thread.join()

    def _art_now(self, art: Raster | Vector, side: int, aspect: float) -> tuple[QImage, Box]:
        return self.get((art, side), None) or self._keep((art, side), painting.art_image(art, side, aspect))

    def _keep(self, key: Hashable, value: Any) -> Any:
        size = (value[0] if isinstance(value, tuple) else value).sizeInBytes() + 2000
        with self._change:
            self._bytes += size - self._kept.get(key, (None, 0))[1]
            self._kept[key] = value, size
            while self._bytes > MOST_BYTES and len(self._kept) > 1:
                self._bytes -= self._kept.popitem(last=False)[1][1]
        return value

    def _serve(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._waiting or self._stopped)
                if self._stopped:
                    return
                newest = next(reversed(self._waiting.items()))
            self._make(*newest)
            del newest
            self.ready.emit()

    def _make(self, key: Hashable, make: Callable[[], Any]) -> None:
        try:
            value = make()
        except Exception:  # damaged art stays blank here; exporting it says why
            logger.exception("A preview could not be drawn.")
            value = (QImage(), Box(0, 0, 1, 1)) if isinstance(key[0], Raster | Vector) else QImage()  # type: ignore[index]
        self._keep(key, value)
        with self._change:
            self._waiting.pop(key, None)
