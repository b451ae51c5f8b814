"""The first step: a large grid of the symbols, and beside it what they give and a live card."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu

from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols.advice_panel import AdvicePanel
from rondelle.gui.symbols.commands import SymbolCommands
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.symbols.live_card import LiveCard
from rondelle.gui.symbols.look_alike_bars import LookAlikeBar, SetApartBar
from rondelle.gui.symbols.outline_chooser import OutlineChooser
from rondelle.gui.symbols.photo_bar import PhotoBar
from rondelle.gui.symbols.questions import QuestionBoxes
from rondelle.gui.symbols.selection_panel import SelectionPanel
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import TableBackdrop, column, container, menu_button
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step

ARRIVALS_REFRESH_MS = 80


class SymbolsStep(Step):
    """While symbols are selected, the panel is about those and not about the deck. `Menus` fills `add_menu`."""

    selected = Signal()  # the selection may have changed

    def __init__(
        self,
        session: Session,
        renders: RenderCache,
        tracker: ProblemTracker,
        ask_for_picture: Callable[[], Path | None],
    ) -> None:
        super().__init__()
        self.tiles = SymbolGrid(session, renders, tracker)
        self.commands = SymbolCommands(session, tracker, self.tiles, ask_for_picture)
        self.outlines = OutlineChooser(session, self.tiles)
        self.questions = QuestionBoxes(session, tracker, self.tiles)
        self.look_alikes = LookAlikeBar(tracker)
        self.set_apart = SetApartBar(session, renders, tracker)
        self.add_menu = QMenu(self)
        self.add = menu_button(tr("Add pictures or words"), self.add_menu, "add")
        self.add.setToolTip(tr("You can also drop files on the window, or paste them."))
        self.advice = AdvicePanel(session)
        self.photos = PhotoBar(session, tracker)
        self.selection = SelectionPanel(session, renders, tracker, self.commands)
        self.card = LiveCard(session, renders)
        self._about_deck = container(column(self.add, self.advice, self.photos, spacing=14))

        middle = TableBackdrop()
        stacked = (self.commands.swap_banner, self.look_alikes, self.tiles, self.set_apart)
        middle.setLayout(column(*stacked, spacing=0, grow=self.tiles))
        self.lay_out(middle, self._about_deck, self.selection, self.card, next_step=tr("Cards"))

        self._arrivals_timer = QTimer(self, singleShot=True, interval=ARRIVALS_REFRESH_MS)
        self._arrivals_timer.timeout.connect(self._show_arrivals)
        tracker.changed.connect(self._refresh)  # it follows every edit and every preview
        session.arrived.connect(self._refresh_soon)
        self.advice.pictures_asked.connect(self.commands.words.find_pictures)
        self.advice.showing_asked.connect(self.commands.words.ask_what_to_show)
        self.photos.look_over_asked.connect(self.commands.look_over)
        self.tiles.selectionModel().selectionChanged.connect(self._follow_selection)
        self._refresh()

    def zoom_by(self, steps: int) -> None:
        self.tiles.zoom_by(steps)

    def _refresh_soon(self) -> None:
        if not self._arrivals_timer.isActive():
            self._arrivals_timer.start()

    def _show_arrivals(self) -> None:
        self.tiles.refresh()
        self.advice.refresh()
        self.card.follow_arrivals()

    def _refresh(self) -> None:
        self._show_arrivals()
        self._follow_selection()

    def _follow_selection(self) -> None:
        ids = self.tiles.selected_ids()
        self._about_deck.setVisible(not ids)
        self.selection.refresh()
        self.outlines.follow_grid()
        self.card.show_symbol(ids[0] if len(ids) == 1 else 0)
        self.selected.emit()
