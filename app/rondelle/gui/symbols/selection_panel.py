"""What stands beside the grid while symbols are selected: their forms, their problems, and what to do with them."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from rondelle.base.messages import Counted
from rondelle.deck import symbol_forms
from rondelle.gui.problems.entries import ProblemEntries
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols.commands import SymbolCommands
from rondelle.gui.symbols.form_list import FormList
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, icon_button, label, menu_button, row
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Symbol

MOST_PROBLEMS_SHOWN = 3


class SelectionPanel(QWidget):
    """`Menus` fills its `menu`, which holds every command for symbols."""

    def __init__(
        self, session: Session, renders: RenderCache, tracker: ProblemTracker, commands: SymbolCommands
    ) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self._commands = commands
        self.title = label(role="heading", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.standing = label(role="quiet", wrap=True)
        self.deselect = icon_button("close", tr("Select nothing"), commands.grid.clearSelection)
        self.problems = ProblemEntries(session, renders, tracker, fewest_pictures=2)
        self.forms = FormList(session, renders)
        self.forms.opened.connect(commands.open_form)

        self.edit = button(tr("Edit…"), commands.edit, icon="edit", tip=tr("Change its picture, outline or words."))
        self.give_picture = button(tr("Give it a picture…"), commands.give_picture, icon="photo")
        self.give_picture.setToolTip(tr("Search the library, choose a file, or drop one on its tile. The word stays."))
        self.join = button(tr("Join"), commands.join, icon="join")
        self.join.setToolTip(tr("Make them one symbol, so that any of them matches any other."))
        self.leave_out = button(tr("Leave out"), commands.leave_out, icon="leave-out")
        self.leave_out.setToolTip(tr("Keep it in the deck, but off the cards."))
        self.bring_in = button(tr("Put on the cards"), commands.bring_in, icon="swap")
        self.bring_in.setToolTip(tr("If the cards are full, another makes room."))
        self.menu = QMenu(self)
        self.more = menu_button(tr("More"), self.menu, tip=tr("Everything that can be done with symbols."))

        heading = column(row(self.title, self.deselect, grow=self.title), self.standing, spacing=0)
        buttons = Flow(self.edit, self.give_picture, self.join, self.leave_out, self.bring_in, self.more)
        self.setLayout(column(heading, buttons, self.problems, self.forms, spacing=10))

    def refresh(self) -> None:
        """Follow the selection, and hide if there is none."""
        chosen = self._commands.chosen()
        only = chosen[0] if len(chosen) == 1 else None
        self.setVisible(bool(chosen))
        self.forms.show_symbol(only)
        self.problems.show_problems(self._tracker.problems_of(only.id)[:MOST_PROBLEMS_SHOWN] if only else [])
        if only:
            self.title.setText(only.name)
            self.standing.setText(self._standing_of(only))
        else:
            self.title.setText(tr(Counted("{count} symbol", "{count} symbols", len(chosen))))
            self.standing.clear()
        self.standing.setVisible(bool(only))
        are_off_the_cards = self._commands.are_off_the_cards()
        self.give_picture.setVisible(bool(only and not only.pictures))
        self.join.setVisible(len(chosen) > 1)
        self.leave_out.setVisible(not are_off_the_cards)
        self.bring_in.setVisible(are_off_the_cards)

    def _standing_of(self, symbol: Symbol) -> str:
        if not symbol.included:
            return tr("Left out")
        cards = self._session.preview.deck.kept
        count = sum(spot.symbol == symbol.id for card in cards for spot in card.spots)
        if not count:
            return tr("On no card")
        if len(symbol_forms.printed_indices(self._session.deck, symbol)) > 1:
            return tr(Counted("On {count} card, as one of these", "On {count} cards, as each of these in turn", count))
        return tr(Counted("On {count} card", "On {count} cards", count))
