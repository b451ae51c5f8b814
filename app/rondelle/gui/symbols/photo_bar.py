"""The controls that act on all of a deck's photos at once."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from rondelle.base.messages import Message
from rondelle.deck import borders, photos
from rondelle.deck.settings.options import SETTINGS
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr, tr_number
from rondelle.gui.widgets.builders import button, column, configure, label
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.swatches import BORDER_COLOURS, NO_COLOUR, Swatches
from rondelle.symbols.treatment import USUAL_BORDER_WIDTH

STYLE_LABELS = {
    "auto": Message("Cut out"),
    "circle": Message("In circles"),
    "rounded": Message("In rounded squares"),
    "hexagon": Message("In hexagons"),
}
BORDER_WIDTHS = {
    0.02: Message("Thin"),
    USUAL_BORDER_WIDTH: Message("Medium"),
    0.07: Message("Thick"),
    0.1: Message("Very thick"),
}
LIGHT_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked, None: Qt.CheckState.PartiallyChecked}


class PhotoBar(QWidget):
    """Sets the outline, border and light of all photos, and starts a review of them. It hides if there are none."""

    look_over_asked = Signal()

    def __init__(self, session: Session, tracker: ProblemTracker) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.look_over = button(tr("Look over the photos"), self.look_over_asked.emit, icon="look")
        self.look_over.setToolTip(tr("See each photo large, one after another, and mend its outline."))
        self.outlines = ChoiceField({cutout: tr(text) for cutout, text in STYLE_LABELS.items()})
        configure(self.outlines, placeholderText=tr("Mixed"), toolTip=tr("The outline of every photo."))
        self.borders = Swatches(tr("Border"), {**BORDER_COLOURS, borders.VARIED: Message("A colour for each")})
        self.widths = configure(ChoiceField(), placeholderText=tr("Mixed"), toolTip=tr("How wide every border is."))
        self.light = QCheckBox(tr(SETTINGS["enhance"].label))
        self.light.setToolTip(tr("Brighten dark photos, and ease a strong tint. Well-lit photos stay as they are."))
        rows = QFormLayout(rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.addRow(tr("Outline"), configure(self.outlines, accessibleName=tr("Outline")))
        rows.addRow(tr("Border"), self.borders)
        rows.addRow(tr("Border width"), configure(self.widths, accessibleName=tr("Border width")))
        rows.addRow(self.light)
        self.fold = Fold(tr("Style of all photos"), rows)
        twice = label(tr("Is anyone or anything here twice? Select both, and join them."), "quiet", wrap=True)
        self.setLayout(column(self.look_over, twice, self.fold, spacing=12))

        self.outlines.picked.connect(lambda cutout: self._restyle(cutout=cutout))
        self.borders.picked.connect(lambda colour: self._restyle(border=colour or None))
        self.widths.picked.connect(lambda width: self._restyle(border_width=width))
        self.light.clicked.connect(self._switch_light)
        session.changed.connect(self._refresh)
        session.previewed.connect(self._refresh)
        self.hide()

    def _restyle(self, **changes: object) -> None:
        alike = [group.ids for group in self._tracker.look_alikes.groups]
        self._session.edit(Message("Change all photos"), lambda deck: photos.restyle(deck, None, alike, **changes))

    def _switch_light(self) -> None:
        """Turn the mending off if every photo has it, and otherwise on."""
        enhance = not photos.style_of(self._session.deck).enhance
        self._session.edit(Message("Change all photos"), lambda deck: photos.switch_light(deck, enhance))

    def _refresh(self) -> None:
        deck = self._session.deck
        self.setVisible(any(symbol.is_photo for symbol in deck.symbols))
        style = photos.style_of(deck)
        # An open list is left alone, or a photo that is finished meanwhile would move the user's highlight.
        if not self.outlines.view().isVisible():
            self.outlines.show_value(style.cutout)
        if not self.widths.view().isVisible():
            self._show_width(style.border_width)
        self.widths.setEnabled(style.border != NO_COLOUR)
        if style.border is None:
            self.borders.dots.show_value(None)
        else:
            self.borders.show_value(style.border)
        self.light.setCheckState(LIGHT_STATES[style.enhance])

    def _show_width(self, width: float | None) -> None:
        """Show a width by its name. One that has none, as from the command line, is listed in per cent."""
        names = {each: tr(text) for each, text in BORDER_WIDTHS.items()}
        if width and width not in names:
            names[width] = f"{tr_number(round(100 * width, 1))} %"
        self.widths.offer(dict(sorted(names.items())))
        self.widths.show_value(width)
