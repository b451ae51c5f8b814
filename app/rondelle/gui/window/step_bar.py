"""The bar along the top: a tab for each step, how the deck stands, and Export."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from rondelle.base.messages import Counted, Message
from rondelle.deck import readiness
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, theme
from rondelle.gui.widgets.builders import STRETCH, button, change_role, configure, label, row, set_icon, toggle_button

# The name, the icon and the tooltip of each step.
STEPS = (
    (Message("Symbols"), "symbols", Message("Choose the pictures and words that will be printed.")),
    (Message("Cards"), "cards", Message("Choose how many cards there are, and how they look.")),
    (Message("Back and box"), "back", Message("Give the cards a back, and add a box and the rules.")),
    (Message("Print"), "print", Message("See the sheets, and choose where they are going.")),
)


class StepBar(QWidget):
    """A narrow window loses the summary first, then the names of the other steps, and last the problems' text."""

    export_asked = Signal()
    problems_asked = Signal()

    def __init__(self, session: Session, tracker: ProblemTracker) -> None:
        super().__init__()
        self.setObjectName("steps")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session = session
        self._tracker = tracker

        self.tabs = configure(QTabBar(), accessibleName=tr("Steps"), drawBase=False, usesScrollButtons=False)
        self.tabs.setIconSize(QSize(icons.ICON_PIXELS, icons.ICON_PIXELS))
        for index, (name, icon, tip) in enumerate(STEPS):
            self.tabs.addTab(icons.icon(icon), tr(name))
            self.tabs.setAccessibleTabName(index, tr(name))
            self.tabs.setTabToolTip(index, tr(tip))
        self.summary = label(role="quiet")
        self.problems = toggle_button("", self.problems_asked.emit, tip=tr("Show or hide the list of things to check."))
        self.export = button(tr("Export PDF…"), self.export_asked.emit, "primary", "export")
        self.export.setToolTip(tr("Save the sheets as a PDF, ready to print."))
        self._row = row(self.tabs, STRETCH, self.summary, self.problems, self.export, spacing=10)
        self._row.setContentsMargins(4, 0, 10, 1)
        self._row.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(self._row)

        self.tabs.currentChanged.connect(self._fit)
        tracker.changed.connect(self._refresh)
        session.reading_changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _refresh(self) -> None:
        session = self._session
        preview = session.preview
        if session.is_reading or not preview.deck.symbols or self._tracker.has_errors:
            self.summary.clear()
        elif preview.complete:
            self.summary.setText(tr(readiness.describe_export(preview.deck, preview.sheet_count)))
        self.export.setEnabled(bool(session.deck.symbols) and not session.is_reading)
        self._show_problems()
        self._fit()

    def _show_problems(self) -> None:
        count = len(self._tracker.to_check)
        if self._tracker.has_errors:
            self._style_problems(tr("Cannot print yet"), "danger", "warning", theme.DANGER)
        elif not self._tracker.is_known:
            self._style_problems(tr("Checking…"), "link", "waiting", icons.GREY)
        elif count:
            text = tr(Counted("{count} thing to check", "{count} things to check", count))
            self._style_problems(text, "caution", "warning", theme.ON_CAUTION)
        else:
            self._style_problems(tr("Nothing to check"), "link", "done", icons.GREY)

    def _style_problems(self, text: str, role: str, icon: str, icon_colour: str) -> None:
        if text != self.problems.accessibleName():
            set_icon(self.problems, icon, icon_colour)
            change_role(self.problems, role)
            self.problems.setAccessibleName(text)

    def _fit(self) -> None:
        """Show as much as there is room for."""
        self.problems.setText(self.problems.accessibleName())
        self._name_tabs(only_current=False)
        self.summary.setVisible(self._spare_width() >= self.summary.sizeHint().width())
        if self._spare_width() < 0:
            self._name_tabs(only_current=True)
        if self._spare_width() < 0:
            self.problems.setText(str(len(self._tracker.to_check) or ""))
        self.tabs.setFixedWidth(self.tabs.sizeHint().width())

    def _spare_width(self) -> int:
        needed = sum(part.sizeHint().width() for part in (self.tabs, self.problems, self.export))
        return self.width() - needed - 4 * self._row.spacing()

    def _name_tabs(self, only_current: bool) -> None:
        for index, (name, _, _) in enumerate(STEPS):
            is_named = not only_current or index == self.tabs.currentIndex()
            text = tr(name) if is_named else ""
            if text != self.tabs.tabText(index):
                self.tabs.setTabText(index, text)
