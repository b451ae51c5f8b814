"""The rows of the library dialog in which the user ticks the forms of the letters, or the times tables."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rondelle.base.font_files import JOINED_FONT
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import configure, label
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.fonts import FontChoice
from rondelle.symbols.library import alphabets, times_tables
from rondelle.symbols.library.entries import Entry

AFTER_A_BOX_PIXELS = 12  # so that each label clearly belongs to the box before it


class LetterChoices(QWidget):
    """The forms in which each letter is shown, and the font of the joined-up one."""

    changed = Signal()

    def __init__(self, language: str) -> None:
        super().__init__()
        self._language = language
        titles = {"capital": tr("Capital letters"), "small": tr("Small letters"), "joined": tr("Joined-up letters")}
        if language == "ja":
            titles |= {"capital": "カタカナ", "small": "ひらがな"}
        self.boxes: dict[str, QCheckBox] = {}
        for form in alphabets.forms_in(language):
            box = QCheckBox(titles[form])
            configure(box, checked=form in alphabets.USUAL_FORMS, toolTip=tr("Show each letter in this form."))
            box.toggled.connect(self._announce)
            self.boxes[form] = box
        self.joined_font = configure(
            FontChoice(),
            accessibleName=tr("Font"),
            toolTip=tr("Choose your school's own script, if it is installed."),
            minimumContentsLength=26,
        )
        self.joined_font.show_value(JOINED_FONT)
        self.joined_font.picked.connect(self._announce)
        for box in self.boxes.values():
            box.setMinimumSize(box.sizeHint().width() + AFTER_A_BOX_PIXELS, self.joined_font.sizeHint().height())
        self.setLayout(Flow(*self.boxes.values(), self.joined_font))
        self.joined_font.hide()

    @property
    def prompt(self) -> str:
        """What to say while nothing is ticked."""
        return tr("Tick at least one form of the letters.")

    def entries(self) -> tuple[Entry, ...]:
        """Return the letters in the ticked forms."""
        forms = self._ticked()
        return alphabets.entries(self._language, forms, self.joined_font.value()) if forms else ()

    def _ticked(self) -> list[str]:
        return [form for form, box in self.boxes.items() if box.isChecked()]

    def _announce(self) -> None:
        self.joined_font.setVisible("joined" in self._ticked())
        self.changed.emit()


class TableChoices(QWidget):
    """A box for each times table."""

    changed = Signal()

    def __init__(self, language: str) -> None:
        super().__init__()
        self._language = language
        self.boxes: dict[int, QCheckBox] = {}
        for table in times_tables.TABLES:
            box = configure(QCheckBox(str(table)), toolTip=tr("Put this table in the deck, up to ten times."))
            box.setMinimumWidth(box.sizeHint().width() + AFTER_A_BOX_PIXELS)
            box.toggled.connect(self.changed)
            self.boxes[table] = box
        self.setLayout(Flow(label(tr("Tables:")), *self.boxes.values()))

    @property
    def prompt(self) -> str:
        """What to say while nothing is ticked."""
        return tr("Tick the tables to practise.")

    def entries(self) -> tuple[Entry, ...]:
        """Return the answers of the ticked tables, each with its sums."""
        tables = [table for table, box in self.boxes.items() if box.isChecked()]
        return times_tables.entries(self._language, tables) if tables else ()
