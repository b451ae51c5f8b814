"""The right of the window: the deck's settings, the everyday ones first and the rest folded away."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QScrollArea, QSizePolicy, QToolButton, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.declaration import Declaration, Section
from rondelle.deck.settings.options import SETTINGS
from rondelle.gui.session import Session
from rondelle.gui.settings.controls import CheckBoxGroup, control_for
from rondelle.gui.settings.design_picker import DesignPicker
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, plain_tooltip
from rondelle.gui.widgets.fields import CheckBox, LengthField, LineField, NumberField, PairField


class SettingsPanel(QScrollArea):
    """Its controls follow from the settings' declarations."""

    back_design_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        configure(self, widgetResizable=True, horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._session = session
        self.fields: dict[str, Any] = {}
        self.folds: dict[Section, QToolButton] = {}
        self.design = DesignPicker(session)
        self._layout = column(label(tr(Section.DECK.value), "heading"), self.design, margin=12)
        self._forms = {section: self._add_section(section) for section in Section if section is not Section.DECK}
        self.paper_note = label(role="quiet", wrap=True)
        everyday = self._forms[Section.EVERYDAY]
        self.design_back = button(tr("Design the back and box…"), self.back_design_asked.emit)
        everyday.insertRow(self._row_of("back") + 1, "", self.design_back)
        everyday.insertRow(self._row_of("paper") + 1, self.paper_note)
        self._forms[Section.BACKS].addRow(self.fields["extras"].ticks["calibration"])
        self._layout.addLayout(column(STRETCH), 1)
        self._body = container(self._layout)
        self.setWidget(self._body)
        session.changed.connect(self.refresh)

    def use_units(self, name: str) -> None:
        for field in self.findChildren(LengthField):
            field.use_units(name)
        self.refresh()

    def commit_typing(self) -> None:
        """A shortcut may export or save while a field still has the focus."""
        for line in self.findChildren(LineField):
            line.commit()
        for amount in self.findChildren(NumberField):
            if amount.hasFocus():
                amount.interpretText()

    def reveal(self, name: str) -> None:
        """Unfold and focus the control of this setting, if there is one."""
        if field := (self.fields | {"order": self.design.order, "cards": self.design.cards}).get(name):
            if (section := SETTINGS[name].section) and section in self.folds:
                self.folds[section].setChecked(True)
            self.ensureWidgetVisible(field)
            field.setFocus()

    def refresh(self) -> None:
        deck = self._session.deck
        self.fields["back"].has_picture = deck.back_picture is not None
        for name, field in self.fields.items():
            field.show_value(getattr(deck.settings, name))
            field.setEnabled(SETTINGS[name].applies_to(deck.settings))
        self.paper_note.setText(tr(deck.settings.paper.note))
        self._forms[Section.EVERYDAY].setRowVisible(self.paper_note, bool(deck.settings.paper.note))

    def _row_of(self, name: str) -> int:
        return [each for each in SETTINGS if SETTINGS[each].section is SETTINGS[name].section].index(name)

    def _add_section(self, section: Section) -> QFormLayout:
        fields = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        fields.setContentsMargins(0, 0, 0, 8)
        body = container(fields)
        for declared in SETTINGS.values():
            if declared.section is section:
                self._add_field(fields, declared)
        if section is Section.EVERYDAY:
            self._layout.addWidget(body)
            return fields
        fold = self.folds[section] = configure(
            QToolButton(), text=tr(section.value), checkable=True, arrowType=Qt.ArrowType.RightArrow
        )
        fold.setProperty("role", "fold")
        fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        fold.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        fold.toggled.connect(partial(self._unfold, fold, body))
        body.hide()
        self._layout.addLayout(column(fold, body, spacing=0))
        return fields

    def _add_field(self, fields: QFormLayout, declared: Declaration) -> None:
        field = self.fields[declared.name] = control_for(declared)
        name, gesture = tr(declared.label), declared.name if isinstance(field, NumberField | PairField) else ""
        field.picked.connect(
            lambda value: self._session.change_settings(Message(declared.label), gesture, **{declared.name: value})
        )
        field.setAccessibleName(name)
        field.setToolTip(plain_tooltip(tr(declared.about)))
        if isinstance(field, CheckBoxGroup):
            fields.addRow(field)
        else:
            fields.addRow("" if isinstance(field, CheckBox) else name, field)

    def _unfold(self, fold: QToolButton, body: QWidget, is_open: bool) -> None:
        body.setVisible(is_open)
        fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        if is_open:
            self._layout.activate()
            self._body.resize(self._body.width(), self._body.sizeHint().height())
            self.ensureWidgetVisible(body, 0, 0)
