"""A heading that hides what is under it until it is clicked."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy, QToolButton, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import column, configure, container, escape_ampersands
from rondelle.gui.widgets.icons import icon


class Fold(QWidget):
    """Keeps rarely needed controls out of sight."""

    def __init__(self, title: str, content: QLayout) -> None:
        super().__init__()
        self.button = configure(
            QToolButton(),
            text=escape_ampersands(title),
            toolTip=tr("Show or hide these settings."),
            checkable=True,
            toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
        )
        self.button.setProperty("role", "fold")
        self.button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.body = container(content)
        self.setLayout(column(self.button, self.body, spacing=2))
        self.button.toggled.connect(self._show_body)
        self.button.clicked.connect(lambda: QTimer.singleShot(0, self, self._scroll_into_view))
        self._show_body(False)

    def unfold(self) -> None:
        """Show the content."""
        self.button.setChecked(True)

    def _show_body(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.button.setIcon(icon("down" if is_open else "next"))

    def _scroll_into_view(self) -> None:
        """Scroll so that as much of the content shows as can, without losing the heading."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        content = area.widget() if isinstance(area, QScrollArea) else None
        if isinstance(area, QScrollArea) and content:
            content.resize(content.width(), max(content.height(), content.sizeHint().height()))
            top = self.mapTo(content, QPoint()).y()
            area.ensureVisible(0, top + self.sizeHint().height(), 0, 0)
            area.ensureVisible(0, top, 0, 0)
