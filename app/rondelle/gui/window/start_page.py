"""What the window shows before there is a deck: an example, ways to begin, recent decks and the built-in sets."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from rondelle.base.geometry import Placement
from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import (
    STRETCH,
    TableBackdrop,
    button,
    centred_label,
    column,
    configure,
    escape_ampersands,
    label,
    plain_tooltip,
    row,
)
from rondelle.gui.widgets.small_screens import WrappingGrid, scroll_area
from rondelle.symbols.library import entries, sets

EXAMPLE_FROM_HEIGHT_PIXELS = 560  # a lower window has no room for the example
MAX_RECENT_SHOWN = 4
RECENT_NAME_PIXELS = 160

# The two cards of the example. Lengths are in card radii, and here a placement's scale is the picture's width.
_MATCH = "🐞"
_LEFT_CARD = {
    _MATCH: Placement(0.5, 0.2, 0.72, 20),
    "🚀": Placement(-0.3, -0.35, 1.0, -20),
    "🍒": Placement(-0.33, 0.48, 0.72, -15),
    "⭐": Placement(0.4, -0.5, 0.55, 12),
}
_RIGHT_CARD = {
    _MATCH: Placement(-0.52, -0.28, 0.52, -40),
    "🐙": Placement(0.3, 0.32, 1.0, -14),
    "🎈": Placement(0.2, -0.5, 0.8, 55),
    "🔑": Placement(-0.45, 0.42, 0.66, 80),
}
_CARD_OFFSET = 1.06  # from the middle of the widget to a card's centre


class _Example(QWidget):
    """Two cards, with a ring around the symbol that they share."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Two cards that share one symbol"), minimumHeight=150, maximumHeight=230)

    def sizeHint(self) -> QSize:
        return QSize(480, 190)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = self.height() / 2 - 4
        with painting.smooth_painter(self) as painter:
            for offset, card in ((-_CARD_OFFSET, _LEFT_CARD), (_CARD_OFFSET, _RIGHT_CARD)):
                painter.resetTransform()
                painter.translate(self.width() / 2 + offset * radius, self.height() / 2)
                painter.scale(radius, radius)
                self._paint_card(painter, card)

    def _paint_card(self, painter: QPainter, card: dict[str, Placement]) -> None:
        painter.setPen(QPen(self.palette().mid().color(), 0.012))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(), 1, 1)
        for emoji, placement in card.items():
            side = placement.scale
            painter.save()
            painter.translate(placement.x, placement.y)
            painter.rotate(placement.angle)
            QSvgRenderer(str(entries.path_of(emoji))).render(painter, QRectF(-side / 2, -side / 2, side, side))
            painter.restore()
        match = card[_MATCH]
        ring_radius = 0.52 * match.scale
        painter.setPen(QPen(self.palette().accent().color(), 0.028))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(match.x, match.y), ring_radius, ring_radius)


class StartPage(TableBackdrop):
    """Only signals what the user chose; the main window acts on it."""

    folder_asked = Signal()
    words_asked = Signal()
    deck_asked = Signal()
    source_chosen = Signal(list)  # a recent deck or a built-in set, as a list of one source

    def __init__(self) -> None:
        super().__init__()
        self.choose = button(tr("Choose a folder…"), self.folder_asked.emit, "primary")
        self.words = button(tr("Type words…"), self.words_asked.emit)
        self.open = button(tr("Open a deck…"), self.deck_asked.emit)
        for other in (self.words, self.open):
            other.setMinimumHeight(self.choose.sizeHint().height())
        self.sets = {name: self._make_set_button(name, emoji) for name, emoji in sets.ICONS.items()}
        self._recent = row()
        self._example = _Example()
        invitation = tr("Drop a folder of photos or drawings here. Any two cards will share exactly one.")
        content = column(
            STRETCH,
            self._example,
            centred_label(tr("Make a card game from your own pictures"), "title", wrap=True),
            centred_label(invitation, wrap=True),
            row(STRETCH, self.choose, self.words, self.open, STRETCH, margin=6),
            row(STRETCH, self._recent, STRETCH),
            centred_label(tr("or try a built-in set"), "quiet"),
            WrappingGrid(list(self.sets.values())),
            STRETCH,
            margin=12,
            spacing=10,
        )
        self.setLayout(column(scroll_area(content)))

    def show_recent(self, paths: Sequence[Path]) -> None:
        """Show a button for each of the first few recent decks."""
        self._clear_recent()
        if paths:
            self._recent.addWidget(label(tr("Recent:"), "quiet"))
        for path in paths[:MAX_RECENT_SHOWN]:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideRight, RECENT_NAME_PIXELS)
            opener = button(escape_ampersands(name), partial(self.source_chosen.emit, [path]))
            opener.setToolTip(plain_tooltip(str(path)))
            self._recent.addWidget(opener)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._example.setVisible(self.height() >= EXAMPLE_FROM_HEIGHT_PIXELS)

    def _clear_recent(self) -> None:
        while self._recent.count():
            item = self._recent.takeAt(0)
            widget = item.widget() if item else None
            if widget:
                widget.deleteLater()

    def _make_set_button(self, name: str, emoji: str) -> QToolButton:
        set_button = configure(
            QToolButton(),
            text=tr(sets.TITLES[name]),
            icon=icon_of(emoji),
            iconSize=QSize(48, 48),
            toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon,
            minimumWidth=104,
        )
        set_button.setProperty("role", "set")
        set_button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        set_button.clicked.connect(lambda: self.source_chosen.emit([f"set:{name}"]))
        return set_button
