"""Show how a list was understood before it is added, and let the user say what each column is for."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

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
    error: Message | None = None  # why the table is empty, where another encoding or sheet may help
    listing: Path | TypedList | None = None  # to read again with other choices


def read_preview(listing: Path | TypedList, language: str | None) -> ListPreview:
    """Read a list for the dialog. A file that does not fit its encoding gives an empty table and the error."""
    try:
        return _read_both_ways(listing, ListOptions(language=language))
    except EncodingError as error:
        assert isinstance(listing, Path)
        return ListPreview(Table(listing.name, (), listing), error=error.message, listing=listing)


def _read_both_ways(listing: Path | TypedList, options: ListOptions) -> ListPreview:
    guessed = collect.read_list(listing, options)
    try:
        literal = collect.read_list(listing, options._replace(literal=True))
    except RondelleError:
        literal = None
    return ListPreview(guessed, literal, listing=listing)


class ListDialog(Dialog):
    """The list as a table, whose first line holds a drop-down list of roles for each column."""

    chosen = Signal(object)  # the `Table`, with the user's roles

    def __init__(self, parent: QWidget, preview: ListPreview, language: str | None) -> None:
        super().__init__(parent, tr("Add a list"))
        self._preview = preview
        self._options = ListOptions(language=language)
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
        self.sheet = ChoiceField({name: name for name in self.table.sheets})
        configure(self.sheet, accessibleName=tr("Sheet"), minimumContentsLength=20)
        self.sheet.setToolTip(tr("The sheet of the workbook that holds the list."))
        self.header = QCheckBox(tr("The first row is a header"))
        self.header.setToolTip(tr("A header names the columns, and does not play."))
        self.question = label(role="warning", wrap=True)
        self.split = QCheckBox(tr("Yes, make each word a symbol"))
        self.split.setToolTip(tr("Leave this off for a phrase that is to stay whole."))
        self.add = configure(button("", self._add, "primary", tip=tr("Add these symbols to the deck.")), default=True)
        self._lay_out()

        self.literal.toggled.connect(self._show_preview)
        self.encoding.picked.connect(lambda encoding: self._read_again(encoding=encoding))
        self.sheet.picked.connect(lambda sheet: self._read_again(sheet=sheet, header=None, split_at_spaces=False))
        self.header.clicked.connect(lambda is_on: self._read_again(header=is_on))
        self.split.clicked.connect(lambda is_on: self._read_again(split_at_spaces=is_on))
        self._show_preview()
        self.add.setFocus()

    def _lay_out(self) -> None:
        heading = label(tr("Each row becomes one symbol"), "heading")
        encoding_row = container(row(label(tr("Encoding")), self.encoding))
        sheet_row = container(row(label(tr("Sheet")), self.sheet))
        choices = row(self.header, STRETCH, sheet_row, encoding_row)
        bottom = row(
            self.literal,
            STRETCH,
            button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is.")),
            self.add,
        )
        self.setLayout(column(heading, self.summary, self.question, self.split, choices, self.cells, bottom, margin=14))
        sheet_row.setVisible(bool(self.table.sheets))
        path = self.table.path
        encoding_row.setVisible(path is not None and path.suffix.lower() in TEXT_ENDINGS)
        resize_within_screen(self, 900, 540)

    def _read_again(self, **choices: Any) -> None:
        """Read the list with what the user has just chosen. The choices are fields of `ListOptions`."""
        listing = self._preview.listing
        assert listing is not None
        self._options = self._options._replace(**choices)
        try:
            self._preview = _read_both_ways(listing, self._options)
        except RondelleError as error:
            empty = Table(self.table.name, (), self.table.path, sheet=self._options.sheet or self.table.sheet)
            self._preview = ListPreview(empty, error=error.message, listing=listing)
        self._show_preview()

    def _show_preview(self) -> None:
        """Show the guessed table or the literal one, as the check box says, and the choices that it leaves."""
        guessed = self._preview.guessed
        literal = self._preview.literal
        self.literal.setVisible(literal is not None and (literal != guessed or guessed.count_joined() > 0))
        table = literal if literal and self.literal.isChecked() else guessed
        self.sheet.show_value(table.sheet)
        can_have_header = table.has_header or (bool(table.columns) and len(table.columns[0].cells) > 1)
        configure(self.header, checked=table.has_header, enabled=can_have_header)
        line = shorten(table.spaced_line, LONGEST_HEADING)
        self.question.setText(tr("Is “{line}” a list of separate words?", line=line))
        self.question.setVisible(bool(line))
        configure(self.split, checked=self._options.split_at_spaces, visible=bool(line))
        self._show(table)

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
        """Strike out what does not play, and say what the list gives with these roles."""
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
        for line in range(self.cells.rowCount()):
            item = self.cells.item(line, index)
            if item:
                is_left_out = is_skipped or self.table.cannot_read(item.text())
                font = item.font()
                font.setStrikeOut(is_left_out)
                item.setFont(font)
                item.setForeground(self.palette().placeholderText() if is_left_out else self.palette().text())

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
