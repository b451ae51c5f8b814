"""The three columns of the window: the symbols, the views with the problems below them, and the settings."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import column, container

# In pixels.
NARROW_BELOW = 1000
NARROWEST_MIDDLE = 280
COLUMN_WIDTHS = [280, 700, 340]


class Workspace(QSplitter):
    """In a narrow window the symbols give up their column, and become one more tab."""

    def __init__(self, symbols: QWidget, tabs: QTabWidget, problems: QWidget, right: QWidget) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._symbols = symbols
        self._tabs = tabs
        self._right = right
        self._left_layout = column(symbols)
        self._left = container(self._left_layout)
        tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        middle = container(column(tabs, problems, spacing=0))
        middle.setMinimumWidth(NARROWEST_MIDDLE)
        for part in (self._left, middle, right):
            self.addWidget(part)
        self.setStretchFactor(self.indexOf(middle), 1)
        self.setSizes(COLUMN_WIDTHS)

    @property
    def is_narrow(self) -> bool:
        """Return whether the symbols are a tab."""
        return self._tabs.indexOf(self._symbols) >= 0

    def minimumSizeHint(self) -> QSize:
        return QSize(NARROWEST_MIDDLE + self._right.minimumWidth(), self._right.minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        should_be_narrow = self.width() < NARROW_BELOW
        if should_be_narrow and not self.is_narrow:
            self._tabs.addTab(self._symbols, tr("Symbols"))
            self._left.hide()
        elif self.is_narrow and not should_be_narrow:
            self._tabs.removeTab(self._tabs.indexOf(self._symbols))
            self._left_layout.addWidget(self._symbols)
            self._symbols.show()
            self._left.show()
        super().resizeEvent(event)
