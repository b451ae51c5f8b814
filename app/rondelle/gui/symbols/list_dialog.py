"""Show how a list was understood before it is added, and let the user say what each column is for."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import shorten
from rondelle.base.text_files import EncodingError
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.sources import collect
from rondelle.symbols.sources.lists.table import MOST_LETTERS, TEXT_ENDINGS, ListOptions, Role, Table, TypedList

MAX_ROWS_SHOWN = 200
MAX_COLUMNS_SHOWN = 50
NARROWEST_COLUMN_PIXELS = 160
LONGEST_HEADING = 24  # characters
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


class ListDialog(Dialog):
    """The list as a table, whose first line holds a drop-down list of roles for each column."""

    chosen = Signal(object)  # the `Table`, with the user's roles

    def __init__(self, parent: QWidget, preview: ListPreview, language: str | None) -> None:
        super().__init__(parent, tr("Add a list"))
        self._preview = preview
        self._language = language
        self.table = preview.guessed
        self.roles: list[ChoiceField] = []

        self.summary = label(wrap=True)
        self.cells = _create_cells()
        self.literal = QCheckBox(tr("No guessing: take every cell as it stands"))
        self.literal.setToolTip(tr("Use this if the table does not look like your list."))
        encodings = {name: f"{tr(script)} ({name})" for name, script in ENCODINGS.items()}
        self.encoding = ChoiceField({None: tr("Automatic"), **encodings})
        configure(self.encoding, accessibleName=tr("Encoding"), minimumContentsLength=26)
        self.encoding.setToolTip(tr("Choose another if the letters look wrong."))
        self.add = configure(button("", self._add, "primary", tip=tr("Add these symbols to the deck.")), default=True)
        self._lay_out()

        self.literal.toggled.connect(self._show_preview)
        self.encoding.picked.connect(self._read_again)
        self._show_preview()
        self.add.setFocus()

    def _lay_out(self) -> None:
        heading = label(tr("Each row becomes one symbol"), "heading")
        encoding_row = container(row(label(tr("Encoding")), self.encoding, STRETCH))
        bottom = row(
            self.literal,
            STRETCH,
            button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is.")),
            self.add,
        )
        self.setLayout(column(heading, self.summary, self.cells, encoding_row, bottom, margin=14))
        path = self.table.path
        encoding_row.setVisible(path is not None and path.suffix.lower() in TEXT_ENDINGS)
        resize_within_screen(self, 900, 540)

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
        guessed = self._preview.guessed
        literal = self._preview.literal
        self.literal.setVisible(literal is not None and (literal != guessed or guessed.count_joined() > 0))
        self._show(literal if literal and self.literal.isChecked() else guessed)

    def _show(self, table: Table) -> None:
        self.table = table
        columns = table.columns[:MAX_COLUMNS_SHOWN]
        row_count = min(len(columns[0].cells), MAX_ROWS_SHOWN) if columns else 0
        headings = [
            shorten(shown.heading, LONGEST_HEADING) or tr("Column {number}", number=number)
            for number, shown in enumerate(columns, 1)
        ]
        self.cells.clear()
        configure(self.cells, rowCount=row_count + 1, columnCount=len(columns))
        self.cells.setHorizontalHeaderLabels(headings)
        self.cells.setVerticalHeaderLabels([tr("Use as"), *map(str, range(1, row_count + 1))])
        self.roles = []
        for index, shown in enumerate(columns):
            self._add_role_field(index, shown.role)
            for line, cell in enumerate(shown.cells[:row_count], 1):
                self.cells.setItem(line, index, QTableWidgetItem(shorten(cell, MOST_LETTERS)))
        self._refresh()

    def _add_role_field(self, index: int, role: Role) -> None:
        roles = {
            "word": tr("Word"),
            "picture": tr("Picture’s file name"),
            "reading": tr("Reading above it"),
            "colour": tr("Its colour"),
            "skip": tr("Skip"),
        }
        if not self.table.path:  # a typed list has no folder in which to find pictures
            del roles["picture"]
        field = ChoiceField(roles)
        field.setAccessibleName(tr("Use column {number} as", number=index + 1))
        field.setToolTip(field.accessibleName())
        field.show_value(role)
        field.picked.connect(partial(self._set_role, index))
        self.cells.setCellWidget(0, index, container(row(field, margin=4)))
        self.roles.append(field)

    def _set_role(self, index: int, role: Role) -> None:
        columns = list(self.table.columns)
        columns[index] = columns[index]._replace(role=role)
        self.table = replace(self.table, columns=tuple(columns))
        self._refresh()

    def _refresh(self) -> None:
        """Strike out the skipped columns, and say what the list gives with these roles."""
        for index, shown in enumerate(self.table.columns[:MAX_COLUMNS_SHOWN]):
            self._strike_out(index, is_skipped=shown.role == "skip")
        try:
            count = len(self.table.entries()) - self.table.count_joined()
            summary = self.table.summary()
        except RondelleError as error:
            count = 0
            summary = self._preview.error or error.message
        self.summary.setText(tr(summary))
        self.add.setText(tr("Add {number}", number=count))
        self.add.setEnabled(count > 0)

    def _strike_out(self, index: int, is_skipped: bool) -> None:
        colour = self.palette().placeholderText() if is_skipped else self.palette().text()
        for line in range(self.cells.rowCount()):
            item = self.cells.item(line, index)
            if item:
                font = item.font()
                font.setStrikeOut(is_skipped)
                item.setFont(font)
                item.setForeground(colour)

    def _add(self) -> None:
        self.chosen.emit(self.table)
        self.accept()


def _create_cells() -> QTableWidget:
    cells = configure(
        QTableWidget(),
        accessibleName=tr("The list"),
        toolTip=tr("Each row becomes one symbol"),
        tabKeyNavigation=False,
        editTriggers=QTableWidget.EditTrigger.NoEditTriggers,
        selectionMode=QTableWidget.SelectionMode.NoSelection,
    )
    cells.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN_PIXELS)
    cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    cells.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return cells
