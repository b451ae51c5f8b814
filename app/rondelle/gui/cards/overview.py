"""The "All cards" view: the whole deck as tiles, where cards can be compared, dropped, shuffled and reprinted."""

from collections.abc import Collection, Hashable

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QSizePolicy

from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.filler import top_up
from rondelle.deck.model import Card, Deck
from rondelle.designs.verify import RULES
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, button, centred_label, column, container, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.tiles import TileGrid

DIMMED_OPACITY = 0.28
MAX_IMAGES = 300


class CardTiles(TileGrid):
    """One tile for each dealt card and for any reverse, the trimmed ones too, in the order of printing."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(renders, tr("Cards"), width=170, zoom_range=(80, 600))
        self._session = session
        self.indices: list[int] = []  # of each tile's card in `Deck.dealt`
        self.numbers: list[int] = []  # each tile's printed number; 0 for a trimmed card
        self.highlighted: Collection[int] = ()  # the ids of symbols to ring on every card
        self.matches: Collection[int] = ()  # the ids of symbols to ring on the selected cards
        self._last_images: dict[int, QImage] = {}  # each is shown until its successor is ready
        self._cache_keys: dict[int, Hashable] = {}

    def refresh(self) -> None:
        """Follow the session's preview."""
        deck = self._session.preview.deck
        numbers = {} if deck.obstacle else deck.printed_numbers
        self.indices = list(numbers)
        self.numbers = list(numbers.values())
        dealt = [deck.dealt[index] for index in self.indices]
        self._cache_keys = {}
        self._last_images = {row: image for row, image in self._last_images.items() if row < len(dealt)}
        self.set_names([_describe_card(deck, card, number) for card, number in zip(dealt, self.numbers)])
        self.set_aspect(deck.settings.card.height / deck.settings.card.width)

    def image(self, row: int, pixels: int) -> QImage | None:
        """Return an image of a card, so many pixels wide, or None until it has been packed and drawn."""
        preview = self._session.preview
        if self.indices[row] not in preview.ready:
            return None
        deck = preview.deck
        card = deck.dealt[self.indices[row]]
        number = self.numbers[row]
        if row not in self._cache_keys:
            self._cache_keys[row] = card_drawing.cache_key(deck, card, number)
        key = self._cache_keys[row]
        view = card_drawing.view_box(deck.settings.card)
        return self.renders.drawing(key, lambda: card_drawing.draw_card(deck, card, number), view, pixels)

    def paint_tile(self, painter: QPainter, row: int, rect: QRectF) -> None:
        deck = self._session.preview.deck
        shape = deck.settings.card
        image = self._newest_image(row, self.device_width(rect))
        ringed = self._ringed_placements(row)
        card = deck.dealt[self.indices[row]]
        is_dimmed = card.dropped or (self.highlighted and not ringed)
        painter.setOpacity(DIMMED_OPACITY if is_dimmed else 1)
        self.paint_captioned(
            painter, rect, image, card_drawing.with_role(deck, card, str(self.numbers[row] or tr("trimmed")))
        )
        painter.setTransform(card_drawing.fit_transform(shape, self.picture_rect(rect)), combine=True)
        if image is None:
            painter.fillPath(painting.qt_path(shape.outline()), self.palette().mid())
        card_drawing.paint_rings(painter, ringed, self.palette().accent().color())

    def _newest_image(self, row: int, pixels: int) -> QImage | None:
        image = self.image(row, pixels)
        if image:
            self._last_images[row] = image
            if len(self._last_images) > MAX_IMAGES:
                self._last_images = {row: image}
        return self._last_images.get(row)

    def _ringed_placements(self, row: int) -> list[Placement | None]:
        preview = self._session.preview
        index = self.indices[row]
        if index not in preview.ready:
            return []
        shows_match = self.matches and self.selectionModel().isRowSelected(row)
        symbols = self.matches if shows_match else self.highlighted
        return [spot.placement for spot in preview.deck.dealt[index].spots if spot.symbol in symbols]


