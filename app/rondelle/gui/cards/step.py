"""The second step: the cards, and beside them the deck's size, shape and style."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import SETTINGS
from rondelle.gui.cards.editor import CardEditor
from rondelle.gui.cards.overview import CardsView
from rondelle.gui.cards.play_view import PlayView
from rondelle.gui.cards.size_picker import SizePicker
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, button, column, label, row
from rondelle.gui.widgets.choices import Segment, Segments
from rondelle.gui.widgets.fields import CheckBox
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step


class CardsStep(Step):
    """Its middle shows one of three views: `overview`, `editor` or `play`."""

    view_changed = Signal()

    def __init__(self, session: Session, renders: RenderCache, settings: SettingFields) -> None:
        super().__init__()
        self._session = session
        self.overview = CardsView(session, renders)
        self.editor = CardEditor(session, renders)
        self.play = PlayView(session, renders)
        self._views = QStackedWidget()
        for view in (self.overview, self.editor, self.play):
            self._views.addWidget(view)
        self.switch = self._make_switch()
        self.shuffle = button(tr("Shuffle"), self.shuffle_deck, icon="shuffle")
        self.shuffle.setToolTip(tr("Deal and arrange every card anew."))

        self.size_picker = SizePicker(session)
        settings.register("order", self.size_picker.sizes)
        settings.register("cards", self.size_picker.count)
        self.upright = CheckBox(tr("Keep everything upright"))
        self.upright.setToolTip(tr("No word or picture is turned, which helps young readers."))
        self.words = Fold(tr(Section.WORDS.value), column(self.upright, settings.form(Section.WORDS)))
        self.more = Fold(tr(Section.LAYOUT.value), column(settings.form(Section.LAYOUT), self.shuffle))
        deck_size = column(label(tr(Section.DECK.value), "heading"), self.size_picker)
        style = column(label(tr(Section.STYLE.value), "heading"), settings.form(Section.STYLE), spacing=4)
        middle = TableBackdrop()
        bar = row(self.switch, STRETCH)
        bar.setContentsMargins(8, 8, 8, 0)
        middle.setLayout(column(bar, self._views, spacing=0))
        self.lay_out(middle, deck_size, style, self.words, self.more, next_step=tr("Back and box"))

        self.switch.picked.connect(self._views.setCurrentWidget)
        self._views.currentChanged.connect(self._follow_view)
        self.upright.picked.connect(self._set_upright)
        session.changed.connect(lambda: self.upright.show_value(session.deck.settings.rotation == 0))
        self.overview.opened.connect(self._open_card)
        session.closed.connect(lambda: self._views.setCurrentWidget(self.overview))
        self._follow_view()

    @property
    def needs_steady_cards(self) -> bool:
        """Return whether a card is being arranged or played, so that its symbols must not change."""
        return self._views.currentWidget() is not self.overview

    def show_view(self, view: TableBackdrop) -> None:
        """Show one of the three views, and give it the focus."""
        self._views.setCurrentWidget(view)
        self.focus_middle()

    def shuffle_deck(self) -> None:
        """Deal and arrange every card anew."""
        self._session.edit(Message("Shuffle"), edits.shuffle_deck)

    def zoom_by(self, steps: int) -> None:
        self.overview.tiles.zoom_by(steps)

    def _make_switch(self) -> Segments:
        segments = {
            self.overview: Segment(tr("All cards"), icon("grid"), tr("See every card of the deck.")),
            self.editor: Segment(tr("One card"), icon("circle"), tr("Move, turn and resize the symbols of a card.")),
            self.play: Segment(tr("Play"), icon("play"), tr("Try the deck before you cut it out.")),
        }
        return Segments(tr("Preview"), segments)

    def _set_upright(self, is_upright: bool) -> None:
        declared = SETTINGS["rotation"]
        self._session.change_settings(Message(declared.label), rotation=0 if is_upright else declared.default)

    def _follow_view(self) -> None:
        view = self._views.currentWidget()
        self.switch.show_value(view)
        self.view_changed.emit()

    def _open_card(self, index: int) -> None:
        self.editor.open(index)
        self.show_view(self.editor)
