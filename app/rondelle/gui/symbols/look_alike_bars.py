"""The bars above and below the grid: one says why look-alikes matter, and one offers to set different ones apart."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from rondelle.base.messages import Counted
from rondelle.deck.alike import answers
from rondelle.deck.alike.groups import Group
from rondelle.deck.checks.problems import Remedy
from rondelle.gui.problems.entry import Thumbnails
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, empty_layout, escape_ampersands, icon_button, label, row
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.render_cache import RenderCache

PICTURES_PIXELS = 148  # room for three


class LookAlikeBar(QFrame):
    """Shown while any group of look-alikes waits for an answer."""

    def __init__(self, tracker: ProblemTracker) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._tracker = tracker
        self.text = label(wrap=True)
        self.all_same = button(tr("All the same"), lambda: tracker.look_alikes.join(self._joinable()), icon="join")
        self.all_same.setToolTip(tr("Make one symbol of each group. Look them through first."))
        layout = row(self.text, self.all_same, margin=6, grow=self.text)
        layout.addStrut(self.all_same.sizeHint().height())  # so that the grid stays put when the button goes
        layout.setContentsMargins(12, 6, 8, 6)
        self.setLayout(layout)
        self.hide()
        tracker.changed.connect(self._refresh)

    def _joinable(self) -> list[Group]:
        return [group for group in self._tracker.look_alikes.groups if len(group.joinable) > 1]

    def _refresh(self) -> None:
        count = len(self._tracker.look_alikes.groups)
        text = Counted(
            "{count} group could make two cards seem to match twice. Are they the same, or different?",
            "{count} groups could make two cards seem to match twice. Are they the same, or different?",
            count,
        )
        self.text.setText(tr(text))
        self.all_same.setVisible(len(self._joinable()) > 1)
        self.setVisible(count > 0)


class SetApartBar(QFrame):
    """Shown after the user has called some look-alikes different, until the next edit."""

    def __init__(self, session: Session, renders: RenderCache, tracker: ProblemTracker) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._session = session
        self.buttons: list[QPushButton] = []
        self._ways = Flow()
        text = label(tr("Would you like to make them easier to tell apart?"), "strong", wrap=True)
        self.dismiss = icon_button("close", tr("Close"), self.hide)
        self.pictures = Thumbnails(session, renders, ())
        self.pictures.setFixedWidth(PICTURES_PIXELS)
        offer = column(row(text, self.dismiss, grow=text), self._ways, spacing=2)
        self.setLayout(row(self.pictures, offer, margin=8, grow=offer))
        self.hide()
        tracker.look_alikes.marked_different.connect(self._offer)
        session.changed.connect(self.hide)

    def _offer(self, group: Group) -> None:
        self.pictures.ids = group.ids
        self.pictures.update()
        empty_layout(self._ways)
        self.buttons = [self._button_for(way) for way in answers.ways_to_set_apart(self._session.deck, group.ids)]
        for way_button in self.buttons:
            self._ways.addWidget(way_button)
        self.setVisible(bool(self.buttons))

    def _button_for(self, way: Remedy) -> QPushButton:
        use = partial(self._session.edit, way.undo_label or way.label, way.edit)
        return button(escape_ampersands(tr(way.label)), use, tip=tr(way.explanation or way.label))
