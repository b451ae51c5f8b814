"""Keep every button within reach on a small screen, such as 1366 x 768 at 200%."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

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
