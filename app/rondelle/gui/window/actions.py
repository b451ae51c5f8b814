"""The table of every menu entry, with its shortcut and when it can be used. In its lambdas, `w` is the window."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction, QKeySequence

from rondelle.base import languages
from rondelle.base.messages import Message
from rondelle.deck import candidates
from rondelle.deck.checks.problems import Kind
from rondelle.deck.settings.options import CUTOUTS
from rondelle.deck.words import article_colours, word_pictures
from rondelle.export.formats.table import DECK, FORMATS, PDF, Format
from rondelle.gui.symbols.photo_bar import BORDER_WIDTHS
from rondelle.gui.translation import SYSTEM, tr, tr_number
from rondelle.gui.widgets.builders import TableBackdrop, escape_ampersands
from rondelle.gui.window.menu_entries import SEPARATOR, Action, Entry, Menu, WindowParts
from rondelle.gui.window.step_bar import STEPS
from rondelle.symbols import Cutout
from rondelle.symbols.sources.lists.cells import colour_in

Key = QKeySequence.StandardKey
WEIGHTS = (0.7, 0.85, 1.0, 1.2, 1.5)  # the sizes that a symbol can be given, as multiples of the usual one
WORD_COLOURS = ("Blue", "Red", "Green", "Orange", "Purple", "Black")


# When an entry can be used.


def _has_symbols(window: WindowParts) -> bool:
    return bool(window.session.deck.symbols)


def _has_photos(window: WindowParts) -> bool:
    return any(symbol.is_photo for symbol in window.session.deck.included)


def _has_words(window: WindowParts) -> bool:
    return any(symbol.words for symbol in window.session.deck.included)


def _can_find_pictures(window: WindowParts) -> bool:
    return any(map(word_pictures.can_take_a_picture, window.session.deck.included))


def _has_selection(window: WindowParts) -> bool:
    return bool(window.symbols.commands.chosen())


def _has_several_selected(window: WindowParts) -> bool:
    return len(window.symbols.commands.chosen()) > 1


def _has_bare_word(window: WindowParts) -> bool:
    return any(not symbol.pictures for symbol in window.symbols.commands.chosen())


def _has_candidates(window: WindowParts) -> bool:
    return any(map(candidates.photo_indices, window.symbols.commands.chosen()))


def _has_border(window: WindowParts) -> bool:
    return any(picture.treatment.border for symbol in window.symbols.commands.chosen() for picture in symbol.pictures)


def _can_export(window: WindowParts) -> bool:
    return window.bar.export.isEnabled() and not window.tracker.has_errors


def _has_changed_cards(window: WindowParts) -> bool:
    return bool(window.exporter.changed_cards)


# Texts and commands that are too long for a lambda.


def _undo_text(window: WindowParts) -> str:
    if not window.session.undos:
        return tr("&Undo")
    step = tr(window.session.undos[-1].name)
    return tr("&Undo: {step}", step=escape_ampersands(step))


def _redo_text(window: WindowParts) -> str:
    if not window.session.redos:
        return tr("&Redo")
    step = tr(window.session.redos[-1].name)
    return tr("&Redo: {step}", step=escape_ampersands(step))


def _rename(window: WindowParts) -> None:
    window.workspace.show_step(0)
    window.symbols.commands.rename()


def _choose_outline(window: WindowParts) -> None:
    window.workspace.show_step(0)
    window.symbols.outlines.start()


def _show_its_cards(window: WindowParts) -> None:
    window.cards.overview.highlight(window.symbols.tiles.selected_ids())
    _show_view(window, window.cards.overview)


def _show_view(window: WindowParts, view: TableBackdrop) -> None:
    window.workspace.show_step(window.workspace.steps.index(window.cards))
    window.cards.show_view(view)


def _colour_by_article(window: WindowParts) -> None:
    window.session.edit(Message("Colour the words"), article_colours.by_article)


def _play_full_screen(window: WindowParts) -> None:
    _show_view(window, window.cards.play)
    window.cards.play.toggle_full_screen()


# Entries that come in families.


def _export_action(format: Format, shortcut: str | None = None) -> Action:
    return Action(format.name, format.action, lambda w: w.exporter.export(format), shortcut, _can_export)


def _selection_action(id: str, text: str, run: Callable[[WindowParts], object], shortcut: str | None = None) -> Action:
    return Action(id, text, run, shortcut, _has_selection)


def _outline_action(cutout: Cutout, text: str) -> Action:
    return Action(f"outline_{cutout}", text, lambda w: w.symbols.commands.set_outline(cutout))


def _border_width_action(width: float, text: Message) -> Action:
    return Action(
        f"border_width_{width:g}", text.template, lambda w: w.symbols.commands.change_border(border_width=width)
    )


def _weight_action(weight: float) -> Action:
    return Action(
        f"weight_{weight:g}", lambda _: f"× {tr_number(weight)}", lambda w: w.symbols.commands.set_weight(weight)
    )


def _word_colour_action(text: str) -> Action:
    return Action(text.lower(), text, lambda w: w.symbols.commands.colour_words(colour_in(text) or ""))


def _step_action(index: int, name: Message) -> Action:
    return Action(
        f"tab_{index}", name.template, lambda w: w.workspace.show_step(index), f"Ctrl+{index + 1}", _has_symbols
    )


def _theme_action(name: str, text: str) -> Action:
    return Action(name, text, lambda w: w.use_theme(name), checked=lambda w: w.preferences.theme == name)


def _units_action(name: str, text: str) -> Action:
    return Action(name, text, lambda w: w.use_units(name), checked=lambda w: w.preferences.units == name)


def _language_action(choice: str) -> Action:
    def own_name(window: WindowParts) -> str:
        return languages.LANGUAGES[choice].own_name

    return Action(
        f"language_{choice}",
        "As the system" if choice == SYSTEM else own_name,
        lambda w: w.use_language(choice),
        checked=lambda w: w.preferences.language == choice,
    )


_OUTLINES: Sequence[Entry] = (
    Action("candidates", "Choose among outlines", _choose_outline, enabled=_has_candidates),
    SEPARATOR,
    *(_outline_action(cutout, text) for cutout, text in CUTOUTS.labels.items()),
    SEPARATOR,
    Action("border", "Border…", lambda w: w.symbols.commands.choose_border()),
    Action("varied_borders", "Borders in different colours", lambda w: w.symbols.commands.vary_borders()),
    Menu("border_width", "Border width", [_border_width_action(*each) for each in BORDER_WIDTHS.items()], _has_border),
    Action("no_border", "No border", lambda w: w.symbols.commands.change_border(border=None)),
)
_WORD_COLOURS: Sequence[Entry] = (
    *map(_word_colour_action, WORD_COLOURS),
    Action("other_colour", "Another colour…", lambda w: w.symbols.commands.choose_word_colour()),
    SEPARATOR,
    Action("no_colour", "As in the rest of the deck", lambda w: w.symbols.commands.colour_words("")),
)
# Not Key.Delete: on X11 that is Ctrl+D too, and a Mac's delete key is Backspace.
_DELETE_KEYS = "Del; Backspace; Ctrl+Backspace"

OTHER_OUTPUTS: Sequence[Entry] = (
    Action("print", "&Print…", lambda w: w.exporter.print(), Key.Print, _can_export),
    Action("reprint", "Print what &changed…", lambda w: w.exporter.reprint_changed(), enabled=_has_changed_cards),
    *(_export_action(format) for format in FORMATS if format not in (PDF, DECK)),
)
# These two lists are also the menus of buttons.
ADDING: Sequence[Entry] = (
    Action("folder", "Add a &folder…", lambda w: w.files.add_folder(), "Ctrl+Shift+O"),
    Action("files", "Add &pictures or a word list…", lambda w: w.files.add_files(), "Ctrl+I"),
    Action("library", "Add from the &library…", lambda w: w.files.add_from_library(), "Ctrl+L"),
    Action("words", "Add &words…", lambda w: w.files.add_words(), "Ctrl+T"),
)
ON_SELECTION: Sequence[Entry] = (
    _selection_action("edit", "&Edit…", lambda w: w.symbols.commands.edit()),
    _selection_action("rename", "Re&name…", _rename, "F2"),
    _selection_action("replace", "&Replace…", lambda w: w.symbols.commands.replace_picture()),
    Action("give_picture", "Give it a picture…", lambda w: w.symbols.commands.give_picture(), enabled=_has_bare_word),
    _selection_action("include", "&Use or leave out", lambda w: w.symbols.commands.toggle_included()),
    _selection_action("its_cards", "Show i&ts cards", _show_its_cards),
    _selection_action(
        "favourite", "F&avourite (always plays)", lambda w: w.symbols.commands.toggle_favourite(), "Ctrl+D"
    ),
    Menu("outline", "&Outline", _OUTLINES, _has_selection),
    Menu("word_colour", "&Colour of its words", _WORD_COLOURS, _has_selection),
    Menu("weight", "Si&ze", tuple(map(_weight_action, WEIGHTS)), _has_selection),
    _selection_action("split", "&Split into people or drawings", lambda w: w.symbols.commands.split()),
    Action("join", "&Join as forms of one symbol", lambda w: w.symbols.commands.join(), enabled=_has_several_selected),
    Action("remove", "Re&move", lambda w: w.symbols.commands.remove(), _DELETE_KEYS, _has_selection, needs_focus=True),
)

RECENT = Menu("recent", "Open &recent")  # filled each time that the File menu opens
_FILE: Sequence[Entry] = (
    Action("new", "&New", lambda w: w.document.new(), Key.New),
    Action("open", "&Open…", lambda w: w.document.choose_and_open(), Key.Open),
    RECENT,
    Action("save", DECK.action, lambda w: w.document.save(), Key.Save, _has_symbols),
    Action("save_as", "Save &as…", lambda w: w.document.save(ask_for_name=True), "Ctrl+Shift+S", _has_symbols),
    SEPARATOR,
    _export_action(PDF, "Ctrl+E"),
    *OTHER_OUTPUTS,
    Action("how", "&How to print it", lambda w: w.exporter.explain_printing(), enabled=_can_export),
    SEPARATOR,
    Action("quit", "&Quit", lambda w: w.close(), "Ctrl+Q", role=QAction.MenuRole.QuitRole),
)
_EDIT: Sequence[Entry] = (
    Action("undo", _undo_text, lambda w: w.session.undo(), Key.Undo, lambda w: bool(w.session.undos)),
    Action("redo", _redo_text, lambda w: w.session.redo(), Key.Redo, lambda w: bool(w.session.redos)),
    SEPARATOR,
    Action("paste", "&Paste pictures or words", lambda w: w.files.paste(), Key.Paste),
    Action("shuffle", "&Shuffle the deck", lambda w: w.cards.shuffle_deck(), "Ctrl+R", _has_symbols),
)
_SYMBOLS: Sequence[Entry] = (
    *ADDING,
    Action("top_up", "Top up from the librar&y", lambda w: w.session.top_up(), enabled=_has_symbols),
    SEPARATOR,
    *ON_SELECTION,
    SEPARATOR,
    Action(
        "showing",
        "W&hat the cards show…",
        lambda w: w.symbols.commands.words.ask_what_to_show(),
        enabled=_has_words,
    ),
    Action(
        "illustrate",
        "F&ind pictures for the words…",
        lambda w: w.symbols.commands.words.find_pictures(),
        enabled=_can_find_pictures,
    ),
    Action("articles", "Colour the words &by article (der, die, das)", _colour_by_article, enabled=_has_words),
    SEPARATOR,
    Action("look_over", "Loo&k over the photos…", lambda w: w.symbols.commands.look_over(), "Ctrl+K", _has_photos),
    _selection_action("review", "Look over the selected ones…", lambda w: w.symbols.commands.review()),
    Action(
        "compare",
        "Finish comparing the photos",
        lambda w: w.comparisons.retry(),
        enabled=lambda w: w.comparisons.has_problem(Kind.PHOTOS_NOT_COMPARED),
    ),
    Action(
        "download_model",
        "Download the model for pets and things (88 MB)",
        lambda w: w.comparisons.download(),
        enabled=lambda w: w.comparisons.has_problem(Kind.MODEL_OFFERED),
    ),
    Action("models", "Take the photo &models from a folder…", lambda w: w.files.choose_models()),
)
_VIEW: Sequence[Entry] = (
    *(_step_action(index, name) for index, (name, _, _) in enumerate(STEPS)),
    Action("problems", "Things to &check", lambda w: w.workspace.toggle_problems(), "Ctrl+J", _has_symbols),
    SEPARATOR,
    Action("all_cards", "All cards", lambda w: _show_view(w, w.cards.overview), "Ctrl+5", _has_symbols),
    Action("one_card", "One card", lambda w: _show_view(w, w.cards.editor), "Ctrl+6", _has_symbols),
    Action("play", "Play", lambda w: _show_view(w, w.cards.play), "Ctrl+7", _has_symbols),
    Action("full_screen", "Play on the &whole screen", _play_full_screen, "F11", _can_export),
    SEPARATOR,
    Action("zoom_in", "Zoom &in", lambda w: w.workspace.step.zoom_by(1), Key.ZoomIn),
    Action("zoom_out", "Zoom &out", lambda w: w.workspace.step.zoom_by(-1), Key.ZoomOut),
    SEPARATOR,
    _theme_action("system", "System theme"),
    _theme_action("light", "Light"),
    _theme_action("dark", "Dark"),
    SEPARATOR,
    _units_action("mm", "Millimetres"),
    _units_action("in", "Inches"),
    SEPARATOR,
    Menu("language", "&Language", [_language_action(choice) for choice in (SYSTEM, *languages.translated())]),
)
_HELP: Sequence[Entry] = (
    Action("manual", "&Manual", lambda w: w.help.show_manual(), "F1"),
    Action("log", "Show the &log", lambda w: w.help.show_log()),
    Action("about", "&About Rondelle", lambda w: w.help.show_about(), role=QAction.MenuRole.AboutRole),
)
MENU_BAR: Sequence[Entry] = (
    Menu("file", "&File", _FILE),
    Menu("editing", "&Edit", _EDIT),
    Menu("symbols", "&Symbols", _SYMBOLS),
    Menu("view", "&View", _VIEW),
    Menu("help", "&Help", _HELP),
)
