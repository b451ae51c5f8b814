"""The control for each kind of setting. All have `show_value` and `picked`, as in `widgets/fields.py`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from rondelle.base.font_files import USUAL_FONT
from rondelle.base.languages import LANGUAGES
from rondelle.base.profiles import Profile
from rondelle.deck.papers.model import Paper
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Declaration
from rondelle.deck.settings.options import SHAPES
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import ask_for_colour, column, configure
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.fields import (
    CheckBox,
    ChoiceField,
    LengthField,
    LineField,
    NumberField,
    PairField,
)
from rondelle.gui.widgets.fonts import FontChoice
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.swatches import PALE_COLOURS, Swatches, swatch_icon

LARGEST_WHOLE_NUMBER = 999_999_999
LONGEST_CARD_LIST = 4000  # characters


def control_for(declared: Declaration) -> Any:
    """Return a new control for a setting. A kind must come before any kind that it is a subclass of."""
    kind = declared.kind
    match kind:
        case kinds.Switch():
            return CheckBox(tr(declared.label))
        case kinds.WholeNumber():
            return NumberField(kind.least or 0, kind.most or LARGEST_WHOLE_NUMBER, kind.step, suffix=kind.unit)
        case kinds.Distance():
            return LengthField(kind.least, kind.most, kind.step)
        case kinds.Quantity():
            return _quantity_field(kind)
        case kinds.AcrossAndDown():
            return PairField(_quantity_field(kind.each), _quantity_field(kind.each))
        case kinds.Phrase():
            # A phrase with a least length cannot be live: half typed, it would be refused.
            return LineField(tr(kind.example), kind.longest, live=not kind.shortest)
        case kinds.CardNumbers():
            return LineField(tr("all, or 3, 7, 12-15"), LONGEST_CARD_LIST)
        case kinds.OneOf() if kind is SHAPES:
            return _shape_choice(declared)
        case kinds.OneOf():
            # Its row then wraps, where the panel would otherwise cut its text off.
            whole_text = ChoiceField.SizeAdjustPolicy.AdjustToContents
            return configure(
                ChoiceField(_translate_labels(kind.labels)), sizeAdjustPolicy=whole_text, minimumContentsLength=0
            )
        case kinds.SeveralOf():
            return CheckBoxGroup(_translate_labels(kind.labels))
        case kinds.ColourName():
            return Swatches(tr(declared.label), PALE_COLOURS)
        case kinds.ColourOr():
            return ColourChoice(_translate_labels(kind.labels))
        case kinds.FontName() if declared.name == "title_font":
            return FontChoice(tr("The look's own font"))
        case kinds.FontName():
            return FontChoice(tr("The usual font"), USUAL_FONT)
        case kinds.LanguageCode():
            names = {code: language.own_name for code, language in LANGUAGES.items()}
            return ChoiceField({None: tr("Automatic"), **names})
        case kinds.ProfileFile():
            return ProfileChoice()
        case kinds.PaperName():
            return PaperChoice()
    raise TypeError(kind)


def _quantity_field(kind: kinds.Quantity) -> NumberField:
    """Return a field with as many decimals as the quantity's step has."""
    _, _, fraction = f"{kind.step:g}".partition(".")
    return NumberField(kind.least, kind.most_useful or kind.most, kind.step, len(fraction), kind.unit)


def _shape_choice(declared: Declaration) -> Segments:
    """Return a button for each shape of card, which shows that shape."""
    segments = {shape: Segment(tr(label), icon(shape)) for shape, label in SHAPES.labels.items()}
    return Segments(tr(declared.label), segments, Style.ToolButtonIconOnly)


def _translate_labels(labels: Mapping[Any, str]) -> dict[str, str]:
    return {value: tr(label) for value, label in labels.items()}


class CheckBoxGroup(QWidget):
    """A check box for each value, of which any number can be ticked."""

    picked = Signal(object)

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        self.ticks = {value: CheckBox(label) for value, label in labels.items()}
        boxes = list(self.ticks.values())
        self.setLayout(column(*boxes, spacing=6))
        self.setFocusProxy(boxes[0])
        for box in boxes:
            box.picked.connect(self._emit_picked)

    def show_value(self, values: tuple[str, ...]) -> None:
        """Tick the boxes of these values, and no others."""
        for value, box in self.ticks.items():
            box.show_value(value in values)

    def _emit_picked(self) -> None:
        self.picked.emit([value for value, box in self.ticks.items() if box.isChecked()])


class ColourChoice(ChoiceField):
    """Some named choices, or any one colour."""

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__()
        self._labels = labels

    def show_value(self, value: str) -> None:
        """Show a named choice, or a swatch of a colour."""
        options = dict(self._labels)
        options.setdefault(value, tr("Your own colour"))
        self.offer(options, {tr("One colour…"): self._ask_for_colour})
        super().show_value(value)
        if value not in self._labels:
            self.setItemIcon(self.currentIndex(), swatch_icon(value))

    def _ask_for_colour(self) -> None:
        colour = ask_for_colour(self, "black")
        if colour:
            self.picked.emit(colour)


class ProfileChoice(ChoiceField):
    """No press profile, or the deck's."""

    profile_asked = Signal()

    def show_value(self, value: Profile | None) -> None:
        """Show a profile by its name."""
        options: dict[Profile | None, str] = {None: tr("None: ordinary RGB")}
        if value:
            options[value] = value.name
        self.offer(options, {tr("Choose a profile…"): self.profile_asked.emit})
        super().show_value(value)


def _paper_title(paper: Paper) -> str:
    title = tr(paper.title) or paper.name
    if not paper.labels:
        return title
    count = paper.labels.columns * paper.labels.rows
    return tr("{count} of {diameter:.0f} mm: {title}", count=count, diameter=paper.labels.diameter, title=title)


class PaperChoice(ChoiceField):
    """Some of the built-in papers, and the deck's own."""

    template_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._papers: Sequence[Paper] = ()
        self._with_own_size = True

    def offer_papers(self, papers: Sequence[Paper], with_own_size: bool) -> None:
        """List these papers, from when a value is next shown."""
        self._papers = papers
        self._with_own_size = with_own_size

    def show_value(self, value: Paper) -> None:
        """Show a paper. One that is not on offer is listed last."""
        options = {paper: _paper_title(paper) for paper in (*self._papers, value)}
        commands: dict[str, Callable[[], None]] = {}
        if self._with_own_size:
            commands[tr("Another size…")] = self._ask_for_size
        commands[tr("Your own template…")] = self.template_asked.emit
        self.offer(options, commands)
        super().show_value(value)

    def _ask_for_size(self) -> None:
        size, is_accepted = QInputDialog.getText(self, tr("Paper"), tr("Width x height, such as 200x300 or 12x18in"))
        if is_accepted:
            self.picked.emit(size)
