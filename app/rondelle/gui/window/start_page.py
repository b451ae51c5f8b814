"""What the window shows before there is a deck."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolButton, QWidget

from rondelle.gui.symbols.library_dialog import icon_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import (
    STRETCH,
    Tabletop,
    button,
    column,
    configure,
    escape_ampersands,
    label,
    plain_tooltip,
    row,
)
from rondelle.gui.widgets.small_screens import WrappingGrid, scroll_area
from rondelle.symbols.library import entries, sets

# Two cards that share their first symbol: each symbol with its place, size and turn, in card radii.
_EXAMPLE = (
    (
        ("🐞", 0.5, 0.2, 0.72, 20),
        ("🚀", -0.3, -0.35, 1.0, -20),
        ("🍒", -0.33, 0.48, 0.72, -15),
        ("⭐", 0.4, -0.5, 0.55, 12),
    ),
    (
        ("🐞", -0.52, -0.28, 0.52, -40),
        ("🐙", 0.3, 0.32, 1.0, -14),
        ("🎈", 0.2, -0.5, 0.8, 55),
        ("🔑", -0.45, 0.42, 0.66, 80),
    ),
)
ROOMY_FROM = 560  # pixels of height, for the example to be shown


class _Example(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Two cards that share one symbol"), minimumHeight=150, maximumHeight=230)

    def sizeHint(self) -> QSize:
        return QSize(480, 190)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = self.height() / 2 - 4
        with painting.smooth(QPainter(self)) as painter:
            for side, card in zip((-1, 1), _EXAMPLE):
                painter.resetTransform()
                painter.translate(self.width() / 2 + side * radius * 1.06, self.height() / 2)
                painter.scale(radius, radius)
                painter.setPen(QPen(self.palette().mid().color(), 0.012))
                painter.setBrush(QColor("white"))
                painter.drawEllipse(QPointF(), 1, 1)
                for character, x, y, size, turn in card:
                    painter.save()
                    painter.translate(x, y)
                    painter.rotate(turn)
                    QSvgRenderer(str(entries.path_of(character))).render(
                        painter, QRectF(-size / 2, -size / 2, size, size)
                    )
                    painter.restore()
                _, x, y, size, _ = card[0]
                painter.setPen(QPen(self.palette().accent().color(), 0.028))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QPointF(x, y), 0.52 * size, 0.52 * size)


class StartPage(Tabletop):
    folder_asked = Signal()
    words_asked = Signal()
    deck_asked = Signal()
    source_chosen = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.choose = button(tr("Choose a folder…"), self.folder_asked.emit, "primary")
        self.words = button(tr("Type words…"), self.words_asked.emit)
        self.open = button(tr("Open a deck…"), self.deck_asked.emit)
        for other in (self.words, self.open):
            other.setMinimumHeight(self.choose.sizeHint().height())
        self.sets = {name: self._set_button(name, character) for name, character in sets.ICONS.items()}
        self._recent = row()
        self._example = _Example()
        whole = column(
            STRETCH,
            self._example,
            _centred(label(tr("Make a card game from your own pictures"), "title", wrap=True)),
            _centred(
                label(tr("Drop a folder of photos or drawings here. Any two cards will share exactly one."), wrap=True)
            ),
            row(STRETCH, self.choose, self.words, self.open, STRETCH, margin=6),
            row(STRETCH, self._recent, STRETCH),
            _centred(label(tr("or try a built-in set"), "quiet")),
            WrappingGrid(list(self.sets.values())),
            STRETCH,
            margin=12,
            spacing=10,
        )
        self.setLayout(column(scroll_area(whole)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._example.setVisible(self.height() >= ROOMY_FROM)

    def show_recent(self, paths: list[Path]) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        if paths:
            self._recent.addWidget(label(tr("Recent:"), "quiet"))
        for path in paths[:4]:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideRight, 160)
            opener = button(escape_ampersands(name), partial(self.source_chosen.emit, [path]))
            opener.setToolTip(plain_tooltip(str(path)))
            self._recent.addWidget(opener)

    def _set_button(self, name: str, character: str) -> QToolButton:
        made = configure(
            QToolButton(),
            text=tr(sets.TITLES[name]),
            icon=icon_of(character),
            iconSize=QSize(48, 48),
        )
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setProperty("role", "set")
        made.setMinimumWidth(104)
        made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        made.clicked.connect(lambda: self.source_chosen.emit([f"set:{name}"]))
        return made


def _centred(text: QLabel) -> QLabel:
    text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return text
