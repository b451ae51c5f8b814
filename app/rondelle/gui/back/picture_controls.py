"""The controls for a picture on the backs. They show only while there is one."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFormLayout, QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.gui.back.canvas import LARGEST_SCALE, SMALLEST_SCALE, ZOOM, BackCanvas
from rondelle.gui.back.drawings import Back
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import configure, icon_button, row
from rondelle.gui.widgets.fields import ChoiceField

ZOOM_STEPS_PER_DOUBLING = 50
FIT = Message("Picture")
FITS = {"auto": Message("Automatic"), "fill": Message("Fill the back"), "whole": Message("Show it whole")}
TITLE_PLACE = Message("Title's place")
TITLE_PLACES = {
    "auto": Message("Where there is room"),
    "above": Message("Above"),
    "below": Message("Below"),
    "none": Message("Not on the picture"),
}


class _ZoomSlider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the panel


class PictureControls(QWidget):
    """How the picture fits, and how large it is. The step puts `title_place` below the title."""

    another_asked = Signal()

    def __init__(self, session: Session, canvas: BackCanvas) -> None:
        super().__init__()
        self._session = session
        self.fit = _choice(FIT, FITS, tr("How the picture is placed on the back."))
        self.fit.setPlaceholderText(tr("Placed by hand"))
        self.another = icon_button("photo", tr("Another picture…"), self.another_asked.emit)
        self.zoom = configure(
            _ZoomSlider(Qt.Orientation.Horizontal),
            minimum=_to_steps(SMALLEST_SCALE),
            maximum=_to_steps(LARGEST_SCALE),
            tracking=False,  # a drag of its handle is one change
            accessibleName=tr(ZOOM),
            toolTip=tr("Make the picture larger or smaller."),
        )
        self.title_place = _choice(TITLE_PLACE, TITLE_PLACES, tr("Where the title goes on the picture."))
        rows = QFormLayout(self, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setSpacing(8)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addRow(row(self.fit, self.another, spacing=4, grow=self.fit))
        rows.addRow(tr(ZOOM), self.zoom)

        self.fit.picked.connect(lambda fit: self._change_framing(FIT, fit=fit))
        self.title_place.picked.connect(lambda place: self._change_framing(TITLE_PLACE, title=place))
        self.zoom.sliderMoved.connect(lambda steps: canvas.zoom_to(_to_scale(steps), is_draft=True))
        self.zoom.sliderReleased.connect(lambda: canvas.drafted.emit(session.deck))
        self.zoom.valueChanged.connect(lambda steps: canvas.zoom_to(_to_scale(steps)))
        session.changed.connect(self._refresh)
        self.hide()
        self.title_place.hide()

    def show_back(self, back: Back) -> None:
        """Move the slider to the size at which the picture was drawn, unless the user holds it."""
        if back.place and not self.zoom.isSliderDown():
            with QSignalBlocker(self.zoom):
                self.zoom.setValue(_to_steps(2 * back.place.scale / back.deck.settings.diameter))

    def _refresh(self) -> None:
        deck = self._session.deck
        has_picture = deck.settings.back == "picture" and deck.settings.ink == "colour"
        self.setVisible(has_picture)
        self.fit.show_value(deck.back_framing.fit)
        self.title_place.show_value(deck.back_framing.title)
        self.title_place.setVisible(has_picture and bool(deck.settings.title))

    def _change_framing(self, name: Message, **changes: Any) -> None:
        def change(deck: Deck) -> Deck:
            return replace(deck, back_framing=deck.back_framing._replace(**changes))

        self._session.edit(name, change)


def _choice(name: Message, options: dict[str, Message], tip: str) -> ChoiceField:
    field = ChoiceField({value: tr(text) for value, text in options.items()})
    return configure(field, accessibleName=tr(name), toolTip=tip)


def _to_steps(scale: float) -> int:
    return round(ZOOM_STEPS_PER_DOUBLING * math.log2(scale))


def _to_scale(steps: int) -> float:
    return 2 ** (steps / ZOOM_STEPS_PER_DOUBLING)
