"""Show how a list was understood before it is added, and let the user say what each column is for."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import shortened
from rondelle.base.text_files import EncodingError
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.sources import collect
from rondelle.symbols.sources.lists.table import MOST_LETTERS, TEXT_ENDINGS, ListOptions, Role, Table, TypedList

MOST_ROWS_SHOWN = 200
MOST_COLUMNS_SHOWN = 50
NARROWEST_COLUMN = 160
ENCODINGS = {
    "utf-8": Message("Unicode"),
    "utf-16": Message("Unicode"),
    "cp1252": Message("Western European"),
    "mac-roman": Message("Western European"),
    "cp1250": Message("Central European"),
    "cp1257": Message("Baltic"),
    "cp1254": Message("Turkish"),
    "cp1251": Message("Cyrillic"),
    "cp1253": Message("Greek"),
    "cp1255": Message("Hebrew"),
    "cp1256": Message("Arabic"),
    "cp874": Message("Thai"),
    "cp1258": Message("Vietnamese"),
    "cp932": Message("Japanese"),
    "cp949": Message("Korean"),
    "gb18030": Message("Simplified Chinese"),
    "big5hkscs": Message("Traditional Chinese"),
}


class ListPreview(NamedTuple):
    """A list read both with and without guessing, so that the dialog can switch between the two."""

    guessed: Table
    literal: Table | None = None
    error: Message | None = None  # why the table is empty, where another encoding may help


def read_preview(listing: Path | TypedList, language: str | None, encoding: str | None = None) -> ListPreview:
    """Read a list for the dialog. A file that does not fit its encoding gives an empty table and the error."""
    options = ListOptions(encoding=encoding, language=language)
    try:
        guessed = collect.read_list(listing, options)
    except EncodingError as error:
        assert isinstance(listing, Path)
        return _failed_preview(listing, error)
    try:
        return ListPreview(guessed, collect.read_list(listing, options._replace(literal=True)))
    except RondelleError:
        return ListPreview(guessed)


def _failed_preview(path: Path, error: RondelleError) -> ListPreview:
    return ListPreview(Table(path.name, (), path), error=error.message)


class ListDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, preview: ListPreview, language: str | None) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Add a list"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._preview = preview
        self._language = language
        self.table = preview.guessed
        self.roles: list[ChoiceField] = []
        self.account = label(wrap=True)
        self.cells = configure(QTableWidget(), accessibleName=tr("The list"), tabKeyNavigation=False)
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN)
        self.cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.cells.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.literal = QCheckBox(tr("No guessing: take every cell as it stands"))
        self.literal.toggled.connect(self._show_preview)
        encodings = {name: f"{tr(script)} ({name})" for name, script in ENCODINGS.items()}
        self.encoding = ChoiceField({None: tr("Automatic"), **encodings})
        configure(self.encoding, accessibleName=tr("Encoding"), minimumContentsLength=26)
        self.encoding.picked.connect(self._read_again)
        encoding_row = container(row(label(tr("Encoding")), self.encoding, STRETCH))
        self.add = button("", self._add, "primary")
        self.add.setDefault(True)
        heading = label(tr("Each row becomes one symbol"), "heading")
        bottom = row(self.literal, STRETCH, button(tr("Cancel"), self.reject), self.add)
        self.setLayout(column(heading, self.account, self.cells, encoding_row, bottom, margin=14))
        resize_within_screen(self, 900, 540)
        path = self.table.path
        encoding_row.setVisible(path is not None and path.suffix.lower() in TEXT_ENDINGS)
        self._show_preview()
        self.add.setFocus()

    def _read_again(self, encoding: str | None) -> None:
        """Read the file in the encoding that the user chose."""
        path = self.table.path
        assert path
        try:
            self._preview = read_preview(path, self._language, encoding)
        except RondelleError as error:
            self._preview = _failed_preview(path, error)
        self._show_preview()

    def _show_preview(self) -> None:
        """Show the guessed table or the literal one, as the check box says."""
        guessed, literal = self._preview.guessed, self._preview.literal
        self.literal.setVisible(literal is not None and literal != guessed)
        self._show(literal if literal and self.literal.isChecked() else guessed)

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
            count, account = 0, self._preview.error or error.message
        self.account.setText(tr(account))
        self.add.setText(tr("Add {number}", number=count))
        self.add.setEnabled(bool(count))

    def _add(self) -> None:
        self.chosen.emit(self.table)
        self.accept()
