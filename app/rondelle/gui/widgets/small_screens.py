"""Keep every button within reach on a small screen, such as 1366 x 768 at 200%."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QWidget

from rondelle.gui.widgets.builders import configure, container

NARROW_SCREEN_PIXELS = 800
TITLE_BAR_PIXELS = 36
FRAME_PIXELS = 4


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window this size, or as much of it as the screen has room for."""
    room = window.screen().availableSize()
    window.resize(min(width, room.width()), min(height, room.height() - TITLE_BAR_PIXELS))


def scroll_area(layout: QLayout) -> QScrollArea:
    """Return an area that shows the layout whole, and scrolls only where there is no room for that."""
    area = _FittingScrollArea()
    configure(area, widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus, objectName="scrolling")
    area.setWidget(container(layout, "scrolled"))
    return area


class _FittingScrollArea(QScrollArea):
    """A scroll area that asks for as much room as its content does."""

    def sizeHint(self) -> QSize:
        content = self.widget()
        if not content:
            return super().sizeHint()
        return content.sizeHint() + QSize(FRAME_PIXELS, FRAME_PIXELS)

    def minimumSizeHint(self) -> QSize:
        """Insist on the content's width, unless the screen is too narrow for any dialog."""
        size = super().minimumSizeHint()
        content = self.widget()
        if content and self.screen().availableSize().width() >= NARROW_SCREEN_PIXELS:
            scroll_bar_width = self.verticalScrollBar().sizeHint().width()
            size.setWidth(content.minimumSizeHint().width() + scroll_bar_width + FRAME_PIXELS)
        return size

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class WrappingGrid(QWidget):
    """Centres its parts in as few rows of even length as its width allows."""

    def __init__(self, parts: Sequence[QWidget], spacing: int = 8) -> None:
        super().__init__()
        self._parts = parts
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setSpacing(spacing)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._arrange(rows=2)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._column_width(), self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() + self._grid.spacing()
        most_columns = max(1, room // self._column_width())
        self._arrange(rows=math.ceil(len(self._parts) / most_columns))

    def _column_width(self) -> int:
        widest = max(max(part.sizeHint().width(), part.minimumWidth()) for part in self._parts)
        return widest + self._grid.spacing()

    def _arrange(self, rows: int) -> None:
        columns = math.ceil(len(self._parts) / rows)
        if columns == self._columns:
            return
        self._columns = columns
        for index, part in enumerate(self._parts):
            self._grid.addWidget(part, index // columns, index % columns)
        self.updateGeometry()
