"""The controls that act on all of a deck's photos at once."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from rondelle.base.messages import Message
from rondelle.deck import photos
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, configure, label
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.swatches import BORDER_COLOURS, NO_COLOUR, Swatches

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
        self.look_over = button(tr("Look over the photos"), self.look_over_asked.emit, icon="look")
        self.look_over.setToolTip(tr("See each photo large, one after another, and mend its outline."))
        self.outlines = ChoiceField({cutout: tr(text) for cutout, text in STYLE_LABELS.items()})
        configure(self.outlines, placeholderText=tr("Mixed"), toolTip=tr("The outline of every photo."))
        self.borders = Swatches(tr("Border"), BORDER_COLOURS)
        rows = QFormLayout(rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.addRow(tr("Outline"), configure(self.outlines, accessibleName=tr("Outline")))
        rows.addRow(tr("Border"), self.borders)
        self.fold = Fold(tr("Style of all photos"), rows)
        twice = label(tr("Is anyone or anything here twice? Select both, and join them."), "quiet", wrap=True)
        self.setLayout(column(self.look_over, twice, self.fold, spacing=12))

        self.outlines.picked.connect(lambda cutout: self._restyle(cutout=cutout))
        self.borders.picked.connect(lambda colour: self._restyle(border=colour or None))
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self.hide()

    def _restyle(self, **changes: object) -> None:
        self._session.edit(Message("Change all photos"), lambda deck: photos.restyle(deck, None, **changes))

    def _refresh(self) -> None:
        symbols = [symbol for symbol in self._session.deck.symbols if symbol.is_photo]
        self.setVisible(bool(symbols))
        is_list_open = self.outlines.view().isVisible()
        if not is_list_open:  # or a photo that is finished meanwhile would move the user's highlight
            self.outlines.show_value(photos.style_of(symbols))
        borders = {picture.treatment.border or NO_COLOUR for symbol in symbols for picture in symbol.pictures}
        if len(borders) == 1:
            self.borders.show_value(borders.pop())
        else:
            self.borders.dots.show_value(None)
