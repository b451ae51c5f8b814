"""The Export button with what it will make."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rondelle.base.messages import Counted, Message
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    button,
    column,
    configure,
    container,
    escape_ampersands,
    label,
    menu_button,
    open_externally,
    row,
)


class ExportBar(QWidget):
    export_asked = Signal()
    reprint_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.written: Path | None = None
        self.summary = label(role="quiet")
        self.export = button(tr("Export PDF…"), self.export_asked.emit, "primary")
        self.menu = QMenu(self)
        self.more = configure(menu_button(tr("More"), self.menu), accessibleName=tr("Other formats, and printing"))
        self.more.setMinimumHeight(self.export.sizeHint().height())
        self.open = button(tr("Open"), self._open)
        self.open.hide()
        buttons = row(self.export, self.more)
        buttons.setStretch(0, 1)
        self.reprint = button("", self.reprint_asked.emit)
        self.reprint.setToolTip(tr("A PDF of only these cards, without the extra pages."))
        self.reprint.hide()
        self.one_fewer, self.fill_sheet = (
            button("", self._drop_one),
            button(tr("Fill that sheet"), self._fill_the_sheet),
        )
        self.fill_sheet.setToolTip(tr("With the cards that were trimmed, a card of the rules, and blank spares."))
        self.lone_card = container(
            column(
                label(tr("One card is alone on the last sheet."), wrap=True),
                row(self.one_fewer, self.fill_sheet),
                spacing=4,
            )
        )
        self.setLayout(column(self.open, self.reprint, self.lone_card, self.summary, buttons, margin=12, spacing=6))
        session.previewed.connect(self._refresh)
        session.changed.connect(self.open.hide)
        self._refresh()

    def offer(self, path: Path) -> None:
        self.written = path
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 200)
        self.open.setText(tr("Open {file}", file=escape_ampersands(name)))
        self.open.show()

    def offer_reprint(self, count: int) -> None:
        self.reprint.setText(
            tr(Counted("Print what changed ({count} card)…", "Print what changed ({count} cards)…", count))
        )
        self.reprint.setVisible(bool(count))

    def _drop_one(self) -> None:
        self._session.change_settings(Message("Trim"), cards=len(self._session.preview.deck.kept) - 1)

    def _fill_the_sheet(self) -> None:
        from rondelle.export.sheets import imposition

        self._session.change_settings(
            Message("Fill the last sheet"), **imposition.settings_to_fill_last_sheet(self._session.preview.deck)
        )

    def _open(self) -> None:
        if self.written:
            open_externally(self.written)

    def _refresh(self) -> None:
        preview = self._session.preview
        if not preview.complete:
            return
        settings = preview.deck.settings
        is_blocked = not preview.deck.kept or any(problem.is_error for problem in preview.problems)
        cards = len(settings.only or preview.deck.kept) * settings.copies * settings.sets
        if is_blocked:
            self.summary.setText(tr("Not ready to export"))
        else:
            self.summary.setText(tr(_summary(cards, preview.sheets, has_backs=settings.back != "none")))
        self.lone_card.setVisible(preview.is_one_alone and not is_blocked)
        self.one_fewer.setText(tr("Make it {cards} cards", cards=len(preview.deck.kept) - 1))
        self.export.setEnabled(not is_blocked)
        self.more.setEnabled(not is_blocked)


def _summary(cards: int, sheets: int, has_backs: bool) -> Counted:
    printed = Counted("{count} card", "{count} cards", cards)
    if has_backs:
        return Counted(
            "{cards} on one sheet, with backs", "{cards} on {count} sheets, with backs", sheets, cards=printed
        )
    return Counted("{cards} on one sheet", "{cards} on {count} sheets", sheets, cards=printed)
