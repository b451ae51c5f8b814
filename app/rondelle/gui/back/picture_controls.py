"""The bar below the back, for its picture. It shows only while there is one."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.deck.back import placement, portrait
from rondelle.deck.model import Deck
from rondelle.gui.back import choices
from rondelle.gui.back.canvas import LARGEST_SCALE, SMALLEST_SCALE, ZOOM, BackCanvas
from rondelle.gui.back.drawings import Back
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, configure, row
from rondelle.gui.widgets.choices import Segment, Segments
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.symbols.model import BackFit

ZOOM_STEPS_PER_DOUBLING = 50
ZOOM_PIXELS = (60, 160)  # the least and the greatest width of its slider
FIT = Message("Picture")
FITS = {"auto": Message("Automatic"), "fill": Message("Fill it"), "whole": Message("Show it whole")}
TITLE_PLACE = Message("Title's place")
TITLE_PLACES = {
    "auto": Message("Where there is room"),
    "above": Message("Above"),
    "below": Message("Below"),
    "none": Message("Not on the picture"),
}


class _ZoomSlider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a scroll that strays off the picture changes nothing


class PictureControls(QWidget):
    """Whether the picture is a sticker or a photo, and a photo's fit and size. The step lays out `title_place`."""

    def __init__(self, session: Session, canvas: BackCanvas) -> None:
        super().__init__()
        self._session = session
        kinds = {
            "sticker": Segment(tr("Sticker"), tip=tr("Cut out, as on the cards.")),
            "photo": Segment(tr("Photo"), tip=tr("In a round frame, where you can move it.")),
        }
        self.kind = Segments(tr(FIT), kinds)
        self.fit = _choice(FIT, FITS, tr("How the picture is placed on the back."))
        self.fit.setPlaceholderText(tr("Placed by hand"))
        self.fit.setMinimumContentsLength(len(self.fit.placeholderText()) - 2)
        least_width, greatest_width = ZOOM_PIXELS
        self.zoom = configure(
            _ZoomSlider(Qt.Orientation.Horizontal),
            minimum=_to_steps(SMALLEST_SCALE),
            maximum=_to_steps(LARGEST_SCALE),
            tracking=False,  # a drag of its handle is one change
            minimumWidth=least_width,
            maximumWidth=greatest_width,
            accessibleName=tr(ZOOM),
            toolTip=tr("Make the picture larger or smaller."),
        )
        self.title_place = _choice(TITLE_PLACE, TITLE_PLACES, tr("Where the title goes on the picture."))
        bar = row(STRETCH, self.kind, self.fit, self.zoom, STRETCH)
        bar.setStretchFactor(self.zoom, 100)
        self.setLayout(bar)

        self.kind.picked.connect(self._use_kind)
        self.fit.picked.connect(self._use_fit)
        self.title_place.picked.connect(self._use_title_place)
        self.zoom.sliderMoved.connect(lambda steps: canvas.zoom_to(_to_scale(steps), is_draft=True))
        self.zoom.sliderReleased.connect(canvas.drop_draft)
        self.zoom.valueChanged.connect(lambda steps: canvas.zoom_to(_to_scale(steps)))
        session.changed.connect(self._refresh)
        self.title_place.hide()

    def show_back(self, back: Back) -> None:
        """Move the slider to the size at which the picture was drawn, unless the user holds it."""
        if back.place and not self.zoom.isSliderDown():
            with QSignalBlocker(self.zoom):
                self.zoom.setValue(_to_steps(2 * back.place.scale / back.deck.settings.diameter))
        self._refresh()  # a sticker may have been cut out since the last edit

    def _refresh(self) -> None:
        deck = self._session.deck
        is_sticker = portrait.sticker(deck) is not None
        self.kind.setVisible(choices.has_sticker_to_offer(deck))
        self.kind.show_value("sticker" if is_sticker else "photo")
        self.fit.setVisible(not is_sticker)
        self.fit.show_value(choices.shown_fit(deck))
        self.zoom.setVisible(not is_sticker)
        lies_under_title = choices.shows_picture(deck) and placement.fills_the_back(deck.settings)
        self.title_place.setVisible(lies_under_title and bool(deck.settings.title))
        self.title_place.show_value(deck.back_framing.title)

    def _use_kind(self, kind: str) -> None:
        edit = choices.with_fit if kind == "sticker" else choices.with_photo_fitted
        self._session.edit(FIT, partial(edit, fit="auto"))

    def _use_fit(self, fit: BackFit) -> None:
        self._session.edit(FIT, partial(choices.with_photo_fitted, fit=fit))

    def _use_title_place(self) -> None:
        def change(deck: Deck) -> Deck:
            return replace(deck, back_framing=deck.back_framing._replace(title=self.title_place.value()))

        self._session.edit(TITLE_PLACE, change)


def _choice(name: Message, options: dict[str, Message], tip: str) -> ChoiceField:
    field = ChoiceField({value: tr(text) for value, text in options.items()})
    return configure(field, accessibleName=tr(name), toolTip=tip)


def _to_steps(scale: float) -> int:
    return round(ZOOM_STEPS_PER_DOUBLING * math.log2(scale))


def _to_scale(steps: int) -> float:
    return 2 ** (steps / ZOOM_STEPS_PER_DOUBLING)
