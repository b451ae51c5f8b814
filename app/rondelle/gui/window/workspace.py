"""Symbols on the left, the preview in the middle, settings on the right. With little room, the symbols are a tab."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import column, configure, container

NARROW_BELOW = 1000
NARROWEST_PREVIEW = 280


class Workspace(QSplitter):
    def __init__(self, symbols: QWidget, tabs: QTabWidget, problems: QWidget, right: QWidget) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._symbols, self._tabs, self._right = symbols, tabs, right
        self._left = container(column(symbols))
        tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        middle = configure(container(column(tabs, problems, spacing=0)), minimumWidth=NARROWEST_PREVIEW)
        for part in (self._left, middle, right):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.setSizes([280, 700, 340])

    @property
    def is_narrow(self) -> bool:
        return self._tabs.indexOf(self._symbols) >= 0

    def minimumSizeHint(self) -> QSize:
        return QSize(NARROWEST_PREVIEW + self._right.minimumWidth(), self._right.minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.is_narrow != (self.width() < NARROW_BELOW):
            if self.is_narrow:
                self._tabs.removeTab(self._tabs.indexOf(self._symbols))
                self._left.layout().addWidget(self._symbols)  # type: ignore[union-attr]
                self._symbols.show()
            else:
                self._tabs.addTab(self._symbols, tr("Symbols"))
            self._left.setVisible(not self.is_narrow)
        super().resizeEvent(event)
