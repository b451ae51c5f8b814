"""The dialog that edits symbols one after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from rondelle.base.messages import Message
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.draft import Draft
from rondelle.gui.symbols.editor.symbol_page import SymbolPage
from rondelle.gui.symbols.editor.word_fields import text_of
from rondelle.gui.symbols.split import split_symbol
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, icon_button, label, question_box, row
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen
from rondelle.symbols.model import Picture, PictureForm

Button = QMessageBox.StandardButton


class SymbolEditor(Dialog):
    """Leaving a symbol in any way but by Cancel puts all its changes into the deck, as one undo step."""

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
        """Page through the symbols with these `ids`. Start at the id `first`, with its recipe at the index `form`.

        A review asks of each photo whether it looks good, and starts at a symbol's first photo whatever `form` says.
        """
        super().__init__(parent, tr("Look over the photos") if is_review else tr("Edit symbol"))
        self._session = session
        self._ids = list(ids)
        self._index = ids.index(first)
        self._is_review = is_review
        self._is_closed = False

        self.page = SymbolPage(session, renders, ask_for_picture)
        self._create_buttons()
        paging = (self.previous, self.position, self.next)
        buttons = row(*paging, self.leave_out, STRETCH, self.cancel, self.ok, self.approve, spacing=6)
        self.setLayout(column(self.page, buttons, margin=12, grow=self.page))
        self.approve.setVisible(is_review)
        for push_button in self.findChildren(QPushButton):  # or Enter would press again what was last clicked
            push_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.state_changed.connect(self._refresh_buttons)
        self.page.another_asked.connect(self._start_another)
        self.page.split_asked.connect(self._split)

        if any(not picture.key for id in ids for picture in session.deck.by_id[id].pictures):
            resize_within_screen(self, 1280, 760)
        else:
            resize_within_screen(self, 840, 520)
        self._load(None if is_review else form)

    def step(self, by: int) -> None:
        """Keep the changes, and go forward or back by so many symbols."""
        if self.page.can_leave and 0 <= self._index + by < len(self._ids):
            self._commit()
            self._index += by
            self._load()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._button_for_enter().click()
        elif key == Qt.Key.Key_PageDown:
            self.step(1)
        elif key == Qt.Key.Key_PageUp:
            self.step(-1)
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Close on Esc or the window's own close button, but first ask about any changes."""
        if not self.page.has_changes:
            self._close_without_keeping()
            return
        question = tr("Keep the changes to “{name}”?", name=self.page.symbol_name())
        box = question_box(self, question, {Button.Save: tr("Keep"), Button.Discard: tr("Discard"), Button.Cancel: ""})
        box.button(Button.Save).setEnabled(self.page.can_leave)
        answer = box.exec()
        if answer == Button.Save:
            self.accept()
        elif answer == Button.Discard:
            self._close_without_keeping()

    def done(self, result: int) -> None:
        self.page.stop()
        if result == Dialog.DialogCode.Accepted and not self._is_closed:
            self._commit()
        self._is_closed = True
        super().done(result)

    def _close_without_keeping(self) -> None:
        self.done(Dialog.DialogCode.Rejected)

    def _create_buttons(self) -> None:
        self.previous = icon_button("previous", tr("Previous symbol (Page Up)"), partial(self.step, -1))
        self.next = icon_button("next", tr("Next symbol (Page Down)"), partial(self.step, 1))
        self.position = label(role="quiet")
        leave_out_tip = tr("A symbol that is left out stays in the deck, but is on no card.")
        self.leave_out = button("", self._toggle_included, "link", "leave-out", leave_out_tip)
        self.cancel = button(tr("Cancel"), self._close_without_keeping, tip=tr("Drop the changes to this symbol."))
        keep_tip = tr("Keep the changes, and close.")
        if self._is_review:
            self.ok = button(tr("Finish later"), self.accept, tip=keep_tip)
        else:
            self.ok = button(tr("OK"), self.accept, "primary", tip=keep_tip)
        self.approve = button("", self._approve, "primary", tip=tr("Enter keeps the changes and goes on."))

    def _refresh_buttons(self) -> None:
        can_leave = self.page.can_leave
        is_last = self._index + 1 == len(self._ids)
        for each in (self.ok, self.approve, self.leave_out):
            each.setEnabled(can_leave)
        self.leave_out.setVisible(not self.page.draft.is_new)
        self.previous.setEnabled(can_leave and self._index > 0)
        self.next.setEnabled(can_leave and not is_last)
        self.position.setText(tr("{number} of {total}", number=self._index + 1, total=len(self._ids)))
        is_included = self.page.draft.symbol.included
        self.leave_out.setText(tr("Leave it out") if is_included else tr("Use it"))
        self.leave_out.setIcon(icon("leave-out" if is_included else "add"))
        if is_last and self._next_photo() is None:
            self.approve.setText(tr("Looks good, done"))
        else:
            self.approve.setText(tr("Looks good, next"))

    def _button_for_enter(self) -> QPushButton:
        """Return the push button that has the focus, or else the primary one."""
        focused = self.focusWidget()
        if isinstance(focused, QPushButton):
            return focused
        return self.approve if self._is_review else self.ok

    def _load(self, form: int | None = None) -> None:
        """Show the current symbol, with this recipe open. Without one, that is its first photo or picture."""
        deck = self._session.deck
        symbol = deck.by_id[self._ids[self._index]]
        draft = Draft(deck, symbol)
        if form is None:
            pictures = [index for index, recipe in enumerate(symbol.recipes) if not text_of(recipe)]
            form = [*_photo_indices(draft), *pictures, 0][0]
        self.page.show_draft(draft, min(form, len(symbol.recipes) - 1))
        self.shown.emit(symbol.id)

    def _commit(self, is_approved: bool = False, included: bool | None = None) -> None:
        """Put the changes to the current symbol into the deck, and with them whether it is `included`."""
        draft = self.page.draft
        was_edited = self.page.has_changes
        self.page.record()
        if included is not None:
            draft.change(included=included)
        # In a review, a photo that was merely passed by is still to be checked.
        if is_approved or was_edited or not self._is_review:
            draft.accept_seen()
        ids_before = set(self._session.deck.by_id)
        self._session.edit(Message("Edit symbol"), draft.apply)

        new_ids = sorted(set(self._session.deck.by_id) - ids_before)
        self._ids[self._index + 1 : self._index + 1] = new_ids
        if draft.is_new and new_ids:
            self._index += 1

    def _next_photo(self) -> int | None:
        """Return the index of the symbol's next photo after the open form, if it has one."""
        return next((index for index in _photo_indices(self.page.draft) if index > self.page.index), None)

    def _approve(self) -> None:
        """Go on to the symbol's next photo, or else to the next symbol."""
        if self._next_photo() is None:
            self._commit(is_approved=True)
            self._go_on()
            return
        self.page.record()  # which may move the forms, if a word was cleared
        self.page.draft.accept_seen()
        self.page.show_draft(self.page.draft, self._next_photo() or 0)

    def _toggle_included(self) -> None:
        is_included = not self.page.draft.symbol.included
        self._commit(included=is_included)
        if is_included or not self._is_review:
            self._load(self.page.index)
        else:
            self._go_on()

    def _go_on(self) -> None:
        """Show the next symbol, or close after the last. The current one has been committed."""
        if self._index + 1 < len(self._ids):
            self._index += 1
            self._load()
        else:
            self._is_closed = True
            self.accept()

    def _start_another(self) -> None:
        """Keep the changes, and begin a new symbol from the same picture."""
        picture = self.page.open_recipe()
        if not (isinstance(picture, Picture) and self.page.can_leave):
            return
        self._commit()
        treatment = replace(picture.treatment.style_only(), brightness=picture.treatment.brightness)
        fresh = Picture(picture.original, treatment, analysis=picture.analysis, credit=picture.credit)
        symbol = replace(self.page.draft.symbol, recipes=(fresh,), is_named=False)
        self.page.show_draft(Draft(self._session.deck, symbol, is_new=True), 0)
        self.page.toolbar.use("box")

    def _split(self, parts: list[Picture] | None) -> None:
        """Keep the changes, split the open picture, and go on with its parts."""
        if not self.page.can_leave:
            return
        self._commit()
        self._load(self.page.index)
        self.page.show_busy(tr("Splitting…"))
        id = self._ids[self._index]
        split_symbol(self._session, id, parts, self._show_parts, self._show_split_error, self.page.index)

    def _show_parts(self, new_ids: list[int]) -> None:
        if self._is_closed:
            return
        self._ids[self._index : self._index] = new_ids
        self._ids = [id for id in self._ids if id in self._session.deck.by_id]
        self.page.show_busy("")
        self._load()

    def _show_split_error(self, error: Exception) -> None:
        if self._is_closed:
            self._session.tasks.failed.emit(error)
        else:
            self.page.show_error(error)


def _photo_indices(draft: Draft) -> list[int]:
    """Return the indices of the symbol's recipes that are photos."""
    forms = map(draft.form_of, draft.symbol.recipes)
    return [index for index, form in enumerate(forms) if isinstance(form, PictureForm) and form.photo]
