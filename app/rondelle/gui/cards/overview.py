"""The whole deck."""

from collections.abc import Collection, Hashable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.designs.verify import RULES
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import Tabletop, button, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid, ZoomSlider

DIMMED = 0.28
MOST_IMAGES = 300


class CardTiles(TileGrid):
    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Cards"), 160)
        self._session = session
        self.numbers: list[int] = []  # as printed; 0 for a trimmed card
        self.lit: Collection[int] = ()
        self.matches: Collection[int] = ()
        self._images: dict[int, QImage] = {}  # each stays until its successor is ready
        self._keys: dict[int, Hashable] = {}

    def refresh(self) -> None:
        deck = self._session.preview.deck
        dealt = () if deck.obstacle else deck.dealt
        kept = iter(range(1, len(dealt) + 1))
        self.numbers = [0 if card.dropped else next(kept) for card in dealt]
        self._keys = {}
        self._images = {row: image for row, image in self._images.items() if row < len(dealt)}
        names = [", ".join(deck.by_id[spot.symbol].name for spot in card.spots) for card in dealt]
        self.set_names([f"{number or tr('Trimmed')}: {name}" for number, name in zip(self.numbers, names)])
        self.set_tile(aspect=deck.settings.card.height / deck.settings.card.width)

    def image(self, row: int, pixels: int) -> QImage | None:
        deck, ready = self._session.preview[:2]
        if row not in ready:
            return None
        card, number = deck.dealt[row], self.numbers[row]
        if row not in self._keys:
            self._keys[row] = card_drawing.key(deck, card, number)
        view = card_drawing.view(deck.settings.card)
        return self.renders.drawing(self._keys[row], lambda: card_drawing.items(deck, card, number), view, pixels)

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        deck, ready = self._session.preview[:2]
        card = deck.dealt[row]
        if image := self.image(row, self.pixels(rect)):
            self._images[row] = image
            if len(self._images) > MOST_IMAGES:
                self._images = {row: image}
        ringed = self.matches if self.selectionModel().isRowSelected(row) and self.matches else self.lit
        found = [spot.placement for spot in card.spots if spot.symbol in ringed and row in ready]
        painter.setOpacity(DIMMED if card.dropped or (self.lit and not found) else 1)
        self.paint_captioned(painter, rect, self._images.get(row), str(self.numbers[row] or tr("trimmed")))
        painter.setTransform(card_drawing.transform(deck.settings.card, self.picture_rect(rect)), True)
        if row not in self._images:
            painter.fillPath(painting.qt_path(deck.settings.card.outline()), self.palette().mid())
        card_drawing.ring(painter, found, self.palette().accent().color())


class CardsView(Tabletop):
    opened = Signal(int)
    all_wanted = Signal()
    reprint_asked = Signal(list)

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.tiles = CardTiles(session, renders)
        self.hint = label(role="quiet", wrap=True)
        self.obstacle = label(role="heading", wrap=True)
        self.obstacle.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.obstacle.setMargin(40)
        self.show_all = button(tr("Show all"), self.all_wanted.emit)
        self.drop = button(tr("Drop"), self._toggle_dropped)
        self.shuffle = button(tr("Shuffle these"), self._shuffle)
        self.reprint = button(tr("Print these…"), lambda: self.reprint_asked.emit(self._chosen_numbers()))
        self.reprint.setToolTip(tr("A PDF of only these cards, without the extra pages."))
        self.zoom = ZoomSlider(self.tiles, 80, 600)
        self.setFocusProxy(self.tiles)
        bar = row(
            self.hint,
            self.show_all,
            self.reprint,
            self.shuffle,
            self.drop,
            label(tr("Zoom"), "quiet"),
            self.zoom,
            margin=8,
        )
        bar.setStretch(0, 1)
        bar.addStrut(self.drop.sizeHint().height() + 4)
        layout = column(bar, self.obstacle, self.tiles, spacing=0)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)

        self.tiles.pressed.connect(self.all_wanted)
        self.tiles.activated.connect(lambda index: self.opened.emit(index.row()))
        self.tiles.selectionModel().selectionChanged.connect(self._describe)
        session.previewed.connect(self._refresh)
        session.changed.connect(self._describe)
        session.arrived.connect(self._show_obstacle)
        self._refresh()

    def light_up(self, symbols: Collection[int]) -> None:
        self.tiles.lit = symbols
        self._describe()

    def _refresh(self) -> None:
        self.tiles.refresh()
        self._show_obstacle()
        self._describe()

    def _show_obstacle(self) -> None:
        waiting = self._session.is_reading and not self.tiles.numbers
        text = tr("Reading…") if waiting else tr(self._session.preview.deck.obstacle or "")
        self.obstacle.setText(text)
        self.obstacle.setVisible(bool(text))
        self.tiles.setVisible(not text)

    def _chosen(self) -> list[int]:
        deck = self._session.preview.deck  # which the tiles may not have caught up with
        return [row for row in self.tiles.selected_rows() if row < len(deck.dealt) and not deck.obstacle]

    def _chosen_numbers(self) -> list[int]:
        return [
            number for row in self._chosen() if row < len(self.tiles.numbers) and (number := self.tiles.numbers[row])
        ]

    def _describe(self) -> None:
        deck, rows = self._session.preview.deck, self._chosen()
        held = [{spot.symbol for spot in deck.dealt[row].spots} for row in rows]
        group = RULES[deck.settings.game][0]
        self.tiles.matches = set.intersection(*held) if len(held) == group else ()
        if names := [deck.by_id[symbol].label for symbol in self.tiles.matches]:
            self.hint.setText(tr("Their match: {names}", names=" + ".join(names)))
        elif self.tiles.lit:
            self.hint.setText(tr("These cards have what is selected."))
        elif rows or not self.tiles.numbers:
            self.hint.clear()
        elif group == 2:
            self.hint.setText(tr("Double-click a card to arrange it. Select two to see their match."))
        else:
            self.hint.setText(tr("Double-click a card to arrange it. Select three to see their match."))
        self.drop.setText(tr("Keep") if rows and all(deck.dealt[r].dropped for r in rows) else tr("Drop"))
        self.show_all.setVisible(bool(self.tiles.lit))
        for each in (self.drop, self.shuffle):
            each.setVisible(bool(rows))
            each.setEnabled(self._session.deck is deck)
        self.reprint.setVisible(bool(self._chosen_numbers()))
        self.tiles.repaint_soon()

    def _toggle_dropped(self) -> None:
        def toggle(deck: Deck) -> Deck:
            return edits.set_dropped(deck, rows, not all(deck.dealt[row].dropped for row in rows))

        rows = self._chosen()
        self._session.edit(Message("Drop or keep cards"), toggle)

    def _shuffle(self) -> None:
        self._session.edit(Message("Shuffle cards"), lambda deck: edits.shuffle_cards(deck, self._chosen()))
