"""The right of the window: the deck's settings, the everyday ones first and the rest folded away."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase
from PySide6.QtWidgets import (
    QColorDialog,
    QFormLayout,
    QInputDialog,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from rondelle.deck import paper
from rondelle.gui.session import Session
from rondelle.gui.settings.design_picker import DesignPicker
from rondelle.gui.widgets.builders import STRETCH, column, having, holding, label
from rondelle.gui.widgets.fields import Amount, Choice, ColourButton, LengthField, LineField, Pair, Tick

ASK = "…"  # the value of a choice that opens a dialog


class SettingsPanel(QScrollArea):
    template_asked = Signal()
    back_picture_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        having(self, widgetResizable=True, horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._session = session
        self.fields: dict[str, Any] = {}
        self.folds: dict[str, QToolButton] = {}
        self.extras: dict[str, Tick] = {}
        self.design = DesignPicker(session)
        self.paper_note = label(role="quiet", wrap=True)
        self._layout = column(label(self.tr("Deck"), "heading"), self.design, margin=12)
        self._everyday()
        self._arrangement()
        self._words()
        self._printing()
        self._backs()
        self._extra_pages()
        self._layout.addLayout(column(STRETCH), 1)
        self._body = holding(self._layout)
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
        for amount in self.findChildren(Amount):
            if amount.hasFocus():
                amount.interpretText()

    def _everyday(self) -> None:
        tr = self.tr
        shapes = {
            "circle": tr("Circle"),
            "hexagon": tr("Hexagon"),
            "square": tr("Square"),
            "rectangle": tr("Rectangle"),
        }
        backs = {
            "none": tr("None"),
            "rays": tr("Rays"),
            "dots": tr("Dots"),
            "rings": tr("Rings"),
            "confetti": tr("Confetti"),
        }
        self._back_names = backs
        self._section("")
        self._add("shape", tr("Shape"), Choice(shapes))
        self._add("diameter", tr("Size"), LengthField(20, 600, 5))
        self._add("gap", tr("Spacing"), LengthField(0, 50, 0.5))
        self._add("paper", tr("Paper"), Choice(), self._pick_paper)
        self._form.addRow(self.paper_note)
        self._main_form = self._form
        self._add("back", tr("Backs"), Choice(), self._pick_back)
        self._add("title", tr("Title"), LineField(tr("for the backs and the box"), 80, live=True))

    def _arrangement(self) -> None:
        tr = self.tr
        games = {
            "classic": tr("Classic: two cards, one match"),
            "twin": tr("Twin: two cards, two matches"),
            "triple": tr("Triple: three cards, one match"),
        }
        self._section(tr("Game and layout"))
        self._add(
            "game",
            tr("Game"),
            Choice(games),
            lambda game: self._session.set(tr("Game"), game=game, order=None, cards=None),
        )
        self._add("background", tr("Card colour"), ColourButton())
        self._add("margin", tr("Margin"), LengthField(0, 50, 0.5))
        self._add("size_ratio", tr("Size ratio"), Amount(1, 6, 0.1, 1, " ×")).setToolTip(
            tr("Largest to smallest symbol. 1 is all alike.")
        )
        self._add("rotation", tr("Turn up to"), Amount(0, 180, 15, 0, "°")).setToolTip(tr("0 keeps symbols upright."))
        self._add(
            "effort",
            tr("Packing"),
            Choice({"quick": tr("Quick"), "normal": tr("Normal"), "best": tr("Best (slow)")}),
        )
        self._add("seed", tr("Shuffle no."), Amount(0, 999_999_999))

    def _words(self) -> None:
        tr = self.tr
        names = {
            "none": tr("Not shown"),
            "caption": tr("Under the pictures"),
            "faces": tr("Match picture to word"),
        }
        self._section(tr("Words"))
        self._add("names", tr("Names"), Choice(names))
        self._add("font", tr("Font"), Choice())
        self._add("word_colours", tr("Colours"), Choice(), self._pick_word_colours)
        self._fonts = {"": tr("Nunito (built in)")} | {family: family for family in QFontDatabase.families()}

    def _printing(self) -> None:
        tr = self.tr
        cuts = {
            "line": tr("Thin line"),
            "marks": tr("Corner marks"),
            "guide": tr("Guide for a punch"),
            "spot": tr("Spot colour"),
            "none": tr("Nothing"),
        }
        self._section(tr("Printing and cutting"))
        self._add("cut", tr("Show the cut"), Choice(cuts))
        self._add("spot_name", tr("Spot name"), LineField("", 30))
        self._add("bleed", tr("Bleed"), LengthField(0, 20, 0.5))
        self._add("printer_margin", tr("Paper edge"), LengthField(0, 50, 1))
        self._add("share_cuts", "", Tick(tr("Cards share cuts")))
        self._add("copies", tr("Copies"), Amount(1, 50))
        self._add("only", tr("Only cards"), LineField(tr("all, or 3, 7, 12-15"), 4000))
        self._add("dpi", tr("PNG images"), Amount(30, 1200, 50, 0, " dpi"))

    def _backs(self) -> None:
        tr = self.tr
        modes = {
            "long": tr("Flip on long edge"),
            "short": tr("Flip on short edge"),
            "manual": tr("By hand: fronts, then backs"),
            "fold": tr("Fold over"),
        }
        self._section(tr("Lining up the backs"))
        self._add("duplex", tr("Two sides"), Choice(modes))
        self._add(
            "back_offset",
            tr("Offset"),
            Pair(Amount(-30, 30, 0.25, 2, " mm"), Amount(-30, 30, 0.25, 2, " mm")),
        )
        self._add("back_scale", tr("Scale"), Pair(Amount(90, 110, 0.25, 2, "%"), Amount(90, 110, 0.25, 2, "%")))
        self._add_extra("calibration", tr("Add a page that finds these numbers"))

    def _extra_pages(self) -> None:
        tr = self.tr
        self._section(tr("Extra pages"))
        self._add_extra("key", tr("Key of all symbols"))
        self._add_extra("rules", tr("Rules: five ways to play"))
        self._add_extra("answers", tr("Answers (numbers the cards)"))
        self._add_extra("box", tr("Fold-up box"))

    def _section(self, title: str) -> None:
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setContentsMargins(0, 0, 0, 8)
        body = holding(self._form)
        if title:
            fold = self.folds[title] = having(
                QToolButton(), text=title, checkable=True, arrowType=Qt.ArrowType.RightArrow
            )
            fold.setProperty("role", "fold")
            fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            fold.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            fold.toggled.connect(partial(self._unfold, fold, body))
            body.hide()
            self._layout.addLayout(column(fold, body, spacing=0))
        else:
            self._layout.addWidget(body)

    def _unfold(self, fold: QToolButton, body: QWidget, is_open: bool) -> None:
        body.setVisible(is_open)
        fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        if is_open:
            self._layout.activate()
            self._body.resize(self._body.width(), self._body.sizeHint().height())
            self.ensureWidgetVisible(body, 0, 0)

    def _add(self, key: str, name: str, field: Any, picked: Any = None) -> Any:
        gesture = key if isinstance(field, Amount | Pair) else ""
        field.picked.connect(picked or (lambda value: self._session.set(name or field.text(), gesture, **{key: value})))
        if name:
            field.setAccessibleName(name)
        self._form.addRow(name, field)
        self.fields[key] = field
        return field

    def _add_extra(self, extra: str, name: str) -> None:
        tick = self.extras[extra] = Tick(name)
        tick.picked.connect(
            lambda: self._session.set(name, extras=[e for e, t in self.extras.items() if t.isChecked()])
        )
        self._form.addRow(tick)

    def _pick_paper(self, choice: Any) -> None:
        if choice == "template":
            self.template_asked.emit()
        elif choice == ASK:
            size, agreed = QInputDialog.getText(
                self, self.tr("Paper"), self.tr("Width x height, such as 200x300 or 12x18in")
            )
            if agreed:
                self._session.set(self.tr("Paper"), paper=size)
        else:
            self._session.set(self.tr("Paper"), paper=choice)
        self.refresh()

    def _pick_back(self, choice: str) -> None:
        if choice == ASK:
            self.back_picture_asked.emit()
        else:
            self._session.set(self.tr("Backs"), back=choice)
        self.refresh()

    def _pick_word_colours(self, choice: str) -> None:
        if choice != ASK:
            self._session.set(self.tr("Colours"), word_colours=choice)
        elif (colour := QColorDialog.getColor(QColor("black"), self)).isValid():
            self._session.set(self.tr("Colours"), word_colours=colour.name())
        self.refresh()

    def refresh(self) -> None:
        tr, deck, fields = self.tr, self._session.deck, self.fields
        settings = deck.settings
        papers = {each: each.title or each.name for each in (*paper.built_in().values(), settings.paper)}
        fields["paper"].offer(papers | {ASK: tr("Another size…"), "template": tr("Your own template…")})
        own_back = {"picture": tr("Your picture")} if deck.back_picture else {}
        fields["back"].offer(self._back_names | own_back | {ASK: tr("Choose a picture…")})
        fields["font"].offer(
            {settings.font: settings.font} | self._fonts if settings.font not in self._fonts else self._fonts
        )
        colours = {"mixed": tr("Mixed: no hint"), "matching": tr("Same word, same colour")}
        fields["word_colours"].offer(
            colours
            | {
                settings.word_colours: colours.get(settings.word_colours, settings.word_colours),
                ASK: tr("One colour…"),
            }
        )
        for key, field in fields.items():
            field.show_value(getattr(settings, key))
        for extra, tick in self.extras.items():
            tick.show_value(extra in settings.extras)
        self.paper_note.setText(settings.paper.note)
        self._main_form.setRowVisible(self.paper_note, bool(settings.paper.note))
        is_fixed = bool(settings.paper.labels or settings.paper.card)
        for key, enabled in {
            "shape": not is_fixed,
            "diameter": not is_fixed,
            "spot_name": settings.cut == "spot",
            "share_cuts": settings.shape != "circle",
        }.items():
            fields[key].setEnabled(enabled)
