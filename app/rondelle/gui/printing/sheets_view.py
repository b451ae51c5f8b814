"""The "Sheets" view: the pages of the real PDF, which is made only while this view is shown."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QShowEvent

from rondelle.base import pdfium
from rondelle.base.blobs import Blob
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid, ZoomSlider

# A tile's height over its width.
USUAL_ASPECT = 1.4
TALLEST_ASPECT = 2.5

NEARBY_PAGES = 20  # the images of pages further from the one being painted are let go
SHADOW = QColor(0, 0, 0, 40)


class Sheets(NamedTuple):
    """A PDF and the deck that it was made from. A deck that cannot be printed has no pages."""

    deck: Deck | None = None
    pdf: bytes = b""
    digest: str = ""
    page_sizes: Sequence[tuple[float, float]] = ()


class SheetTiles(TileGrid):
    """One tile for each page."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Sheets"), width=320, zoom_range=(160, 1200), caption_height=20)
        self.setSelectionMode(TileGrid.SelectionMode.NoSelection)
        self._session = session
        self.shown = Sheets()
        self._last_images: dict[int, QImage] = {}  # each is shown until its successor is ready
        self._task: Task | None = None
        session.previewed.connect(self._refresh)
        session.closed.connect(lambda: self._show(Sheets()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        width, height = self.shown.page_sizes[row]
        room = self.picture_rect(rect).adjusted(4, 4, -4, 0)
        zoom = min(room.width() / width, room.height() / height)
        page = QRectF(0, 0, width * zoom, height * zoom)
        page.moveCenter(room.center())

        pixels_wide = self.device_width(page)
        pixels_high = max(1, round(pixels_wide * height / width))
        image = self._newest_image(row, (pixels_wide, pixels_high))

        painter.fillRect(page.translated(1, 2), SHADOW)
        painter.fillRect(page, QColor("white"))
        if image is not None:
            painter.drawImage(page, image)
        self.paint_captioned(painter, rect, None, self.items.index(row, 0).data())

    def _newest_image(self, row: int, size: tuple[int, int]) -> QImage | None:
        pdf = self.shown.pdf
        key = (self.shown.digest, row, size)
        image = self.renders.image(key, lambda: painting.to_qt(pdfium.render(pdf, row, size=size)))
        if image:
            self._last_images = {
                other: kept for other, kept in self._last_images.items() if abs(other - row) < NEARBY_PAGES
            }
            self._last_images[row] = image
        return self._last_images.get(row)

    def _refresh(self) -> None:
        preview = self._session.preview
        if self._task:
            self._task.cancel()
        if not self.isVisible() or not preview.complete or preview.deck is self.shown.deck:
            return
        if preview.has_pages:
            tasks = self._session.tasks
            self._task = tasks.start(lambda task: _make_sheets(preview.deck, task), self._show, has_cancel_button=True)
        else:
            self._show(Sheets(preview.deck))

    def _show(self, sheets: Sheets) -> None:
        if sheets.page_sizes != self.shown.page_sizes:
            self._last_images = {}
        self.shown = sheets
        self.set_names([tr("Page {number}", number=index + 1) for index in range(len(sheets.page_sizes))])
        tallest = max((height / width for width, height in sheets.page_sizes), default=USUAL_ASPECT)
        self.set_aspect(min(tallest, TALLEST_ASPECT))


class SheetsView(TableBackdrop):
    """The tiles, with their zoom slider."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self.tiles = SheetTiles(session, renders)
        self.zoom = ZoomSlider(self.tiles)
        bar = row(STRETCH, label(tr("Zoom"), "quiet"), self.zoom, margin=8)
        self.setLayout(column(bar, self.tiles, spacing=0))
        self.setFocusProxy(self.tiles)


def _make_sheets(deck: Deck, task: Task) -> Sheets:
    from rondelle.export.formats.pdf import paint_deck

    in_rgb = edits.with_settings(deck, press=None)  # a screen cannot proof inks
    pdf = paint_deck(in_rgb, task.progress)
    return Sheets(deck, pdf, Blob.digest_of(pdf), pdfium.page_sizes(pdf))
