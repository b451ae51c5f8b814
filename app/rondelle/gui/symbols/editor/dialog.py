"""The dialog that edits symbols one after another: each one's outline, with before and after, and its words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QMessageBox, QWidget

from rondelle.base.messages import Message
from rondelle.deck import edits, new_symbols, typography
from rondelle.deck.checks import acceptance
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.form_preview import FormPreview, PreviewResult, prepare_preview
from rondelle.gui.symbols.editor.outline_controls import OutlineControls
from rondelle.gui.symbols.editor.people_strip import PeopleStrip
from rondelle.gui.symbols.editor.picture_canvas import PictureCanvas
from rondelle.gui.symbols.editor.word_fields import WordFields, real_pictures
from rondelle.gui.symbols.split import split_symbol
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import (
    STRETCH,
    Dialog,
    align_labels,
    button,
    column,
    container,
    label,
    question_box,
    row,
)
from rondelle.gui.widgets.form_images import first_form
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen, scroll_area
from rondelle.symbols import importer
from rondelle.symbols.model import Person, Picture, PictureForm, Recipe, Symbol, Treatment
from rondelle.symbols.pictures.outlines import targets

Button = QMessageBox.StandardButton
PREVIEW_DELAY_MS = 60


class SymbolEditor(Dialog):
    """Leaving a symbol by Next, Previous, Enter or OK puts its changes into the deck, as one undo step."""

    shown = Signal(int)  # a symbol's id

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        renders: RenderCache,
        ids: Sequence[int],
        first: int,
        form: int = 0,
        ask_for_picture: Callable[[], Path | None] = lambda: None,
        is_review: bool = False,
    ) -> None:
        """Page through the symbols with these `ids`, starting at the id `first`."""
        super().__init__(parent, tr("Edit symbol"))
        self._session = session
        self._ids = list(ids)
        self._index = ids.index(first)
        self._loading: Task | None = None
        self._previewing: Task | None = None
        self._preview_timer = QTimer(self, singleShot=True, interval=PREVIEW_DELAY_MS)
        self._preview_timer.timeout.connect(self._start_preview)

        self.after = FormPreview(renders)
        self.canvas = PictureCanvas()
        self.outline = OutlineControls(self.canvas)
        self.people = PeopleStrip()
        self.words = WordFields(self)
        self.warning = label(role="quiet", wrap=True)
        self.position = label(role="quiet")
        self._create_buttons()
        self._lay_out()
        self.outline.changed.connect(self._preview_timer.start)
        self.words.changed.connect(self._preview_timer.start)
        self.people.chosen.connect(self._split_into_people)

        if any(session.deck.by_id[id].pictures for id in ids):
            resize_within_screen(self, 1100, 700)
        else:
            resize_within_screen(self, 440, 520)
        self._load(session.deck.by_id[first])

    def step(self, by: int) -> None:
        """Keep the changes, and go forward or back by so many symbols."""
        if self._is_usable and 0 <= self._index + by < len(self._ids):
            self._commit()
            self._index += by
            self._load(self._session.deck.by_id[self._ids[self._index]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            onward = self.next if self.next.isEnabled() else self.ok
            onward.click()
        elif key == Qt.Key.Key_PageDown:
            self.step(1)
        elif key == Qt.Key.Key_PageUp:
            self.step(-1)
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Close on Esc or the window's own close button, but first ask about any changes."""
        if not (self.words.is_renamed() or self._are_recipes_changed()):
            self._close_without_keeping()
            return
        question = tr("Keep the changes to “{name}”?", name=self.words.symbol_name())
        box = question_box(self, question, {Button.Save: tr("Keep"), Button.Discard: tr("Discard"), Button.Cancel: ""})
        box.button(Button.Save).setEnabled(self._is_usable)
        answer = box.exec()
        if answer == Button.Save:
            self.accept()
        elif answer == Button.Discard:
            self._close_without_keeping()

    def done(self, result: int) -> None:
        self._stop_background_work()
        if result == Dialog.DialogCode.Accepted:
            self._commit()
        super().done(result)

    def _close_without_keeping(self) -> None:
        self.done(Dialog.DialogCode.Rejected)

    def _create_buttons(self) -> None:
        self.previous = button(tr("Previous"), partial(self.step, -1))
        self.next = button(tr("Next"), partial(self.step, 1))
        self.next.setToolTip(tr("Enter keeps the changes and goes on."))
        self.ok = button(tr("OK"), self.accept)
        self.cancel = button(tr("Cancel"), self._close_without_keeping)
        self.another = button(tr("Another symbol from this picture"), self._start_another)
        self.split_page = button(tr("Split page"), partial(self._split, None))
        self.split_page.setToolTip(tr("Make a symbol of each drawing on this page."))

    def _lay_out(self) -> None:
        before_title = row(label(tr("Before"), "heading"), STRETCH, self.another, self.split_page, spacing=6)
        self._before = container(column(before_title, self.canvas, self.people, self.outline.toolbar, grow=self.canvas))

        after_title = row(label(tr("After"), "heading"), STRETCH, self.position)
        after_title.addStrut(self.another.sizeHint().height())
        align_labels(self.words.rows, self.outline.rows)
        side = container(column(after_title, self.after, self.warning, self.words.rows, self.outline.fields, STRETCH))

        body = row(self._before, side, spacing=16, grow=self._before)
        buttons = row(STRETCH, self.previous, self.next, self.cancel, self.ok, spacing=6)
        self.setLayout(column(scroll_area(body), buttons, margin=14))

    def _load(self, symbol: Symbol, is_new: bool = False) -> None:
        """Show a symbol. One that `is_new` is not in the deck, and is added only if the user changes it."""
        self._stop_background_work()
        picture = next(iter(real_pictures(symbol)), None)
        form = first_form(symbol)
        self._symbol = symbol
        self._picture = picture
        self._is_new = is_new
        self._is_usable = True  # until a preview finds that nothing is left of it

        self.words.show_symbol(symbol)
        self._before.setVisible(picture is not None)
        self.outline.fields.setVisible(picture is not None)
        treatment = picture.treatment if picture else Treatment()
        self.outline.start(treatment, form if isinstance(form, PictureForm) else None)
        self.after.show_form(form, is_another_symbol=True)
        self.position.setText(tr("{number} of {total}", number=self._index + 1, total=len(self._ids)))
        self._show_warning(self._doubt_about_outline())
        self._refresh_controls()
        self.words.name.setFocus()
        self.words.name.selectAll()

        if picture:
            self._loading = self._session.tasks.start(
                lambda _: painting.to_qt(importer.preview(picture, symbol.name)), self._show_original
            )
        self._start_preview()
        self.shown.emit(symbol.id)

    def _first_recipe(self) -> Recipe:
        """Return the recipe of the form that is shown, as the controls have it now."""
        if not self._picture:
            return self.words.name_recipe()
        return replace(self._picture, treatment=self.canvas.treatment, caption=self.words.caption_word())

    def _all_recipes(self) -> tuple[Recipe, ...]:
        other_pictures = real_pictures(self._symbol)[1:]
        recipes = [self._first_recipe(), *other_pictures, *self.words.other_recipes()]
        return tuple(dict.fromkeys(recipes))

    def _are_recipes_changed(self) -> bool:
        return _without_analyses(self._all_recipes()) != _without_analyses(self._symbol.recipes)

    def _commit(self) -> None:
        """Put the changes to the current symbol into the deck."""
        if self._is_new:
            if self._are_recipes_changed():
                self._session.edit(Message("Edit symbol"), self._add_new_symbol)
        elif self._symbol.id in self._session.deck.by_id:
            self._session.edit(Message("Edit symbol"), partial(self._apply_changes, self._symbol.id))

    def _add_new_symbol(self, deck: Deck) -> Deck:
        deck = new_symbols.add_beside(deck, self._symbol)
        new_id = deck.symbols[-1].id
        self._index += 1
        self._ids.insert(self._index, new_id)
        return self._apply_changes(new_id, deck)

    def _apply_changes(self, id: int, deck: Deck) -> Deck:
        if self.words.is_renamed():
            deck = edits.rename(deck, id, self.words.symbol_name())
        if self._are_recipes_changed():
            deck = edits.change_symbols(deck, [id], recipes=self._all_recipes())
        form = self.after.form
        if isinstance(form, PictureForm) and form.photo == "doubtful":  # the user has now seen it
            deck = acceptance.accept_cutout(deck, id, form)
        return deck

    def _start_another(self) -> None:
        """Keep the changes, and begin a new symbol from the same picture."""
        picture = self._picture
        if not (picture and self._is_usable):
            return
        self._commit()
        treatment = Treatment(border=self.canvas.treatment.border)
        fresh = Picture(picture.original, treatment, analysis=picture.analysis, credit=picture.credit)
        self._load(replace(self._symbol, recipes=(fresh,), is_named=False), is_new=True)
        self.outline.tools["box"].click()

    def _split_into_people(self, people: list[Person]) -> None:
        group = self._first_recipe()
        if isinstance(group, Picture):
            size = (self.canvas.image.width(), self.canvas.image.height())
            self._split(targets.split_group(group, people, size))

    def _split(self, parts: list[Picture] | None) -> None:
        self.accept()
        split_symbol(self._session, self._ids[self._index], parts)

    def _start_preview(self) -> None:
        """Prepare the first form in the background. While an earlier preview is being made, try again shortly."""
        tasks = self._session.tasks
        if self._previewing in tasks.running:
            self._preview_timer.start()
            return
        recipe = typography.with_typography(self._session.deck, self._first_recipe(), self._symbol)
        known = self.after.form
        name = self._symbol.name
        self._previewing = tasks.start(
            lambda task: prepare_preview(recipe, known, name, task.progress), self._show_preview
        )
        if isinstance(known, PictureForm) and known.photo == "waiting":
            self._show_warning(tr("Cutting it out…"))

    def _show_original(self, image: QImage) -> None:
        self.canvas.image = image
        self._refresh_controls()

    def _show_preview(self, result: PreviewResult) -> None:
        self._is_usable = result.form is not None
        if result.form:
            self.after.show_form(result.form)
        if isinstance(result.form, PictureForm) and self._picture:
            self.canvas.form = result.form
            self.canvas.overlay = result.overlay
            # Keep what the models found, so that they need not run again.
            self._picture = replace(self._picture, analysis=result.form.recipe.analysis)
        self._show_warning(tr(result.warning) if result.warning else self._doubt_about_outline())
        self._refresh_controls()

    def _doubt_about_outline(self) -> str:
        """Return the question to ask about a photo that was hard to cut out, or "" for any other symbol."""
        form = self.canvas.form
        if not form or form.photo != "doubtful":
            return ""
        if form.crop:
            return tr("This one is in a frame, since cutting it out was unsure. Is the frame right?")
        return tr("This one was hard to cut out. Is it right?")

    def _show_warning(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))

    def _refresh_controls(self) -> None:
        self.outline.refresh()
        self.people.show_people(self._people_to_offer(), self.canvas.image)
        is_photo = self.canvas.form and self.canvas.form.photo
        self.split_page.setVisible(not is_photo and not self._is_new)
        self.ok.setEnabled(self._is_usable)
        self.previous.setEnabled(self._is_usable and self._index > 0)
        self.next.setEnabled(self._is_usable and self._index + 1 < len(self._ids))

    def _people_to_offer(self) -> Sequence[Person]:
        """Return the people in the photo, unless the user is already picking one thing out of it."""
        analysis = self._picture.analysis if self._picture else None
        if not analysis or self.canvas.treatment.box or self._is_new:
            return ()
        return analysis.people

    def _stop_background_work(self) -> None:
        self._preview_timer.stop()
        for task in (self._loading, self._previewing):
            if task:
                task.cancel()
        self._previewing = None


def _without_analyses(recipes: Sequence[Recipe]) -> set[Recipe]:
    """Return the recipes as the user asked for them. What the models found in a photo is no change of the user's."""
    return {replace(recipe, analysis=None) if isinstance(recipe, Picture) else recipe for recipe in recipes}
