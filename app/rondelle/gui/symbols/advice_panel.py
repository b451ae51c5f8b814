"""Say what the symbols give and what would give more, with a button for each way there."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from rondelle.base.messages import Message
from rondelle.deck import advice, presets
from rondelle.deck.checks.words import why_colours_changed
from rondelle.deck.model import Deck
from rondelle.deck.presets import SHOP_COUNT
from rondelle.deck.words import showing
from rondelle.gui.cards.size_picker import TrimBox
from rondelle.gui.session import Session
from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.symbols.showing_dialog import title_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, container, label, menu_button, row
from rondelle.symbols.library import sets

CLASSIC_CARDS = 57


class AdvicePanel(QWidget):
    """Shows only the buttons that apply."""

    pictures_asked = Signal()
    showing_asked = Signal()
    look_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._other_order: int | None = None  # the design that the `other_way` button offers
        self.headline = label(role="heading", wrap=True)
        self.detail = label(role="quiet", wrap=True)
        self.more = label(wrap=True)
        self.trim = TrimBox(session)
        self._trim_row = container(row(self.trim, label(tr("like the game in shops"), "quiet", wrap=True), STRETCH))
        self.top_up = menu_button("", self._make_themes_menu(), "library")
        self.top_up.setToolTip(tr("Fill the deck with built-in pictures. They make way when you add your own."))
        self.other_way = button("", self._use_other_design, tip=tr("More of your symbols would be on the cards."))
        self.illustrate = button("", self.pictures_asked.emit, icon="search")
        self.illustrate.setToolTip(tr("Look in the library for a picture of each word."))
        self.showing = button("", self.showing_asked.emit, icon="edit", tip=tr("What should the cards show?"))
        self._showing_part = container(column(label(tr("The cards show"), "strong"), self.showing, spacing=4))
        self.about_colours = label(role="quiet", wrap=True)
        self.gift = button(tr("A gift? Choose a look"), self.look_asked.emit, icon="back")
        self.gift.setToolTip(tr("A ready-made design for the backs, the box and the leaflet."))
        for_size = (self.detail, self._trim_row, self.more, self.top_up, self.other_way)
        self._advice_parts = (*for_size, self._showing_part, self.illustrate, self.about_colours, self.gift)
        self.setLayout(column(self.headline, *self._advice_parts))

    def refresh(self) -> None:
        """Follow the session. Just after an edit, the last advice stays until the deck has been dealt again."""
        session = self._session
        arriving = session.arriving
        read_count = sum(arrival.is_read for arrival in arriving)
        if read_count:
            self._show_only(tr("Reading… {number} so far.", number=read_count))
        elif arriving or not session.preview.deck.symbols:
            self._show_only(tr("Reading…"))
        elif session.preview.deck is session.deck:
            self._show_advice(session.deck)

    def _show_only(self, headline: str) -> None:
        self.headline.setText(headline)
        for part in self._advice_parts:
            part.hide()

    def _show_advice(self, deck: Deck) -> None:
        advised = advice.advise(deck)
        self.headline.setText(tr(advised.headline))
        for sentence, message in ((self.detail, advised.detail), (self.more, advised.more)):
            sentence.setText(tr(message or ""))
            sentence.setVisible(bool(message))
        can_be_trimmed = SHOP_COUNT < self._session.preview.card_count <= CLASSIC_CARDS
        self._trim_row.setVisible(can_be_trimmed or deck.settings.cards == SHOP_COUNT)

        self.top_up.setVisible(advised.to_fill is not None)
        if advised.to_fill:
            self.top_up.setText(tr("Add {missing} from the library", missing=advised.to_fill.missing))

        other = advised.other_design
        self.other_way.setVisible(other is not None)
        if other:
            self._other_order = other.order
            text = tr("Make {cards} cards of {per_card} instead", cards=other.cards, per_card=other.per_card)
            self.other_way.setText(text)

        self.gift.setVisible(advice.wants_a_look(deck))
        self._show_advice_on_words(deck)

    def _show_advice_on_words(self, deck: Deck) -> None:
        is_word_deck = showing.is_word_deck(deck)
        shown = showing.shown_in(deck)
        self._showing_part.setVisible(is_word_deck)
        self.showing.setText(tr(title_of(shown, deck)) + "…")
        next_step = None if is_word_deck and shown == "words" else advice.next_step_for_words(deck)
        self.illustrate.setVisible(next_step is not None)
        self.illustrate.setText(tr(next_step or ""))
        why_plain = why_colours_changed(deck)
        self.about_colours.setText(tr(why_plain or ""))
        self.about_colours.setVisible(why_plain is not None)

    def _make_themes_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("A bit of everything"), lambda: self._session.top_up())
        menu.addSeparator()
        for name in sets.THEMES:
            menu.addAction(icon_of(sets.ICONS[name]), tr(sets.TITLES[name]), partial(self._session.top_up, name))
        return menu

    def _use_other_design(self) -> None:
        self._session.edit(Message("Change the deck"), partial(presets.use_order, order=self._other_order))
