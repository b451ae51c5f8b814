"""All that the editor shows of one symbol: its forms, the open one before and after, and the controls for that."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from rondelle.base.errors import RondelleError
from rondelle.deck import symbol_forms
from rondelle.deck.words import typography
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.clicker import Clicker
from rondelle.gui.symbols.editor.draft import Draft
from rondelle.gui.symbols.editor.form_preview import FormPreview
from rondelle.gui.symbols.editor.form_strip import FormStrip, Thumbnail
from rondelle.gui.symbols.editor.outline_controls import OutlineControls
from rondelle.gui.symbols.editor.people_strip import PeopleStrip
from rondelle.gui.symbols.editor.picture_canvas import PictureCanvas
from rondelle.gui.symbols.editor.picture_chooser import PictureChooser
from rondelle.gui.symbols.editor.previewer import Previewer, PreviewResult
from rondelle.gui.symbols.editor.toolbar import Toolbar
from rondelle.gui.symbols.editor.word_fields import WordFields, text_of
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, button, change_role, column, container, label, row
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.form_images import text_colour_on
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import scroll_area
from rondelle.symbols.analysis import Person
from rondelle.symbols.model import Form, Picture, PictureForm, Recipe, Symbol
from rondelle.symbols.pictures.outlines import targets

SIDE_PIXELS = 400
COMPACT_BELOW_PIXELS = 1200  # of the screen's width, which the tools' names would not fit into
COMPACT_SIDE_PIXELS = 344
RESULT_PIXELS = 300  # its least height beside a picture, unless the screen is small


class SymbolPage(QWidget):
    """Changes a `Draft`. What the controls say goes into that by `record`, before anything else is done with it."""

    state_changed = Signal()  # `can_leave` may have changed
    another_asked = Signal()
    split_asked = Signal(object)  # the recipes of the open picture's parts, or None if they are to be found

    def __init__(self, session: Session, renders: RenderCache, ask_for_picture: Callable[[], Path | None]) -> None:
        super().__init__()
        self._session = session
        self._is_usable = True  # until a preview finds that nothing is left of the open form
        self._picture: Picture | None = None  # the open one, with what the models have found in it since
        self._is_own_picture = False
        self._is_cutting = False  # the result that is shown is out of date
        self._error = ""
        self.index = 0  # of the open form in the draft's recipes
        self._create_parts(renders, ask_for_picture)
        self._connect_parts(renders)

    @property
    def can_leave(self) -> bool:
        """Whether the symbol is fit to be kept, and no work on it must be waited for."""
        return self._is_usable and self.isEnabled() and not self.clicker.is_busy

    @property
    def has_changes(self) -> bool:
        """Whether closing the editor without keeping them would lose anything."""
        is_recoloured = self.words.colour.colour != self.draft.symbol.colour
        is_renamed = bool(self.words.new_name())
        return self.draft.is_changed or is_renamed or is_recoloured or self.draft.differs(self._recipes())

    def symbol_name(self) -> str:
        """Return the symbol's name, as it has been typed."""
        return self.words.new_name() or self.draft.symbol.name

    def show_draft(self, draft: Draft, index: int) -> None:
        """Begin on a symbol, with the recipe at this index open."""
        self.draft = draft
        self._open(index)
        self.words.name.setFocus()
        self.words.name.selectAll()

    def record(self) -> None:
        """Put what the controls say into the draft. They must be filled again before they are read again."""
        recipes = self._recipes()
        self.index = recipes.index(self.open_recipe())
        if self.draft.differs(recipes):
            self.draft.change(recipes=recipes)
        if self.words.new_name():  # after the recipes, since the captions of its other pictures follow the name
            self.draft.rename(self.words.new_name())
        if self.words.colour.colour != self.draft.symbol.colour:
            self.draft.change(colour=self.words.colour.colour)
        if self.canvas.form:
            self.draft.mark_seen(self.canvas.form)

    def open_recipe(self) -> Recipe:
        """Return the open recipe, as the controls have it now."""
        recipe = self.words.open_recipe()
        if self._picture and isinstance(recipe, Picture):
            return replace(recipe, treatment=self.canvas.treatment, analysis=self._picture.analysis)
        return recipe

    def open_form(self, index: int) -> None:
        """Keep the changes to the open form in the draft, and open another."""
        self.record()
        self._open(index)

    def show_busy(self, notice: str) -> None:
        """Lock the page and say why, or with "" unlock it."""
        self.setEnabled(not notice)
        self.after.show_notice(notice)
        if not notice:
            self.words.name.setFocus()
        self.state_changed.emit()

    def show_error(self, error: Exception) -> None:
        """Say why something could not be done. That stays until the next change."""
        self.canvas.is_loading = False
        self.clicker.stop()
        self.show_busy("")
        if isinstance(error, RondelleError):
            self._error = tr(error.message)
            self._show_warning("")
        else:
            self._session.tasks.failed.emit(error)

    def stop(self) -> None:
        """Drop all background work."""
        self._previewer.stop()
        self.clicker.stop()
        self.chooser.stop()

    # Building it

    def _create_parts(self, renders: RenderCache, ask_for_picture: Callable[[], Path | None]) -> None:
        is_compact = self.screen().availableSize().width() < COMPACT_BELOW_PIXELS
        card_colour = self._session.deck.settings.card_colour
        rows = _form_layout()
        self._folded_rows = _form_layout()
        self._previewer = Previewer(self, self._session.tasks)
        self.forms = FormStrip(renders, card_colour)
        self.after = FormPreview(renders, card_colour)
        self.canvas = PictureCanvas(self.after.paint_form)
        self.clicker = Clicker(self.canvas, self._session.tasks)
        self.toolbar = Toolbar(self.canvas, self.clicker, is_compact)
        self.people = PeopleStrip(is_compact)
        self.warning = label(wrap=True)
        self.words = WordFields(self, rows, self._folded_rows)
        self.outline = OutlineControls(self.canvas, self.toolbar, rows, self._folded_rows, is_compact)
        self.chooser = PictureChooser(self._session, ask_for_picture, self._search_text)
        split_tip = tr("Make a symbol of each drawing on this page.")
        self.split_page = button(tr("Split page"), lambda: self.split_asked.emit(None), icon="split", tip=split_tip)
        another_tip = tr("Keep this symbol, and pick something else in the same picture.")
        self.another = button(tr("Another symbol from this picture"), self.another_asked.emit, tip=another_tip)
        self._folded_rows.addRow(self.split_page)
        self._folded_rows.addRow(self.another)
        self.more = Fold(tr("More settings"), self._folded_rows)

        workbench = column(self.canvas, self.toolbar, self.people, grow=self.canvas)
        self._workbench = container(workbench)
        self._side = column(self.warning, rows, self.chooser, self.more, STRETCH, spacing=10)
        if is_compact:
            self._side.insertWidget(1, self.outline.bar)
        else:
            workbench.insertWidget(0, self.outline.bar)
            self.after.setMinimumHeight(RESULT_PIXELS)
        self._side.setContentsMargins(0, 0, 4, 0)
        self._side_area = scroll_area(self._side)
        self._side_area.setFixedWidth(COMPACT_SIDE_PIXELS if is_compact else SIDE_PIXELS)
        self._body = row(self._workbench, self._side_area, spacing=14, grow=self._workbench)
        self.setLayout(column(self.forms, self._body, spacing=2, grow=self._body))

    def _connect_parts(self, renders: RenderCache) -> None:
        renders.ready.connect(self.canvas.update)
        self._previewer.decoded.connect(self._show_original)
        self._previewer.prepared.connect(self._show_preview)
        self._previewer.failed.connect(self.show_error)
        self.outline.changed.connect(self._request_preview)
        self.outline.went_back.connect(self.clicker.stop)
        self.clicker.resized.connect(self.outline.amend)
        self.clicker.changed.connect(self._show_progress)
        self.clicker.found_nothing.connect(self._say_nothing_was_found)
        self.clicker.failed.connect(self.show_error)
        self.words.changed.connect(self._request_preview)
        self.forms.opened.connect(self.open_form)
        self.forms.remove_asked.connect(lambda: self._take_out_form(self.draft.remove_form))
        self.forms.split_off_asked.connect(lambda: self._take_out_form(self.draft.split_off_form))
        self.people.chosen.connect(self._split_into_people)
        self.chooser.busy.connect(self.show_busy)
        self.chooser.chosen.connect(self._use_picture)
        self.chooser.failed.connect(self.show_error)

    def _arrange(self) -> None:
        """Put the result beside the user's own picture. Anything else has no canvas, and takes that room."""
        # The result leaves before the canvas comes, or the window would grow to hold both side by side.
        self._side.removeWidget(self.after)
        self._body.removeWidget(self.after)
        self._workbench.setVisible(self._is_own_picture)
        self._side.setStretch(self._side.count() - 1, 0 if self._is_own_picture else 1)
        holder = self._side if self._is_own_picture else self._body
        holder.insertWidget(0, self.after, 1)
        self.after.show()

    # Showing a form

    def _open(self, index: int) -> None:
        self._previewer.stop()
        self.clicker.start()
        symbol = self.draft.symbol
        recipe = symbol.recipes[index]
        form = self.draft.form_of(recipe)
        self.index = index
        self._picture = recipe if isinstance(recipe, Picture) and not text_of(recipe) else None
        self._is_own_picture = bool(self._picture and not self._picture.key)
        self._is_usable = True

        self.words.show_symbol(symbol, index, invites_a_word=not self._is_own_picture)
        self.outline.start(self._picture, form if isinstance(form, PictureForm) else None, self._is_own_picture)
        self.chooser.show_purpose(is_adding=not self._picture)
        self._arrange()
        self._show_form(form)
        if self._picture and self._is_own_picture:
            self._previewer.decode(self._picture, symbol.name)
        self._request_preview()

    def _recipes(self) -> tuple[Recipe, ...]:
        return self.words.recipes_around(self.open_recipe())

    def _search_text(self) -> str:
        return text_of(self.open_recipe()) or self.symbol_name()

    def _request_preview(self) -> None:
        self._error = ""
        recipe = typography.with_typography(self._session.deck, self.open_recipe(), self.draft.symbol)
        known = self.after.form
        self._previewer.request(recipe, known, self.draft.symbol.name)
        is_waiting = isinstance(known, PictureForm) and known.photo == "waiting"
        is_up_to_date = known is not None and known.recipe == recipe and not is_waiting
        self._is_cutting = self._is_own_picture and not is_up_to_date
        self._show_progress()
        self._show_warning(self._remark())
        self._refresh()

    def _show_progress(self) -> None:
        if self.isEnabled():  # or else it says why it is locked
            self.after.show_notice(tr("Cutting it out…") if self._is_cutting or self.clicker.is_busy else "")
        self.state_changed.emit()

    def _say_nothing_was_found(self) -> None:
        self._show_warning(tr("Nothing stands out there. Try the lasso or a brush."))

    def _show_form(self, form: Form | None) -> None:
        settings = self._session.deck.settings
        colour = self.words.colour.colour or settings.word_colours
        if not colour.startswith("#"):  # it varies from card to card
            colour = text_colour_on(settings.card_colour)
        self.after.show_form(form, text_of(self.open_recipe()), colour)

    def _show_original(self, image: Image.Image) -> None:
        self.clicker.picture = image
        self.canvas.show_image(painting.to_qt(image))
        self._refresh()

    def _show_preview(self, result: PreviewResult) -> None:
        self._is_usable = result.form is not None
        if result.form:
            self._show_form(result.form)
        if isinstance(result.form, PictureForm) and self._picture:
            self.canvas.show_form(result.form, result.cut)
            # Keep what the models found, so that they need not run again.
            self._picture = replace(self._picture, analysis=result.form.recipe.analysis)
        if not self._previewer.is_behind:
            if result.form:
                self.draft.remember(self.open_recipe(), result.form)
                self.clicker.go_on()
            else:
                self.clicker.stop()
            self._is_cutting = False
            self._show_progress()
        self._show_warning(tr(result.warning) if result.warning else self._remark())
        self._refresh()

    def _remark(self) -> str:
        """Return what to say of a symbol that is left out or was hard to cut out, or "" for any other."""
        form = self.canvas.form
        if not self.draft.symbol.included:
            return tr("This symbol is left out, so it is on no card.")
        if not form or not form.is_doubtful or form.cutout_concern.is_within(self.draft.symbol.accepted):
            return ""
        if form.crop:
            return tr("This one is in a frame, since cutting it out was unsure. Is the frame right?")
        return tr("This one was hard to cut out. Is it right?")

    def _show_warning(self, text: str) -> None:
        self.warning.setText(self._error or text)
        change_role(self.warning, "warning" if self._error or not self._is_usable else "strong")
        self.warning.setVisible(bool(self._error or text))
        if self._error:
            self._side_area.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        self.outline.refresh()
        recipes = self._recipes()
        self.forms.show_forms(self._thumbnails(recipes), recipes.index(self.open_recipe()))
        self.forms.thumbnails.setEnabled(self._is_usable)
        self.forms.split_off.setEnabled(self._is_usable)
        self.people.show_people(self._people_to_offer(), self.canvas.image)

        rows = self._folded_rows
        can_split = self._is_own_picture and not self.outline.is_photo and not self.draft.is_new
        rows.setRowVisible(self.split_page, can_split)
        rows.setRowVisible(self.another, self._is_own_picture)
        self.more.setVisible(any(rows.isRowVisible(line) for line in range(rows.rowCount())))
        self.state_changed.emit()

    def _thumbnails(self, recipes: tuple[Recipe, ...]) -> list[Thumbnail]:
        names = symbol_forms.form_names(replace(self.draft.symbol, recipes=recipes))
        return [Thumbnail(text_of(recipe) or name, self.draft.form_of(recipe)) for recipe, name in zip(recipes, names)]

    def _people_to_offer(self) -> tuple[Person, ...]:
        """Return the people in the photo, unless the user is already picking one thing out of it."""
        analysis = self._picture.analysis if self._picture else None
        if not analysis or self.canvas.treatment.box or self.draft.is_new:
            return ()
        return analysis.people

    # Changing the forms

    def _take_out_form(self, take_out: Callable[[int], None]) -> None:
        """Remove the open form or split it off, and open its neighbour."""
        self.record()
        try:
            take_out(self.index)
        except RondelleError as error:
            self._open(self.index)
            self.show_error(error)
            return
        self._open(min(self.index, len(self.draft.symbol.recipes) - 1))

    def _use_picture(self, new: Symbol) -> None:
        """Put a picture in the open one's place, or add it to the open word."""
        self.record()
        if self._picture:
            self.draft.replace_form(self.index, new)
            self._open(min(self.index, len(self.draft.symbol.recipes) - 1))
        else:
            self._open(self.draft.add_form(new))

    def _split_into_people(self, people: list[Person]) -> None:
        group = self.open_recipe()
        if isinstance(group, Picture):
            size = (self.canvas.image.width(), self.canvas.image.height())
            self.split_asked.emit(targets.split_group(group, people, size))


def _form_layout() -> QFormLayout:
    rows = QFormLayout()
    rows.setContentsMargins(0, 0, 0, 0)
    rows.setVerticalSpacing(8)
    rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    return rows
