"""Show how a list was understood before it is added, and let the user say what each column is for."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.text import shortened
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.sources.lists.table import MOST_LETTERS, Role, Table

MOST_ROWS_SHOWN = 200
MOST_COLUMNS_SHOWN = 50
NARROWEST_COLUMN = 160


class ListDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, guessed: Table, literal: Table | None) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Add a list"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table = guessed
        self.roles: list[ChoiceField] = []
        self.account = label(wrap=True)
        self.cells = configure(QTableWidget(), accessibleName=tr("The list"), tabKeyNavigation=False)
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN)
        self.cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.cells.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.literal = QCheckBox(tr("No guessing: take every cell as it stands"))
        self.literal.setVisible(False)
        self.add = button("", self._add, "primary")
        self.add.setDefault(True)
        heading = label(tr("Each row becomes one symbol"), "heading")
        bottom = row(self.literal, STRETCH, button(tr("Cancel"), self.reject), self.add)
        self.setLayout(column(heading, self.account, self.cells, bottom, margin=14))
        resize_within_screen(self, 900, 540)
        if literal and literal != guessed:
            self.literal.setVisible(True)
            self.literal.toggled.connect(lambda is_on: self._show(literal if is_on else guessed))
        self._show(guessed)
        self.add.setFocus()

    def _show(self, table: Table) -> None:
        self.table, shown = table, table.columns[:MOST_COLUMNS_SHOWN]
        rows = min(len(shown[0].cells), MOST_ROWS_SHOWN) if shown else 0
        self.cells.clear()
        configure(self.cells, rowCount=rows + 1, columnCount=len(shown))
        self.cells.setHorizontalHeaderLabels(
            [shortened(each.heading, 24) or tr("Column {number}", number=n) for n, each in enumerate(shown, 1)]
        )
        self.cells.setVerticalHeaderLabels([tr("Use as"), *map(str, range(1, rows + 1))])
        roles = {"word": tr("Word"), **({"picture": tr("Picture")} if table.path else {})}
        roles |= {"reading": tr("Reading above it"), "colour": tr("Its colour"), "skip": tr("Skip")}
        self.roles = [ChoiceField(roles) for _ in shown]
        for n, (choice, each) in enumerate(zip(self.roles, shown)):
            choice.setAccessibleName(tr("Use column {number} as", number=n + 1))
            choice.show_value(each.role)
            choice.picked.connect(partial(self._set_role, n))
            self.cells.setCellWidget(0, n, container(row(choice, margin=4)))
            for line, cell in enumerate(each.cells[:rows], 1):
                self.cells.setItem(line, n, QTableWidgetItem(shortened(cell, MOST_LETTERS)))
        self._refresh()

    def _set_role(self, number: int, role: Role) -> None:
        columns = (each._replace(role=role) if n == number else each for n, each in enumerate(self.table.columns))
        self.table = replace(self.table, columns=tuple(columns))
        self._refresh()

    def _refresh(self) -> None:
        for n, each in enumerate(self.table.columns[:MOST_COLUMNS_SHOWN]):
            for item in filter(None, (self.cells.item(line, n) for line in range(self.cells.rowCount()))):
                font = item.font()
                font.setStrikeOut(each.role == "skip")
                item.setFont(font)
                item.setForeground(self.palette().placeholderText() if each.role == "skip" else self.palette().text())
        try:
            count, account = len(self.table.entries()), self.table.summary()
        except RondelleError as error:
            count, account = 0, error.message
        self.account.setText(tr(account))
        self.add.setText(tr("Add {number}", number=count))
        self.add.setEnabled(bool(count))

    def _add(self) -> None:
        self.chosen.emit(self.table)
        self.accept()
