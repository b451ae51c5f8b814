"""The buttons of the back's editor that show what they choose: the designs, and the pairs of colours."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolButton

from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item
from rondelle.export.pages import backs
from rondelle.gui.cards import card_drawing
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import configure
from rondelle.gui.widgets.render_cache import RenderCache

THUMBNAIL_PIXELS = 44
SYMBOLS_IN_CACHE_KEY = 9  # a thumbnail is drawn again if one of the first so many symbols changes

# Each is a background, and the colour of the pattern on it.
PALETTES = (
    ("#a4161a", "#f2c14e"),
    ("#1b5e3b", "#e8505b"),
    ("#14213d", "#fca311"),
    ("#2a6f97", "#a9d6e5"),
    ("#f7a8c4", "#ffffff"),
    ("#5a189a", "#ff9e00"),
    ("#b7e4c7", "#52b788"),
    ("#22223b", "#c9ada7"),
)


def draw_back(deck: Deck) -> list[Item]:
    """Return the deck's back, not yet clipped to the card, or nothing if it has none."""
    if deck.settings.back == "none":
        return []
    return [backs.draw_back(deck, is_square=True)]


def design_button(text: str) -> QToolButton:
    """Return a button with room for a thumbnail above its text."""
    button = configure(
        QToolButton(),
        text=text,
        checkable=True,
        iconSize=QSize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS),
        minimumWidth=72,
        toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon,
    )
    button.setProperty("role", "set")
    button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return button


def show_thumbnail(button: QToolButton, renders: RenderCache, deck: Deck, design: str) -> None:
    """Give the button a thumbnail of the deck's back in this design and without a title, once that is drawn."""
    if design == "picture" and not deck.back_picture:
        design = "none"
    sample = edits.with_settings(deck, back=design, title="")
    sample = replace(sample, back_framing=deck.back_framing._replace(fit="auto"))
    forms = tuple(symbol.forms for symbol in deck.playing[:SYMBOLS_IN_CACHE_KEY])
    key = ("back", sample.settings, sample.back_picture, sample.back_framing, forms)
    view = card_drawing.view_box(deck.settings.card)
    pixels = round(THUMBNAIL_PIXELS * button.devicePixelRatioF())
    image = renders.drawing(key, partial(_draw_thumbnail, sample), view, pixels)
    if image:
        button.setIcon(QIcon(QPixmap.fromImage(image)))


def palette_button(name: str, background: str, pattern_colour: str) -> QToolButton:
    """Return a button that shows a dot of one colour on the other."""
    swatch = QPixmap(48, 48)
    swatch.fill(QColor(background))
    with painting.smooth_painter(swatch) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(pattern_colour))
        painter.drawEllipse(14, 14, 20, 20)
    return configure(QToolButton(), icon=QIcon(swatch), iconSize=QSize(22, 22), accessibleName=name, autoRaise=True)


def _draw_thumbnail(deck: Deck) -> list[Item]:
    clipped = Group(tuple(draw_back(deck)), clip=deck.settings.card.outline())
    return [*card_drawing.draw_blank(deck), clipped]
