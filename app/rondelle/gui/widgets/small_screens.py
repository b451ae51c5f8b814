"""What keeps every button within reach on a small screen, such as 1366 x 768 at 200%."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QWidget

from rondelle.gui.widgets.builders import configure, container

ROOMY_FROM = 800  # pixels of a screen's width
TITLE_BAR = 36


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableSize()
    window.resize(min(width, room.width()), min(height, room.height() - TITLE_BAR))


def scroll_area(layout: QLayout) -> QScrollArea:
    """It scrolls only where there is no room for it."""
    area = configure(_Scrolling(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus, objectName="scrolling")
    area.setWidget(container(layout, "scrolled"))
    return area


class _Scrolling(QScrollArea):
    def sizeHint(self) -> QSize:
        inner = self.widget()
        return inner.sizeHint() + QSize(4, 4) if inner else super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        """As wide as what it holds, unless the screen is too narrow for any dialog."""
        inner, least = self.widget(), super().minimumSizeHint()
        wanted = inner.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width() + 4 if inner else 0
        return QSize(wanted, least.height()) if self.screen().availableSize().width() >= ROOMY_FROM else least

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class WrappingGrid(QWidget):
    """Centred, in as few rows of even length as its width allows."""

    def __init__(self, parts: Sequence[QWidget], spacing: int = 8) -> None:
        super().__init__()
        self._parts, self._grid, self._columns = parts, QGridLayout(self), 0
        self._grid.setSpacing(spacing)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._arrange(-(-len(parts) // 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._pitch(), self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        rows = -(-len(self._parts) // max(1, (self.width() + self._grid.spacing()) // self._pitch()))
        self._arrange(-(-len(self._parts) // rows))

    def _pitch(self) -> int:
        return max(max(part.sizeHint().width(), part.minimumWidth()) for part in self._parts) + self._grid.spacing()

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for n, part in enumerate(self._parts):
                self._grid.addWidget(part, *divmod(n, columns))
            self.updateGeometry()
