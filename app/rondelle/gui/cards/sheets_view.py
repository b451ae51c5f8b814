"""The real PDF, rendered."""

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
from rondelle.gui.widgets.builders import STRETCH, Tabletop, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid, ZoomSlider


class SheetTiles(TileGrid):
    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Sheets"), 320, caption=20)
        self.setSelectionMode(TileGrid.SelectionMode.NoSelection)
        self._session = session
        self.deck: Deck | None = None  # that `pdf` was made from
        self.pdf, self._digest = b"", ""
        self._sizes: list[tuple[float, float]] = []
        self._images: dict[int, QImage] = {}
        self._task: Task | None = None
        session.previewed.connect(self._refresh)
        session.closed.connect(lambda: self._show((None, b"", "", [])))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        preview = self._session.preview
        if self._task:
            self._task.cancel()
        if not self.isVisible() or not preview.complete or preview.deck is self.deck:
            return
        if not preview.has_pages:
            self._show((preview.deck, b"", "", []))
            return

        def make(task: Task) -> tuple[Deck, bytes, str, list[tuple[float, float]]]:
            from rondelle.export.formats.pdf import paint_deck

            pdf = paint_deck(edits.with_settings(preview.deck, press=None), task.progress)  # a screen cannot proof inks
            return preview.deck, pdf, Blob.digest_of(pdf), pdfium.page_sizes(pdf)

        self._task = self._session.tasks.start(make, self._show, cancellable=True)

    def _show(self, made: tuple[Deck | None, bytes, str, list[tuple[float, float]]]) -> None:
        before = self._sizes
        self.deck, self.pdf, self._digest, self._sizes = made
        if before != self._sizes:
            self._images = {}
        self.set_names([tr("Page {number}", number=n + 1) for n in range(len(self._sizes))])
        self.set_tile(aspect=min(max((height / width for width, height in self._sizes), default=1.4), 2.5))

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        pdf, (width, height), room = self.pdf, self._sizes[row], self.picture_rect(rect).adjusted(4, 4, -4, 0)
        zoom = min(room.width() / width, room.height() / height)
        page = QRectF(0, 0, width * zoom, height * zoom)
        page.moveCenter(room.center())
        size = self.pixels(page), max(1, round(self.pixels(page) * height / width))
        if image := self.renders.get(
            (self._digest, row, size), lambda: painting.to_qt(pdfium.render(pdf, row, size=size))
        ):
            self._images = {n: kept for n, kept in self._images.items() if abs(n - row) < 20} | {row: image}
        painter.fillRect(page.translated(1, 2), QColor(0, 0, 0, 40))
        painter.fillRect(page, QColor("white"))
        if row in self._images:
            painter.drawImage(page, self._images[row])
        self.paint_captioned(painter, rect, None, self.items.index(row, 0).data())


class SheetsView(Tabletop):
    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self.tiles = SheetTiles(session, renders)
        self.zoom = ZoomSlider(self.tiles, 160, 1200)
        self.setLayout(column(row(STRETCH, label(tr("Zoom"), "quiet"), self.zoom, margin=8), self.tiles, spacing=0))
        self.setFocusProxy(self.tiles)
