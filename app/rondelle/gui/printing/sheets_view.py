"""The pages of the real PDF, which is made only while they are shown. If they are not ready, it says why."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QShowEvent
from PySide6.QtWidgets import QPushButton

from rondelle.base import pdfium
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, button, centred_label, column, container, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid, ZoomSlider

# A tile's height over its width.
USUAL_ASPECT = 1.4
TALLEST_ASPECT = 2.5

NEARBY_PAGES = 20  # the images of pages further from the one being painted are let go
SHADOW = QColor(0, 0, 0, 40)
STALE_OPACITY = 0.3  # of a page that is about to be replaced
CAPTION_PIXELS = 20
ROOM_AROUND_PAGE_PIXELS = 40  # for its caption and the gaps, above and below


class Sheets(NamedTuple):
    """A PDF and the deck that it was made from."""

    deck: Deck | None = None
    pdf: bytes = b""
    digest: str = ""
    page_sizes: Sequence[tuple[float, float]] = ()
    contents: Sequence[Message] = ()  # what each page holds


class SheetTiles(TileGrid):
    """One tile for each page."""

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(renders, tr("Sheets"), width=280, zoom_range=(160, 1200), caption_height=CAPTION_PIXELS)
        self.setSelectionMode(TileGrid.SelectionMode.NoSelection)
        self.shown = Sheets()
        self.is_stale = False
        self._page_aspect = USUAL_ASPECT
        self._last_images: dict[int, QImage] = {}  # each is shown until its successor is ready

    def show_sheets(self, sheets: Sheets) -> None:
        """Show these pages in place of the earlier ones."""
        if sheets.page_sizes != self.shown.page_sizes:
            self._last_images = {}
        self.shown = sheets
        numbered = enumerate(sheets.contents, 1)
        self.set_names([tr("Page {number} · {content}", number=number, content=name) for number, name in numbered])
        tallest = max((height / width for width, height in sheets.page_sizes), default=USUAL_ASPECT)
        self._page_aspect = min(tallest, TALLEST_ASPECT)
        self.set_aspect(self._page_aspect)

    def set_stale(self, is_stale: bool) -> None:
        """Fade the pages while they show an earlier deck."""
        if is_stale != self.is_stale:
            self.is_stale = is_stale
            self.repaint_soon()

    def wanted_width(self) -> int:
        """Return the usual width, or less in a window that is too low for a whole page."""
        fitting = round((self.viewport().height() - ROOM_AROUND_PAGE_PIXELS) / self._page_aspect)
        return self.zoomed_width or max(min(self.usual_width, fitting), self.zoom_range[0])

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        width, height = self.shown.page_sizes[row]
        room = self.picture_rect(rect).adjusted(4, 4, -4, 0)
        zoom = min(room.width() / width, room.height() / height)
        page = QRectF(0, 0, width * zoom, height * zoom)
        page.moveCenter(room.center())

        pixels_wide = self.device_width(page)
        pixels_high = max(1, round(pixels_wide * height / width))
        image = self._render(row, (pixels_wide, pixels_high))

        painter.fillRect(page.translated(1, 2), SHADOW)
        painter.fillRect(page, QColor("white"))
        if image is None or self.is_stale:
            painter.setOpacity(STALE_OPACITY)
        if row in self._last_images:
            painter.drawImage(page, self._last_images[row])
        painter.setOpacity(1)
        if row not in self._last_images:
            painter.setPen(QColor(icons.GREY))
            painter.drawText(page, Qt.AlignmentFlag.AlignCenter, tr("Drawing…"))
        self.paint_captioned(painter, rect, None, self.items.index(row, 0).data())

    def _render(self, row: int, size: tuple[int, int]) -> QImage | None:
        """Return the image of a page, or None while it is being rendered."""
        pdf = self.shown.pdf
        key = (self.shown.digest, row, size)
        image = self.renders.image(key, lambda: painting.to_qt(pdfium.render(pdf, row, size=size)))
        if image:
            self._last_images = {
                other: kept for other, kept in self._last_images.items() if abs(other - row) < NEARBY_PAGES
            }
            self._last_images[row] = image
        return image


class SheetsView(TableBackdrop):
    """The tiles, or in their place what stands in their way."""

    problems_asked = Signal()

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self._task: Task | None = None
        self._wanted: Deck | None = None  # the deck whose sheets were last asked for
        self._failure: Message | None = None  # why those could not be drawn

        self.tiles = SheetTiles(renders)
        self.zoom = ZoomSlider(self.tiles)
        self.activity = label(role="strong")
        bar = row(self.activity, STRETCH, label(tr("Zoom"), "quiet"), self.zoom)
        bar.setContentsMargins(16, 8, 8, 0)
        self._pages = container(column(bar, self.tiles, spacing=0))

        self.headline = centred_label(role="heading", wrap=True)
        self.reason = centred_label(wrap=True)
        self.mend = button(tr("See what to do"), self.problems_asked.emit, tip=tr("Open the list of things to check."))
        self.retry = button(tr("Try again"), self._retry, tip=tr("Draw the sheets."))
        buttons = row(STRETCH, self.mend, self.retry, STRETCH)
        self._notice = container(column(STRETCH, self.headline, self.reason, buttons, STRETCH, margin=24))
        self.setLayout(column(self._pages, self._notice, spacing=0))

        for signal in (session.changed, session.previewed, session.reading_changed):
            signal.connect(self._refresh)
        session.tasks.changed.connect(self._show_state)
        session.closed.connect(self._forget)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _forget(self) -> None:
        self.tiles.show_sheets(Sheets())
        self._refresh()

    def _retry(self) -> None:
        self._wanted = None
        self._refresh()

    def _refresh(self) -> None:
        """Start to draw the deck's sheets, if they are needed and can be drawn."""
        session = self._session
        deck = session.deck
        if deck is not self._wanted:
            if self._task:
                self._task.cancel()
            self._wanted = None
            self._failure = None
            is_needed = self.isVisible() and deck is not self.tiles.shown.deck
            if is_needed and session.is_current and session.preview.has_pages:
                self._task = session.tasks.start(
                    lambda task: _make_sheets(deck, task), self._show_sheets, self._fail, has_cancel_button=True
                )
                self._wanted = deck
        self._show_state()

    def _show_sheets(self, sheets: Sheets) -> None:
        self.tiles.show_sheets(sheets)
        self._show_state()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, RondelleError):
            self._failure = error.message
        else:
            self._session.tasks.failed.emit(error)

    def _show_state(self) -> None:
        session = self._session
        has_ended = self._wanted is session.deck and self._task not in session.tasks.running
        if session.is_reading:
            self._show_notice(Message("Reading…"), Message("The sheets will be here in a moment."))
        elif self.tiles.shown.deck is session.deck:
            self._show_pages(is_stale=False)
        elif session.is_current and not session.preview.has_pages:
            errors = [problem.message for problem in session.preview.problems if problem.is_error]
            self._show_notice(Message("Cannot print yet"), errors[0] if errors else None, self.mend)
        elif has_ended:
            self._show_notice(Message("The sheets were not drawn"), self._failure, self.retry)
        elif self.tiles.shown.page_sizes:
            self._show_pages(is_stale=True)
        else:
            self._show_notice(Message("Drawing the sheets…"))

    def _show_pages(self, is_stale: bool) -> None:
        self.tiles.set_stale(is_stale)
        self.activity.setText(tr("Drawing the sheets…") if is_stale else "")
        self._notice.hide()
        self._pages.show()

    def _show_notice(self, headline: Message, reason: Message | None = None, way_on: QPushButton | None = None) -> None:
        self.headline.setText(tr(headline))
        self.reason.setText(tr(reason) if reason else "")
        for each in (self.mend, self.retry):
            each.setVisible(each is way_on)
        self._pages.hide()
        self._notice.show()


def _make_sheets(deck: Deck, task: Task) -> Sheets:
    from rondelle.export.formats.pdf import paint_deck
    from rondelle.export.instructions.pages import name_content
    from rondelle.export.sheets.contents import list_contents

    in_rgb = edits.with_settings(deck, press=None)  # a screen cannot proof inks
    pdf = paint_deck(in_rgb, lambda _, done, total: task.progress("drawing", done, total))
    contents = [name_content(content) for content in list_contents(deck)]
    return Sheets(deck, pdf, Blob.digest_of(pdf), pdfium.page_sizes(pdf), contents)
