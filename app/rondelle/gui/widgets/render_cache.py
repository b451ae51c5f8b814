"""Images that are made on a background thread and kept for a while, so that painting a widget never waits.

A widget asks for an image as it paints. If that is not ready, the widget paints without it, and again on `ready`.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from rondelle.base.files import MB
from rondelle.base.geometry import Box
from rondelle.base.log import logger
from rondelle.export.drawing import Item
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.painting import ArtImage
from rondelle.symbols.art import Raster, Vector

MAX_BYTES = 160 * MB
MAX_REQUESTS = 400
OVERHEAD_BYTES = 2000  # counted for each image, for its key and its wrappers

Rendered = QImage | ArtImage


class _ArtKey(NamedTuple):
    art: Raster | Vector
    side: int


class RenderCache(QObject):
    """Makes the most recently requested image first, and drops the least recently used."""

    ready = Signal()  # another image has been made

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._images: OrderedDict[Hashable, Rendered] = OrderedDict()
        self._bytes = 0
        self._requests: OrderedDict[Hashable, Callable[[], Rendered]] = OrderedDict()
        self._is_stopped = False
        self._condition = threading.Condition()  # guards all of the above, and wakes the thread
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        """Return whether every requested image has been made."""
        return not self._requests

    def image(self, key: Hashable, make: Callable[[], QImage]) -> QImage | None:
        """Return the image with this key. If there is none yet, have `make` called in the background."""
        return self._get_or_request(key, make)

    def drawing(self, key: Hashable, items: Callable[[], Iterable[Item]], view: Box, width: int) -> QImage | None:
        """Return the part of a drawing that lies within `view`, `width` pixels wide, or None until it is made."""

        def make() -> QImage:
            zoom = width / view.width
            height = max(1, round(view.height * zoom))
            image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.transparent)
            with painting.smooth_painter(image) as painter:
                painter.scale(zoom, zoom)
                painter.translate(-view.left, -view.top)
                painting.paint(painter, items(), self._render_art_now)
            return image

        return self.image((key, view, width), make)

    def art(self, art: Raster | Vector, side: int, aspect: float) -> ArtImage | None:
        """Return the art at this size, or until that is made at the largest size that there is."""
        exact = self._get_or_request(_ArtKey(art, side), lambda: painting.render_art(art, side, aspect))
        if exact:
            return exact
        for other_side in reversed(painting.ART_SIDES):
            stand_in = self._get(_ArtKey(art, other_side))
            if stand_in:
                return stand_in
        return None

    def clear(self) -> None:
        """Drop everything. The keys hold on to their art, and so to a closed deck's room on disk."""
        with self._condition:
            self._images.clear()
            self._requests.clear()
            self._bytes = 0

    def stop(self) -> None:
        """End the background thread, and wait for it."""
        with self._condition:
            self._is_stopped = True
            self._condition.notify()
        self._thread.join()

    def _get(self, key: Hashable) -> Any:
        with self._condition:
            if key not in self._images:
                return None
            self._images.move_to_end(key)
            return self._images[key]

    def _get_or_request(self, key: Hashable, make: Callable[[], Rendered]) -> Any:
        with self._condition:
            found = self._get(key)
            if found is None:
                self._requests[key] = make
                self._requests.move_to_end(key)  # what is still asked for outlasts what no longer is
                if len(self._requests) > MAX_REQUESTS:
                    self._requests.popitem(last=False)
                self._condition.notify()
            return found

    def _render_art_now(self, art: Raster | Vector, side: int, aspect: float) -> ArtImage:
        """Return the art at this size, without waiting in the queue. Only the background thread calls this."""
        key = _ArtKey(art, side)
        rendered = self._get(key)
        if rendered is None:
            rendered = painting.render_art(art, side, aspect)
            self._store(key, rendered)
        return rendered

    def _store(self, key: Hashable, rendered: Rendered) -> None:
        with self._condition:
            if key in self._images:
                self._bytes -= _size_in_bytes(self._images[key])
            self._images[key] = rendered
            self._bytes += _size_in_bytes(rendered)
            while self._bytes > MAX_BYTES and len(self._images) > 1:
                _, oldest = self._images.popitem(last=False)
                self._bytes -= _size_in_bytes(oldest)

    def _serve(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self._requests or self._is_stopped)
                if self._is_stopped:
                    return
                key, make = next(reversed(self._requests.items()))
            self._fulfil(key, make)
            del key, make  # or the waiting thread would hold on to a closed deck's art
            self.ready.emit()

    def _fulfil(self, key: Hashable, make: Callable[[], Rendered]) -> None:
        try:
            rendered = make()
        except Exception:  # damaged art stays blank here; exporting it says why
            logger.exception("A preview could not be drawn.")
            rendered = ArtImage(QImage(), painting.WHOLE_BOX) if isinstance(key, _ArtKey) else QImage()
        self._store(key, rendered)
        with self._condition:
            self._requests.pop(key, None)


def _size_in_bytes(rendered: Rendered) -> int:
    image = rendered.image if isinstance(rendered, ArtImage) else rendered
    return image.sizeInBytes() + OVERHEAD_BYTES
