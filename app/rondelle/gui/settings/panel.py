"""The right of the window: the deck's settings, with the everyday ones first and the rest folded away."""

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
    """Makes a control for each declared setting, so a new setting needs no code here."""

    back_design_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        configure(
            self,
            widgetResizable=True,
            horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            focusPolicy=Qt.FocusPolicy.NoFocus,
        )
        self._session = session
        self.fields: dict[str, Any] = {}  # by the name of the setting
        self.folds: dict[Section, QToolButton] = {}  # the button that opens each folded section
        self._rows: dict[Section, QFormLayout] = {}

        self.design = DesignPicker(session)
        self._layout = column(label(tr(Section.DECK.value), "heading"), self.design, margin=12)
        for section in Section:
            if section is not Section.DECK:  # the design picker shows those
                self._add_section(section)
        self._add_special_rows()
        self._layout.addLayout(column(STRETCH), stretch=1)
        self._body = container(self._layout)
        self.setWidget(self._body)
        session.changed.connect(self.refresh)

    def use_units(self, name: str) -> None:
        """Show lengths in "mm" or "in"."""
        for field in self.findChildren(LengthField):
            field.use_units(name)
        self.refresh()

    def commit_typing(self) -> None:
        """Hand over what is half typed. A shortcut can export or save while a field still has the focus."""
        for line in self.findChildren(LineField):
            line.commit()
        for number in self.findChildren(NumberField):
            if number.hasFocus():
                number.interpretText()

    def reveal(self, name: str) -> None:
        """Unfold and focus the control of this setting, if it has one."""
        controls = {**self.fields, "order": self.design.order, "cards": self.design.cards}
        if name not in controls:
            return
        section = SETTINGS[name].section
        if section in self.folds:
            self.folds[section].setChecked(True)
        self.ensureWidgetVisible(controls[name])
        controls[name].setFocus()

    def refresh(self) -> None:
        """Show the deck's settings, and disable those that do not apply to it."""
        deck = self._session.deck
        settings = deck.settings
        self.fields["back"].has_picture = deck.back_picture is not None
        for name, field in self.fields.items():
            field.show_value(getattr(settings, name))
            field.setEnabled(SETTINGS[name].applies_to(settings))
        self.paper_note.setText(tr(settings.paper.note))
        self._rows[Section.EVERYDAY].setRowVisible(self.paper_note, bool(settings.paper.note))

    def _add_section(self, section: Section) -> None:
        rows = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setContentsMargins(0, 0, 0, 8)
        self._rows[section] = rows
        body = container(rows)
        for declared in _settings_in(section):
            self._add_field(rows, declared)
        if section is Section.EVERYDAY:
            self._layout.addWidget(body)
            return
        fold = _fold_button(tr(section.value))
        fold.toggled.connect(partial(self._set_unfolded, fold, body))
        self.folds[section] = fold
        body.hide()
        self._layout.addLayout(column(fold, body, spacing=0))

    def _add_field(self, rows: QFormLayout, declared: Declaration) -> None:
        field = control_for(declared)
        self.fields[declared.name] = field
        title = tr(declared.label)
        field.setAccessibleName(title)
        field.setToolTip(plain_tooltip(tr(declared.about)))
        field.picked.connect(partial(self._change_setting, declared))
        if isinstance(field, CheckBoxGroup):
            rows.addRow(field)
        elif isinstance(field, CheckBox):  # it has its title beside it already
            rows.addRow("", field)
        else:
            rows.addRow(title, field)

    def _add_special_rows(self) -> None:
        """Add the few things that do not follow from the declarations."""
        self.paper_note = label(role="quiet", wrap=True)
        self.design_back = button(tr("Design the back and box…"), self.back_design_asked.emit)
        everyday = self._rows[Section.EVERYDAY]
        names = [declared.name for declared in _settings_in(Section.EVERYDAY)]
        everyday.insertRow(names.index("back") + 1, "", self.design_back)
        everyday.insertRow(names.index("paper") + 1, self.paper_note)
        # The calibration page is one of the extras, but people look for it where backs are aligned.
        self._rows[Section.BACKS].addRow(self.fields["extras"].ticks["calibration"])

    def _change_setting(self, declared: Declaration, value: Any) -> None:
        # Stepping a number up or down several times is one gesture, and so one undo step.
        is_number = isinstance(self.fields[declared.name], NumberField | PairField)
        gesture = declared.name if is_number else ""
        self._session.change_settings(Message(declared.label), gesture, **{declared.name: value})

    def _set_unfolded(self, fold: QToolButton, body: QWidget, is_open: bool) -> None:
        body.setVisible(is_open)
        fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        if is_open:
            # Lay out at once, or there would be nowhere to scroll to yet.
            self._layout.activate()
            self._body.resize(self._body.width(), self._body.sizeHint().height())
            self.ensureWidgetVisible(body, 0, 0)


def _settings_in(section: Section) -> list[Declaration]:
    return [declared for declared in SETTINGS.values() if declared.section is section]


def _fold_button(title: str) -> QToolButton:
    fold = configure(
        QToolButton(),
        text=title,
        checkable=True,
        arrowType=Qt.ArrowType.RightArrow,
        toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
    )
    fold.setProperty("role", "fold")
    fold.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return fold
