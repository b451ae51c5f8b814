"""The settings of printing: those that the destination needs, and on request the rest of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.destinations import Destination, DestinationHistory, papers_for
from rondelle.deck.model import Deck
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import CUT_STYLES, SETTINGS, Settings
from rondelle.gui.printing import shown_settings
from rondelle.gui.printing.shown_settings import CALIBRATION
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, LineField, PairField
from rondelle.gui.widgets.icons import icon

FIELD_PIXELS = 120  # the width of a field that stands beside its label

AskForFile = Callable[[str, tuple[str, ...]], Path | None]


class PrintOptions(QWidget):
    """Has a row for every setting of printing, and hides those that `shown_settings` does not ask for."""

    def __init__(self, session: Session, settings: SettingFields, ask_for_file: AskForFile) -> None:
        super().__init__()
        self._session = session
        self._ask_for_file = ask_for_file
        self.history = DestinationHistory()
        self._shown_destination = self.history.current
        self._is_expanded = False
        # Rows that were asked for, or had an unusual value. They stay, so that none vanishes while it is being used.
        self._kept: set[str] = set()

        self.paper = settings.field("paper", self._choose_paper)
        self.note = label(role="quiet", wrap=True)
        self.calibration = CheckBox(tr("Add a calibration page"))
        self.calibration.setToolTip(tr("Two pages that show which numbers your printer needs here."))
        self.more = button("", self._toggle_more, "link", "down", tr("Show or hide the settings that few decks need."))
        self._alignment_heading = label(tr(Section.BACKS.value), "strong", wrap=True)
        self._rows = self._make_rows(settings)
        self._cut = settings.fields["cut"]
        self._lay_out()

        self.paper.template_asked.connect(self._choose_template)
        self.calibration.picked.connect(self._set_calibration)
        settings.revealing.connect(self._reveal)

    def refresh(self) -> None:
        """Follow the deck to its destination, and show the settings of that."""
        settings = self._session.deck.settings
        self.history.follow(settings, self._session.revision)
        destination = self.history.current
        if destination is not self._shown_destination:
            self._shown_destination = destination
            self._is_expanded = False
            self._kept = set()
        self._kept |= shown_settings.unusual(settings, destination)

        self.paper.offer_papers(papers_for(destination), with_own_size=destination is not Destination.LABELS)
        self.paper.show_value(settings.paper)
        self._offer_cut_styles(settings, destination)
        self.note.setText(_describe_paper(settings))
        self.note.setVisible(bool(self.note.text()))
        self.calibration.show_value(CALIBRATION in settings.extras)
        self._show_rows(shown_settings.usual(settings, destination, self._is_expanded) | self._kept)

    def start_afresh(self) -> None:
        """Forget what earlier decks were set to."""
        self.history = DestinationHistory()
        self._is_expanded = False
        self._kept = set()

    def _make_rows(self, settings: SettingFields) -> dict[str, QWidget]:
        rows = {"paper": container(column(label(tr(SETTINGS["paper"].label)), self.paper, self.note, spacing=3))}
        for name in (*shown_settings.PRINTING, *shown_settings.ALIGNMENT):
            if name == CALIBRATION:
                rows[name] = self.calibration
            elif name not in rows:
                rows[name] = _with_label(tr(SETTINGS[name].label), settings.field(name))
        return rows

    def _lay_out(self) -> None:
        printing = [self._rows[name] for name in shown_settings.PRINTING]
        alignment = [self._rows[name] for name in shown_settings.ALIGNMENT]
        self._alignment_heading.setContentsMargins(0, 6, 0, 0)
        self.setLayout(column(*printing, self._alignment_heading, *alignment, row(self.more, STRETCH)))

    def _show_rows(self, names: set[str]) -> None:
        for name, widget in self._rows.items():
            widget.setVisible(name in names)
        self._alignment_heading.setVisible(not names.isdisjoint(shown_settings.ALIGNMENT))
        self.more.setText(tr("Fewer settings") if self._is_expanded else tr("More settings"))
        self.more.setIcon(icon("up" if self._is_expanded else "down"))

    def _offer_cut_styles(self, settings: Settings, destination: Destination) -> None:
        styles = {style: tr(text) for style, text in CUT_STYLES.labels.items()}
        if destination is not Destination.SHOP and settings.cut != "spot":
            del styles["spot"]
        self._cut.offer(styles)
        self._cut.show_value(settings.cut)

    def _toggle_more(self) -> None:
        self._is_expanded = not self._is_expanded
        self._kept = set()
        self.refresh()

    def _reveal(self, name: str) -> None:
        if name in self._rows:
            self._kept.add(name)
            self.refresh()

    def _choose_paper(self, given: Any) -> None:
        """Put the deck on a paper from the list, on a size that was typed, or on a template file."""

        def change(deck: Deck) -> Deck:
            paper = SETTINGS["paper"].parse(given)
            return edits.with_settings(deck, **self.history.changes_for_paper(paper, deck.settings))

        self._session.edit(Message("Paper"), change)

    def _choose_template(self) -> None:
        path = self._ask_for_file(tr("Templates"), (".toml",))
        if path:
            self._choose_paper(path)

    def _set_calibration(self, is_wanted: bool) -> None:
        extras: list[str] = [name for name in self._session.deck.settings.extras if name != CALIBRATION]
        if is_wanted:
            extras.append(CALIBRATION)
        self._session.change_settings(Message("Calibration"), extras=extras)


def _with_label(text: str, field: QWidget) -> QWidget:
    """Return a field with its label: above a wide one, and beside a narrow one."""
    if isinstance(field, CheckBox):
        return field
    name = label(text, wrap=True)
    if isinstance(field, ChoiceField | LineField | PairField):
        return container(column(name, field, spacing=3))
    return container(row(name, configure(field, fixedWidth=FIELD_PIXELS), grow=name))


def _describe_paper(settings: Settings) -> str:
    """Return what the paper does to the cards, and its own note."""
    lines = []
    if settings.paper.sets_the_card:
        lines.append(tr("This makes the cards {diameter:g} mm across.", diameter=round(settings.diameter, 1)))
    if settings.paper.note:
        lines.append(tr(settings.paper.note))
    return "\n".join(lines)
