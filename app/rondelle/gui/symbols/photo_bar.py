"""The controls that act on all of a deck's photos at once."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QWidget

from rondelle.base.messages import Counted, Message
from rondelle.deck import advice, photos
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.outline_controls import USUAL_BORDER
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, configure, label, row
from rondelle.gui.widgets.fields import ChoiceField

STYLE_LABELS = {
    "auto": Message("Cut out"),
    "circle": Message("In circles"),
    "rounded": Message("In rounded squares"),
    "hexagon": Message("In hexagons"),
}


class PhotoBar(QWidget):
    """Sets one outline or border for all photos, and starts a review of them. It is hidden while there are none."""

    look_over_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.outlines = configure(ChoiceField(), accessibleName=tr("Photos"), placeholderText=tr("Mixed"))
        styles = {cutout: tr(text) for cutout, text in STYLE_LABELS.items()}
        commands = {
            tr("Give them all a border…"): self._ask_border,
            tr("Take their borders off"): lambda: self._restyle(border=None),
        }
        self.outlines.offer(styles, commands)
        self.outlines.picked.connect(lambda cutout: self._restyle(cutout=cutout))
        self.look_over = button(tr("Look over the photos"), self.look_over_asked.emit)
        choice = row(label(tr("Photos")), self.outlines)
        choice.setStretch(1, 1)
        self.setLayout(column(choice, self.look_over, spacing=6))
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self.hide()

    def _ask_border(self) -> None:
        colour = QColorDialog.getColor(QColor(USUAL_BORDER), self)
        if colour.isValid():
            self._restyle(border=colour.name())

    def _restyle(self, **changes: object) -> None:
        self._session.edit(Message("Change all photos"), lambda deck: photos.restyle(deck, None, **changes))

    def _refresh(self) -> None:
        deck = self._session.deck
        self.setVisible(any(symbol.is_photo for symbol in deck.symbols))
        is_list_open = self.outlines.view().isVisible()
        if not is_list_open:  # or a photo that is finished meanwhile would move the user's highlight
            self.outlines.show_value(photos.style_of(deck.symbols))
        doubtful = advice.count_doubtful_photos(deck)
        if doubtful:
            text = Counted("Look them over: {count} to check", "Look them over: {count} to check", doubtful)
            self.look_over.setText(tr(text))
        else:
            self.look_over.setText(tr("Look over the photos"))