class CardsView(TableBackdrop):
    """The tiles, with a hint and the buttons that act on the selected cards."""

    opened = Signal(int)  # the index of a card to arrange
    reprint_asked = Signal(list)  # printed numbers

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.tiles = CardTiles(session, renders)
        self.hint = label(role="quiet", wrap=True)
        self.obstacle = centred_label(role="strong", wrap=True)  # in place of the tiles, why there are no cards
        self.top_up = button(tr("Add from the library"), session.top_up, icon="library")
        self.top_up.setToolTip(tr("Fill the deck with built-in pictures. They make way when you add your own."))
        self._no_cards = container(
            column(STRETCH, self.obstacle, row(STRETCH, self.top_up, STRETCH), STRETCH, margin=12)
        )
        self.show_all = button(tr("Show all"), lambda: self.highlight(()), tip=tr("See every card of the deck."))
        self.drop = button(tr("Drop"), self._toggle_dropped, tip=tr("Choose which cards are trimmed from the deck."))
        self.shuffle = button(tr("Shuffle these"), self._shuffle, tip=tr("Arrange their symbols anew."))
        self.reprint = button(tr("Print these…"), lambda: self.reprint_asked.emit(self._selected_numbers()))
        self.reprint.setToolTip(tr("A PDF of only these cards, without the extra pages."))
        self._lay_out()

        self.tiles.pressed.connect(lambda: self.highlight(()))
        session.closed.connect(lambda: self.highlight(()))
        self.tiles.activated.connect(lambda index: self.opened.emit(self.tiles.indices[index.row()]))
        self.tiles.selectionModel().selectionChanged.connect(self._follow_selection)
        session.previewed.connect(self._refresh)
        session.changed.connect(self._follow_selection)
        session.reading_changed.connect(self._show_obstacle)
        self._refresh()

    def highlight(self, symbols: Collection[int]) -> None:
        """Ring the symbols with these ids, and dim the cards that have none of them."""
        self.tiles.highlighted = symbols
        self._follow_selection()

    def _lay_out(self) -> None:
        buttons = (self.show_all, self.reprint, self.shuffle, self.drop)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        bar = row(self.hint, *buttons, margin=6, spacing=4, grow=self.hint)
        bar.setContentsMargins(12, 4, 8, 4)
        bar.addStrut(self.drop.sizeHint().height())  # so that the tiles stay put when buttons appear
        layout = column(self._no_cards, self.tiles, bar, spacing=0, grow=self.tiles)
        layout.setStretchFactor(self._no_cards, 1)
        self.setLayout(layout)

    def _refresh(self) -> None:
        self.tiles.refresh()
        self._show_obstacle()
        self._follow_selection()

    def _show_obstacle(self) -> None:
        if not self._session.preview.deck.symbols:
            text = tr("Reading…")
        else:
            text = tr(self._session.preview.deck.obstacle or "")
        self.obstacle.setText(text)
        self._no_cards.setVisible(bool(text))
        self.top_up.setVisible(self._session.is_current and _lacks_symbols(self._session.deck))
        self.tiles.setVisible(not text)

    def _selected_indices(self) -> list[int]:
        """Return where the selected cards are in `Deck.dealt`."""
        deck = self._session.preview.deck
        if deck.obstacle:
            return []
        # The tiles may not have caught up with a deck that has shrunk.
        in_order = list(deck.printed_numbers)
        return [in_order[row] for row in self.tiles.selected_rows() if row < len(in_order)]

    def _selected_numbers(self) -> list[int]:
        """Return the printed numbers of the selected cards. Trimmed cards have none."""
        numbers = self._session.preview.deck.printed_numbers
        return list(dict.fromkeys(numbers[index] for index in self._selected_indices() if numbers[index]))

    def _follow_selection(self) -> None:
        """Bring the rings, the hint and the buttons up to date."""
        deck = self._session.preview.deck
        indices = self._selected_indices()
        selected = [deck.dealt[index] for index in indices]
        cards_per_match, _ = RULES[deck.settings.game]
        are_different_cards = len({deck.sides_of(index) for index in indices}) == len(indices) == cards_per_match
        self.tiles.matches = card_drawing.shared_symbols(selected) if are_different_cards else ()
        self.hint.setText(self._hint_text(bool(selected), cards_per_match))

        are_all_dropped = bool(selected) and all(card.dropped for card in selected)
        self.drop.setText(tr("Keep") if are_all_dropped else tr("Drop"))
        self.show_all.setVisible(bool(self.tiles.highlighted))
        for edit_button in (self.drop, self.shuffle):
            edit_button.setVisible(bool(selected))
            edit_button.setEnabled(self._session.deck is deck)
        self.reprint.setVisible(bool(self._selected_numbers()))
        self.tiles.repaint_soon()

    def _hint_text(self, has_selection: bool, cards_per_match: int) -> str:
        if self.tiles.matches:
            names = [self._session.preview.deck.by_id[symbol].label for symbol in self.tiles.matches]
            return tr("Their match: {names}", names=" + ".join(names))
        if self.tiles.highlighted:
            return tr("These cards have that symbol.")
        if has_selection or not self.tiles.numbers:
            return ""
        if cards_per_match == 2:
            return tr("Double-click a card to arrange it. Select two to see their match.")
        return tr("Double-click a card to arrange it. Select three to see their match.")

    def _toggle_dropped(self) -> None:
        indices = self._selected_indices()

        def toggle(deck: Deck) -> Deck:
            are_all_dropped = all(deck.dealt[index].dropped for index in indices)
            return edits.set_dropped(deck, indices, not are_all_dropped)

        self._session.edit(Message("Drop or keep cards"), toggle)

    def _shuffle(self) -> None:
        self._session.edit(Message("Shuffle cards"), lambda deck: edits.shuffle_cards(deck, self._selected_indices()))


def _lacks_symbols(deck: Deck) -> bool:
    return bool(deck.symbols and deck.obstacle) and top_up.plan_to_fill(deck).missing > 0


def _describe_card(deck: Deck, card: Card, number: int) -> str:
    names = ", ".join(deck.by_id[spot.symbol].name for spot in card.spots)
    title = card_drawing.with_role(deck, card, str(number or tr("Trimmed")))
    return f"{title}: {names}"
