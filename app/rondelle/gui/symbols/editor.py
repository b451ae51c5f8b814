"""Look over the symbols one after another: each one's outline, with before and after, and its words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QMessageBox, QWidget

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.scripts import has_han
from rondelle.base.text import tidy
from rondelle.deck import edits, new_symbols, typography
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.symbols.outline_controls import OutlineControls
from rondelle.gui.symbols.people_strip import PeopleStrip
from rondelle.gui.symbols.picture_canvas import PictureCanvas
from rondelle.gui.symbols.trying import FormPreview, Trial, trial
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import (
    STRETCH,
    align_labels,
    button,
    column,
    configure,
    container,
    label,
    message_box,
    row,
)
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen, scroll_area
from rondelle.symbols import importer
from rondelle.symbols.library import figures
from rondelle.symbols.model import Original, Person, Picture, PictureForm, Recipe, Symbol, Treatment, Word
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.table import MOST_FORMS, MOST_LETTERS

Button = QMessageBox.StandardButton
PREVIEW_DELAY_MS = 60


def _shown_as_pictures(symbol: Symbol) -> list[Picture]:
    """A figure is edited as its text."""
    return [picture for picture in symbol.pictures if not figures.PATTERN.fullmatch(picture.key)]


class SymbolEditor(QDialog):
    """Leaving a symbol by Next, Previous, Enter or OK puts its changes into the deck, as one step."""

    shown = Signal(int)
    split_asked = Signal(int, object)  # a symbol's id, and the recipes of its parts if they are known

    def __init__(
        self, parent: QWidget, session: Session, renders: RenderCache, order: Sequence[int], first: int
    ) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Edit symbol"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._order, self._place = session, list(order), order.index(first)
        self._loading: Task | None = None
        self._trying: Task | None = None
        self._soon = QTimer(self, singleShot=True, interval=PREVIEW_DELAY_MS)
        self._soon.timeout.connect(self._try)
        self.after = FormPreview(renders)
        self.canvas = PictureCanvas()
        self.outline = OutlineControls(self.canvas)
        self.outline.changed.connect(self._soon.start)
        self.people = PeopleStrip()
        self.people.chosen.connect(self._split_into)
        self._lay_out()
        if any(session.deck.by_id[id].pictures for id in order):
            resize_within_screen(self, 1100, 700)
        else:
            resize_within_screen(self, 440, 520)
        self._load(session.deck.by_id[first])

    def step(self, by: int) -> None:
        if self._is_sound and self._place + by in range(len(self._order)):
            self._commit()
            self._place += by
            self._load(self._session.deck.by_id[self._order[self._place]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.next if self.next.isEnabled() else self.ok).click()
        elif key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            self.step(1 if key == Qt.Key.Key_PageDown else -1)
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Esc, or the window's own close button."""
        answer = Button.Discard
        if self._is_changed():
            box = message_box(self, tr("Keep the changes to “{name}”?", name=self._name()), QMessageBox.Icon.Question)
            box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
            box.button(Button.Save).setText(tr("Keep"))
            box.button(Button.Save).setEnabled(self._is_sound)
            box.button(Button.Discard).setText(tr("Discard"))
            answer = Button(box.exec())
        if answer != Button.Cancel:
            self.done(QDialog.DialogCode.Accepted if answer == Button.Save else QDialog.DialogCode.Rejected)

    def done(self, result: int) -> None:
        self._stop_work()
        if result == QDialog.DialogCode.Accepted:
            self._commit()
        super().done(result)

    def _lay_out(self) -> None:
        self.name = configure(QLineEdit(), maxLength=MOST_LETTERS)
        self.caption = QCheckBox(tr("Show the name under it"))
        self.name.textEdited.connect(lambda: self._soon.start())
        self.caption.clicked.connect(lambda: self._soon.start())
        self.other_forms = [
            QLineEdit(maxLength=MOST_LETTERS, placeholderText=tr("a word, on other cards"))
            for _ in range(MOST_FORMS - 1)
        ]
        self.reading = QLineEdit(maxLength=MOST_LETTERS, placeholderText=tr("pinyin or furigana, printed above"))
        self.reading.textEdited.connect(lambda: self._soon.start())
        self._words = QFormLayout()
        self._words.addRow(tr("&Name"), self.name)
        self._words.addRow("", self.caption)
        for field in self.other_forms:
            self._words.addRow(tr("Also shown as"), field)
        self._words.addRow(tr("Reading above it"), self.reading)
        align_labels(self._words, self.outline.rows)
        self.trouble, self.position = label(role="quiet", wrap=True), label(role="quiet")
        self.previous, self.next = (
            button(tr("Previous"), partial(self.step, -1)),
            button(tr("Next"), partial(self.step, 1)),
        )
        self.next.setToolTip(tr("Enter keeps the changes and goes on."))
        self.ok = button(tr("OK"), self.accept)
        self.cancel = button(tr("Cancel"), partial(self.done, QDialog.DialogCode.Rejected))
        self.another = button(tr("Another symbol from this picture"), self._start_another)
        self.split_page = button(tr("Split page"), partial(self._split, None))
        self.split_page.setToolTip(tr("Make a symbol of each drawing on this page."))

        heading = row(label(tr("Before"), "heading"), STRETCH, self.another, self.split_page, spacing=6)
        before = column(heading, self.canvas, self.people, self.outline.toolbar)
        before.setStretch(1, 1)
        self._before = container(before)
        title = row(label(tr("After"), "heading"), STRETCH, self.position)
        title.addStrut(self.another.sizeHint().height())
        buttons = row(STRETCH, self.previous, self.next, self.cancel, self.ok, spacing=6)
        side = container(column(title, self.after, self.trouble, self._words, self.outline.fields, STRETCH))
        both = row(self._before, side, spacing=16)
        both.setStretch(0, 1)
        self.setLayout(column(scroll_area(both), buttons, margin=14))

    def _load(self, symbol: Symbol, is_new: bool = False) -> None:
        self._stop_work()
        self._symbol, self._is_new, self._is_sound = symbol, is_new, True
        self._picture = picture = next(iter(_shown_as_pictures(symbol)), None)
        form = next(iter(symbol.picture_forms or symbol.forms), None)
        drawn = [picture.key for picture in symbol.pictures if picture not in _shown_as_pictures(symbol)]
        texts = [*(word.text for word in symbol.words), *drawn]
        self.name.setText(self._first_name if not texts or picture else texts.pop(0))
        self.name.setPlaceholderText(symbol.name)
        self.caption.setChecked(bool(picture and picture.caption))
        shown_fields = len(texts) + (len(symbol.recipes) < MOST_FORMS)
        for n, field in enumerate(self.other_forms):
            field.setText(texts[n] if n < len(texts) else "")
            self._words.setRowVisible(field, n < shown_fields)
        self._words.setRowVisible(self.caption, bool(picture))
        read = next((word for word in symbol.words if word.reading), None)
        self.reading.setText(read.reading if read else "")
        self._words.setRowVisible(self.reading, bool(read) or any(has_han(word.text) for word in symbol.words))
        for part in (self._before, self.outline.fields):
            part.setVisible(bool(picture))
        self.outline.start(
            picture.treatment if picture else Treatment(), form if isinstance(form, PictureForm) else None
        )
        self.after.show_form(form, is_another=True)
        self.position.setText(tr("{number} of {total}", number=self._place + 1, total=len(self._order)))
        self._refresh()
        self.name.setFocus()
        self.name.selectAll()
        if picture:
            self._loading = self._session.tasks.start(
                lambda _: painting.to_qt(importer.preview(picture, symbol.name)), self._show_original
            )
        self._try()
        self.shown.emit(symbol.id)

    @property
    def _first_name(self) -> str:
        return self._symbol.name if self._symbol.is_named else ""

    def _name(self) -> str:
        return tidy(self.name.text()) or self._symbol.name

    def _word(self, typed: str) -> Word:
        """A field has one line, so a word that is left alone gets its line breaks back."""
        word = next((word for word in self._symbol.words if word.spelling == typed), None) or cells.word_of(typed)
        if not self.reading.isModified():
            return word
        texts = [self._name()] * (not self._picture) + [tidy(field.text()) for field in self.other_forms]
        return replace(word, reading=self.reading.text()) if typed == next(filter(has_han, texts), texts[0]) else word

    def _typed(self, text: str) -> Recipe:
        """A figure, once it is whole and in range."""
        with suppress(RondelleError):
            if figures.PATTERN.fullmatch(text):
                key, svg, credit = figures.drawn(text)
                known = (picture for picture in self._symbol.pictures if picture.key == key)
                return next(known, Picture(Original(Blob(svg), "SVG"), Treatment("none"), key=key, credit=credit))
        return self._word(text)

    def _recipe(self) -> Recipe:
        word = self._word(self._name())
        if not self._picture:
            return self._typed(self._name())
        has_caption = self.caption.isChecked() and (self._symbol.is_named or tidy(self.name.text()))
        return replace(self._picture, treatment=self.canvas.treatment, caption=word if has_caption else None)

    def _recipes(self) -> tuple[Recipe, ...]:
        words = [self._typed(text) for field in self.other_forms if (text := tidy(field.text()))]
        return tuple(dict.fromkeys([self._recipe(), *_shown_as_pictures(self._symbol)[1:], *words]))

    def _is_renamed(self) -> bool:
        return self.name.isModified() and tidy(self.name.text()) not in ("", self._first_name)

    def _has_other_recipes(self) -> bool:
        def asked(recipes: Sequence[Recipe]) -> set[Recipe]:
            return {replace(recipe, analysis=None) if isinstance(recipe, Picture) else recipe for recipe in recipes}

        return asked(self._recipes()) != asked(self._symbol.recipes)

    def _is_changed(self) -> bool:
        return self._is_renamed() or self._has_other_recipes()

    def _commit(self) -> None:
        symbol, form = self._symbol, self.after.form

        def edited(deck: Deck) -> Deck:
            if self._is_new:
                deck = new_symbols.add_beside(deck, symbol)
                self._order.insert(self._place + 1, deck.symbols[-1].id)
                self._place += 1
            id = deck.symbols[-1].id if self._is_new else symbol.id
            if self._is_renamed():
                deck = edits.rename(deck, id, self._name())
            if self._has_other_recipes():
                deck = edits.change_symbols(deck, [id], recipes=self._recipes())
            if isinstance(form, PictureForm) and form.photo == "doubtful":
                deck = edits.change_symbols(deck, [id], is_checked=True)
            return deck

        if self._has_other_recipes() if self._is_new else symbol.id in self._session.deck.by_id:
            self._session.edit(Message("Edit symbol"), edited)

    def _start_another(self) -> None:
        if self._is_sound and (picture := self._picture):
            self._commit()
            fresh = Picture(
                picture.original,
                Treatment(border=self.canvas.treatment.border),
                analysis=picture.analysis,
                credit=picture.credit,
            )
            self._load(replace(self._symbol, recipes=(fresh,), is_named=False, is_checked=False), is_new=True)
            self.outline.tools["box"].click()

    def _split_into(self, people: list[Person]) -> None:
        if isinstance(group := self._recipe(), Picture):
            self._split(targets.split_group(group, people, (self.canvas.image.width(), self.canvas.image.height())))

    def _split(self, parts: list[Picture] | None) -> None:
        self.accept()
        self.split_asked.emit(self._order[self._place], parts)

    def _try(self) -> None:
        if self._trying in self._session.tasks.running:
            self._soon.start()
            return
        recipe, known = typography.with_typography(self._session.deck, self._recipe(), self._symbol), self.after.form
        name = self._symbol.name
        self._trying = self._session.tasks.start(
            lambda task: trial(recipe, known, name, task.progress), self._show_trial
        )
        if isinstance(known, PictureForm) and known.photo == "waiting":
            self.trouble.setText(tr("Cutting it out…"))
            self.trouble.show()

    def _show_original(self, image: QImage) -> None:
        self.canvas.image = image
        self._refresh(keep_trouble=True)

    def _show_trial(self, tried: Trial) -> None:
        self._is_sound = tried.form is not None
        if tried.form:
            self.after.show_form(tried.form)
        if isinstance(tried.form, PictureForm) and self._picture:
            self.canvas.form, self.canvas.veil = tried.form, tried.veil
            self._picture = replace(self._picture, analysis=tried.form.recipe.analysis)
        self._refresh(tr(tried.trouble or ""))

    def _refresh(self, trouble: str = "", keep_trouble: bool = False) -> None:
        form, analysis = self.canvas.form, self._picture and self._picture.analysis
        if not trouble and form and form.photo == "doubtful":
            framed = tr("This one is in a frame, since cutting it out was unsure. Is the frame right?")
            trouble = framed if form.crop else tr("This one was hard to cut out. Is it right?")
        if not keep_trouble:
            self.trouble.setText(trouble)
            self.trouble.setVisible(bool(trouble))
        self.outline.refresh()
        is_group = analysis and not self.canvas.treatment.box and not self._is_new
        self.people.show_people(analysis.people if analysis and is_group else (), self.canvas.image)
        self.split_page.setVisible(not (form and form.photo) and not self._is_new)
        self.ok.setEnabled(self._is_sound)
        self.previous.setEnabled(self._is_sound and self._place > 0)
        self.next.setEnabled(self._is_sound and self._place + 1 < len(self._order))

    def _stop_work(self) -> None:
        self._soon.stop()
        for task in filter(None, (self._loading, self._trying)):
            task.cancel()
        self._trying = None
