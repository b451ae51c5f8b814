"""The question beside each group of look-alikes in the grid: the same, or different?"""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.alike import answers
from rondelle.deck.alike.groups import Group
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols.grid import SymbolGrid
from rondelle.gui.symbols.grid_rows import Question
from rondelle.gui.symbols.split import split_symbol
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    button,
    column,
    escape_ampersands,
    icon_button,
    label,
    plain_tooltip,
    row,
)


class QuestionBox(QWidget):
    """Two buttons for the usual answers, and a menu of the rarer ones."""

    def __init__(self, session: Session, tracker: ProblemTracker, group: Group) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.group = group
        self.setAccessibleName(tr(group.message))
        self.title = label(tr(group.title), "strong", wrap=True)
        self.title.setToolTip(plain_tooltip(tr(group.message)))
        if len(group.joinable) > 1:
            tip = tr("Make them one symbol, so that any of them matches any other.")
            self.same = button(tr("The same"), partial(tracker.look_alikes.join, [group]), tip=tip)
        else:  # a sticker of several people cannot stand for one of them
            tip = tr("Keep the picture of several off the cards.")
            self.same = button(tr("Leave out"), self._leave_out_containers, tip=tip)
        tip = tr("Players will tell them apart. Do not ask again.")
        self.different = button(tr("Different"), partial(tracker.look_alikes.mark_different, group), tip=tip)
        self.different.setEnabled(not group.is_identical)
        self.more = icon_button("more", tr("Other answers"), self._open_menu)
        self.menu = QMenu(self)

        top = row(self.title, self.more, spacing=2, grow=self.title)
        self.setLayout(column(STRETCH, top, row(self.same, self.different, spacing=4), STRETCH, margin=8, spacing=4))

    def _open_menu(self) -> None:
        group = self.group
        deck = self._session.deck
        self.menu.clear()
        if len(group.joinable) > 1:
            self._offer(Message("Keep only the best"), partial(answers.keep_best, ids=group.joinable))
        for id in group.containers:
            text = tr("Split “{name}” into people", name=deck.by_id[id].name)
            self.menu.addAction(escape_ampersands(text), partial(split_symbol, self._session, id))
        if len(group.ids) > 2:
            for id in group.ids:
                odd = Message("Only “{name}” is different", name=deck.by_id[id].name)
                self._offer(odd, partial(answers.take_out, ids=group.ids, odd=id))
        self.menu.addSeparator()
        for id in group.ids:
            leave_out = Message("Leave out “{name}”", name=deck.by_id[id].name)
            self._offer(leave_out, partial(edits.change_symbols, ids=[id], included=False))
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _offer(self, text: Message, edit: partial) -> None:
        self.menu.addAction(
            escape_ampersands(tr(text)), partial(self._tracker.look_alikes.answer, text, edit, [self.group])
        )

    def _leave_out_containers(self) -> None:
        leave_out = partial(edits.change_symbols, ids=self.group.surplus_containers, included=False)
        self._tracker.look_alikes.answer(Message("Use or leave out"), leave_out, [self.group])


class QuestionBoxes(QObject):
    """Keeps a box on each question of the grid. A box is made only once its place has been scrolled into view."""

    def __init__(self, session: Session, tracker: ProblemTracker, grid: SymbolGrid) -> None:
        super().__init__(grid)
        self._session = session
        self._tracker = tracker
        self._grid = grid
        self.boxes: list[QuestionBox] = []  # in the order of the grid
        grid.laid_out.connect(self._follow_grid)

    def _follow_grid(self) -> None:
        grid = self._grid
        spare = {box.group: box for box in self.boxes}
        self.boxes = []
        for index, question in enumerate(grid.rows):
            if not isinstance(question, Question):
                continue
            place = grid.tile_rect(index)
            box = spare.pop(question.group, None)
            if not box and place.intersects(grid.viewport().rect()):
                box = QuestionBox(self._session, self._tracker, question.group)
                box.setParent(grid.viewport())
            if box:
                box.setGeometry(place)
                box.show()
                self.boxes.append(box)
        loses_focus = any(box.isAncestorOf(grid.window().focusWidget() or grid) for box in spare.values())
        if loses_focus:  # so that the keyboard can answer one question after another
            (self.boxes[0].same if self.boxes else grid).setFocus()
        for box in spare.values():
            box.hide()
            box.deleteLater()
