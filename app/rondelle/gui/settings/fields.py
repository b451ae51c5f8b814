"""One control for each declared setting, kept in step with the deck. The steps lay them out, a section at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout, QScrollArea, QStackedWidget, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.declaration import Declaration, Section
from rondelle.deck.settings.options import SETTINGS
from rondelle.gui.session import Session
from rondelle.gui.settings.controls import CheckBoxGroup, control_for
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import label, plain_tooltip
from rondelle.gui.widgets.choices import Segments
from rondelle.gui.widgets.fields import CheckBox, LengthField, LineField, NumberField, PairField
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.swatches import Swatches


class SettingFields(QObject):
    """Makes the controls from the declarations, so a new setting needs no code in the window."""

    revealing = Signal(str)  # the name of a setting whose control must now show, even if its step had hidden it

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self.fields: dict[str, Any] = {}  # the controls made here, by the name of their setting
        self._own_controls: dict[str, QWidget] = {}  # those that a step made itself
        session.changed.connect(self.refresh)

    def form(self, section: Section) -> QFormLayout:
        """Return a row for each of the section's settings, in the order of their declarations."""
        rows = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.setSpacing(8)
        for declared in SETTINGS.values():
            if declared.section is section:
                self.add_row(rows, declared.name)
        return rows

    def add_row(self, rows: QFormLayout, name: str) -> None:
        """Make a setting's control, and add it to the form with its label."""
        field = self.field(name)
        if isinstance(field, CheckBoxGroup | CheckBox):  # these have their text beside them already
            rows.addRow(field)
        else:
            rows.addRow(label(tr(SETTINGS[name].label)), field)

    def field(self, name: str, change: Callable[[Any], None] | None = None) -> Any:
        """Make and return the control of one setting. A step that makes the edit itself gives that as `change`."""
        declared = SETTINGS[name]
        field = control_for(declared)
        field.setAccessibleName(tr(declared.label))
        field.setToolTip(plain_tooltip(tr(declared.about)))
        field.picked.connect(change or partial(self._change_setting, declared))
        self.fields[name] = field
        return field

    def register(self, name: str, control: QWidget) -> None:
        """Record that a step has its own control for this setting, so that `reveal` finds it."""
        self._own_controls[name] = control

    def control_of(self, name: str) -> QWidget | None:
        """Return the widget in which the user changes this setting, if the name is one."""
        return self._own_controls.get(name) or self.fields.get(name)

    def use_units(self, name: str) -> None:
        """Show lengths in "mm" or "in"."""
        for field in self._window.findChildren(LengthField):
            field.use_units(name)
        self.refresh()

    def commit_typing(self) -> None:
        """Hand over what is half typed. A shortcut can export or save while a field still has the focus."""
        field = self._window.focusWidget()
        if isinstance(field, LineField):
            field.commit()
        elif isinstance(field, NumberField):
            field.interpretText()

    def reveal(self, name: str) -> None:
        """Go to the step that has this setting's control, unfold it, and give it the focus."""
        control = self.control_of(name)
        if not control:
            return
        self.revealing.emit(name)
        child = control
        parent = child.parentWidget()
        while parent:
            if isinstance(parent, Fold):
                parent.unfold()
            elif isinstance(parent, QStackedWidget):
                parent.setCurrentWidget(child)
            elif isinstance(parent, QScrollArea):
                _scroll_to(parent, control)
            child = parent
            parent = child.parentWidget()
        control.setFocus()

    def refresh(self) -> None:
        """Show the deck's settings, and disable those that do not apply to it."""
        settings = self._session.deck.settings
        for name, field in self.fields.items():
            field.show_value(getattr(settings, name))
            field.setEnabled(SETTINGS[name].applies_to(settings))

    def _change_setting(self, declared: Declaration, value: Any) -> None:
        # Stepping through several values with the arrow keys is one gesture, and so one undo step.
        is_stepped = isinstance(self.fields[declared.name], NumberField | PairField | Segments | Swatches)
        gesture = declared.name if is_stepped else ""
        self._session.change_settings(Message(declared.label), gesture, **{declared.name: value})


def _scroll_to(area: QScrollArea, control: QWidget) -> None:
    content = area.widget()
    if content:
        content.adjustSize()  # what was just unfolded has no place yet
    area.ensureWidgetVisible(control)
