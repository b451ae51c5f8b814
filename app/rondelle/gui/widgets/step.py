"""What the four steps have in common: something large in the middle, and a panel of controls beside it."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QSizePolicy, QSlider, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, Part, button, column, configure, row

# In pixels.
PANEL_WIDTH = 316
NARROW_PANEL_WIDTH = 264
NARROW_WINDOW_BELOW = 900
PANEL_MARGIN = 14
PANEL_SPACING = 12


class SidePanel(QScrollArea):
    """A column of controls. It scrolls only up and down, and grows wider sooner than cut anything off."""

    def __init__(self) -> None:
        super().__init__()
        configure(
            self,
            objectName="side",
            widgetResizable=True,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            focusPolicy=Qt.FocusPolicy.NoFocus,
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.content = QWidget(self.viewport())

    def fill(self, *parts: Part) -> None:
        """Put these parts in the panel, from the top down."""
        self.content.setLayout(column(*parts, margin=PANEL_MARGIN, spacing=PANEL_SPACING))
        self.setWidget(self.content)

    def sizeHint(self) -> QSize:
        is_narrow = self.window().width() < NARROW_WINDOW_BELOW
        usual = NARROW_PANEL_WIDTH if is_narrow else PANEL_WIDTH
        needed = self.content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width() + 1
        return QSize(max(usual, needed), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().event(event)


class Step(QWidget):
    """A page of the window. A subclass makes its widgets, and then calls `lay_out`."""

    next_asked = Signal()

    def lay_out(self, middle: QWidget, *beside: Part, next_step: str = "") -> None:
        """Put these parts in the panel beside the middle. Below them goes a button to the step with this name."""
        self.middle = middle
        middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        parts = [*beside, STRETCH]
        if next_step:
            self.next = button(tr("Next: {step}", step=next_step), self.next_asked.emit, "link", "next")
            self.next.setToolTip(tr("The steps can be taken in any order, or skipped."))
            self.next.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the arrow after the text
            parts.append(row(STRETCH, self.next))
        self.side = SidePanel()
        self.setLayout(row(middle, self.side, spacing=0, grow=middle))
        self.side.fill(*parts)  # last, since Qt styles the parts again whenever the panel gets a parent

    def focus_middle(self) -> None:
        """Give the focus to the grid or the canvas in the middle. A focus proxy would upset the Tab key's order."""
        for widget in self.middle.findChildren(QWidget):
            takes_focus = widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_focus and not isinstance(widget, QAbstractButton | QSlider):
                widget.setFocus()
                return

    def zoom_by(self, steps: int) -> None:
        """Make what is in the middle larger or smaller, in a step that can."""

    def resizeEvent(self, event: object) -> None:
        self.side.updateGeometry()
