"""The control for each kind of setting."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QFontDatabase
from PySide6.QtWidgets import QColorDialog, QInputDialog, QWidget

from rondelle.base.languages import LANGUAGES
from rondelle.base.profiles import Profile
from rondelle.deck import papers
from rondelle.deck.papers.model import Paper
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Declaration
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import column
from rondelle.gui.widgets.fields import (
    CheckBox,
    ChoiceField,
    ColourButton,
    LengthField,
    LineField,
    NumberField,
    PairField,
)

LARGEST_WHOLE_NUMBER = 999_999_999
LONGEST_CARD_LIST = 4000


def control_for(declared: Declaration) -> Any:
    """It has `show_value`, and the signal `picked`."""
    match kind := declared.kind:
        case kinds.Switch():
            return CheckBox(tr(declared.label))
        case kinds.WholeNumber(least, most, step, unit):
            return NumberField(least or 0, most or LARGEST_WHOLE_NUMBER, step, 0, unit)
        case kinds.Distance(least, most, step):
            return LengthField(least, most, step)
        case kinds.Quantity():
            return _amount(kind)
        case kinds.AcrossAndDown(each):
            return PairField(_amount(each), _amount(each))
        case kinds.Phrase(longest, shortest, example):
            return LineField(tr(example), longest, live=not shortest)  # half-typed, it would be refused
        case kinds.CardNumbers():
            return LineField(tr("all, or 3, 7, 12-15"), LONGEST_CARD_LIST)
        case kinds.BackName(labels):
            return BackChoice(_translated(labels))
        case kinds.OneOf(labels):
            return ChoiceField(_translated(labels))
        case kinds.SeveralOf(labels):
            return CheckBoxGroup(_translated(labels))
        case kinds.ColourName():
            return ColourButton()
        case kinds.ColourOr(labels):
            return ColourChoice(_translated(labels))
        case kinds.FontName():
            return FontChoice()
        case kinds.LanguageCode():
            return ChoiceField({None: tr("Automatic")} | {code: each.own_name for code, each in LANGUAGES.items()})
        case kinds.ProfileFile():
            return ProfileChoice()
        case kinds.PaperName():
            return PaperChoice()
    raise TypeError(kind)


def _amount(kind: kinds.Quantity) -> NumberField:
    decimals = len(f"{kind.step:g}".partition(".")[2])
    return NumberField(kind.least, kind.most_useful or kind.most, kind.step, decimals, kind.unit)


def _translated(labels: Any) -> dict[str, str]:
    return {value: tr(label) for value, label in labels.items()}


class CheckBoxGroup(QWidget):
    picked = Signal(object)

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        self.ticks = {value: CheckBox(label) for value, label in labels.items()}
        self.setLayout(column(*self.ticks.values(), spacing=6))
        self.setFocusProxy(next(iter(self.ticks.values())))
        for tick in self.ticks.values():
            tick.picked.connect(lambda: self.picked.emit([v for v, each in self.ticks.items() if each.isChecked()]))

    def show_value(self, values: tuple[str, ...]) -> None:
        for value, tick in self.ticks.items():
            tick.show_value(value in values)


class FontChoice(ChoiceField):
    def __init__(self) -> None:
        super().__init__()
        self._fonts = {"": tr("Nunito (built in)"), "Lexend": tr("Lexend (for early readers)")}
        self._fonts |= {family: family for family in QFontDatabase.families() if family not in self._fonts}

    def show_value(self, value: str) -> None:
        self.offer(self._fonts if value in self._fonts else {value: value} | self._fonts)
        super().show_value(value)


class ColourChoice(ChoiceField):
    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        self._labels = labels

    def show_value(self, value: str) -> None:
        self.offer(self._labels | {value: self._labels.get(value, value)}, {tr("One colour…"): self._ask})
        super().show_value(value)

    def _ask(self) -> None:
        if (colour := QColorDialog.getColor(QColor("black"), self)).isValid():
            self.picked.emit(colour.name())


class BackChoice(ChoiceField):
    picture_asked = Signal()

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        self._labels = labels
        self.has_picture = False

    def show_value(self, value: str) -> None:
        offered = {name: label for name, label in self._labels.items() if name != "picture" or self.has_picture}
        self.offer(offered, {tr("Choose a picture…"): self._ask})
        super().show_value(value)

    def _ask(self) -> None:
        self.picture_asked.emit()


class ProfileChoice(ChoiceField):
    profile_asked = Signal()

    def show_value(self, value: Profile | None) -> None:
        offered = {None: tr("None: ordinary RGB")} | ({value: value.name} if value else {})
        self.offer(offered, {tr("Choose a profile…"): self._ask})
        super().show_value(value)

    def _ask(self) -> None:
        self.profile_asked.emit()


class PaperChoice(ChoiceField):
    template_asked = Signal()

    def show_value(self, value: Paper) -> None:
        titles = {each: tr(each.title) or each.name for each in (*papers.built_in().values(), value)}
        self.offer(titles, {tr("Another size…"): self._ask_size, tr("Your own template…"): self._ask_template})
        super().show_value(value)

    def _ask_size(self) -> None:
        size, agreed = QInputDialog.getText(self, tr("Paper"), tr("Width x height, such as 200x300 or 12x18in"))
        if agreed:
            self.picked.emit(size)

    def _ask_template(self) -> None:
        self.template_asked.emit()
