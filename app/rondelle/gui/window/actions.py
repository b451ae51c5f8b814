"""Every action, with its shortcut and when it can be used, and the menus that hold them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTabWidget

from rondelle.base import languages
from rondelle.base.messages import Message
from rondelle.deck import article_colours, word_pictures
from rondelle.deck.settings.options import CUTOUTS
from rondelle.export.formats.table import DECK, FORMATS, PDF, Format
from rondelle.gui.cards.play_view import PlayView
from rondelle.gui.session import Session
from rondelle.gui.settings.panel import SettingsPanel
from rondelle.gui.symbols.panel import SymbolsPanel
from rondelle.gui.translation import SYSTEM, tr
from rondelle.gui.widgets.builders import escape_ampersands
from rondelle.gui.window.document import Document
from rondelle.gui.window.export_bar import ExportBar
from rondelle.gui.window.exporter import Exporter
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.files import Files
from rondelle.gui.window.help import Help
from rondelle.gui.window.preferences import Preferences
from rondelle.symbols.sources.lists.cells import colour_in

Key = QKeySequence.StandardKey
VIEWS = ("Cards", "One card", "Sheets", "Play")
WEIGHTS = (0.7, 0.85, 1.0, 1.2, 1.5)


class Parts(Protocol):
    """What actions need of the window."""

    session: Session
    preferences: Preferences
    dialogs: FileDialogs
    document: Document
    files: Files
    exporter: Exporter
    help: Help
    symbols: SymbolsPanel
    play: PlayView
    settings: SettingsPanel
    export_bar: ExportBar
    tabs: QTabWidget

    def use_theme(self, name: str) -> None: ...
    def use_units(self, name: str) -> None: ...
    def use_language(self, choice: str) -> None: ...
    def show_view(self, number: int) -> None: ...
    def zoom_by(self, steps: int) -> None: ...
    def edit_back(self) -> None: ...
    def close(self) -> bool: ...


@dataclass(frozen=True)
class Action:
    id: str
    text: str | Callable[[Parts], str]
    run: Callable[[Parts], object]
    shortcut: str | Key | None = None
    enabled: Callable[[Parts], bool] = lambda _: True
    chosen: Callable[[Parts], bool] | None = None  # for one of several neighbours, of which one is ticked
    needs_focus: bool = False  # its shortcut works only in the list that offers it
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # where macOS puts it


@dataclass(frozen=True)
class Menu:
    id: str
    text: str
    entries: Sequence["Entry"] = ()
    enabled: Callable[[Parts], bool] = lambda _: True


SEPARATOR = None
Entry = Action | Menu | None


def _has_symbols(window: Parts) -> bool:
    return bool(window.session.deck.symbols)


def _has_photos(window: Parts) -> bool:
    return any(symbol.is_photo for symbol in window.session.deck.included)


def _has_words(window: Parts) -> bool:
    return any(symbol.words for symbol in window.session.deck.included)


def _can_find_pictures(window: Parts) -> bool:
    return any(map(word_pictures.can_take_a_picture, window.session.deck.included))


def _has_selection(window: Parts) -> bool:
    return bool(window.symbols.chosen())


def _export(format: Format, shortcut: str | None = None) -> Action:
    return Action(format.name, format.action, lambda w: w.exporter.export(format), shortcut, _can_export)


def _can_export(window: Parts) -> bool:
    return window.export_bar.export.isEnabled()


def _undo_text(window: Parts) -> str:
    steps = window.session.undos
    return tr("&Undo: {step}", step=escape_ampersands(tr(steps[-1].name))) if steps else tr("&Undo")


def _redo_text(window: Parts) -> str:
    steps = window.session.redos
    return tr("&Redo: {step}", step=escape_ampersands(tr(steps[-1].name))) if steps else tr("&Redo")


def _outline(cutout: str, text: str) -> Action:
    return Action(f"outline_{cutout}", text, lambda w: w.symbols.treat(cutout=cutout))


def _weight(weight: float) -> Action:
    return Action(f"weight_{weight:g}", lambda _: f"× {weight:g}", lambda w: w.symbols.weigh(weight))


def _view(number: int, text: str) -> Action:
    return Action(f"tab_{number}", text, lambda w: w.show_view(number), f"Ctrl+{number + 1}")


def _theme(name: str, text: str) -> Action:
    return Action(name, text, lambda w: w.use_theme(name), chosen=lambda w: w.preferences.theme == name)


def _language(choice: str, text: str | Callable[[Parts], str]) -> Action:
    return Action(
        f"language_{choice}", text, lambda w: w.use_language(choice), chosen=lambda w: w.preferences.language == choice
    )


def _own_name(code: str) -> Callable[[Parts], str]:
    return lambda _: languages.LANGUAGES[code].own_name


def _word_colour(text: str) -> Action:
    return Action(text.lower(), text, lambda w: w.symbols.colour_words(colour_in(text) or ""))


def _colour_by_article(window: Parts) -> None:
    window.session.edit(Message("Colour the words"), article_colours.by_article)


def _play_in_full(window: Parts) -> None:
    window.tabs.setCurrentWidget(window.play)
    window.play.toggle_full_screen()


def _units(name: str, text: str) -> Action:
    return Action(name, text, lambda w: w.use_units(name), chosen=lambda w: w.preferences.units == name)


# These three lists are also the menus of buttons.
OTHER_OUTPUTS: Sequence[Entry] = (
    Action("print", "&Print…", lambda w: w.exporter.print(), Key.Print, _can_export),
    Action(
        "reprint",
        "Print what &changed…",
        lambda w: w.exporter.reprint(w.exporter.changed_cards),
        None,
        lambda w: bool(w.exporter.changed_cards),
    ),
    *(_export(format) for format in FORMATS if format not in (PDF, DECK)),
)
ADDING: Sequence[Entry] = (
    Action("folder", "Add a &folder…", lambda w: w.files.add_folder(), "Ctrl+Shift+O"),
    Action("files", "Add &pictures or a word list…", lambda w: w.files.add_files(), "Ctrl+I"),
    Action("library", "Add from the &library…", lambda w: w.files.add_from_library(), "Ctrl+L"),
    Action("words", "Add &words…", lambda w: w.files.add_words(), "Ctrl+T"),
)
ON_SELECTION: Sequence[Entry] = (
    Action("edit", "&Edit…", lambda w: w.symbols.edit(), None, _has_selection),
    Action("rename", "Re&name…", lambda w: w.symbols.rename(), "F2", _has_selection),
    Action("replace", "&Replace…", lambda w: w.symbols.replace_with(w.dialogs.picture()), None, _has_selection),
    Action("include", "&Use or leave out", lambda w: w.symbols.toggle_included(), None, _has_selection),
    Action("favourite", "F&avourite", lambda w: w.symbols.toggle_favourite(), "Ctrl+D", _has_selection),
    Menu(
        "outline",
        "&Outline",
        (
            *(_outline(cutout, text) for cutout, text in CUTOUTS.labels.items()),
            SEPARATOR,
            Action("border", "Border…", lambda w: w.symbols.choose_border()),
            Action("no_border", "No border", lambda w: w.symbols.treat(border=None)),
        ),
        _has_selection,
    ),
    Menu(
        "word_colour",
        "&Colour of its words",
        (
            *map(_word_colour, ("Blue", "Red", "Green", "Orange", "Purple", "Black")),
            Action("other_colour", "Another colour…", lambda w: w.symbols.choose_word_colour()),
            SEPARATOR,
            Action("no_colour", "As in the rest of the deck", lambda w: w.symbols.colour_words("")),
        ),
        _has_selection,
    ),
    Menu("weight", "Si&ze", tuple(map(_weight, WEIGHTS)), _has_selection),
    Action("split", "&Split into people or drawings", lambda w: w.symbols.split(), None, _has_selection),
    Action(
        "join", "&Join as forms of one symbol", lambda w: w.symbols.join(), None, lambda w: len(w.symbols.chosen()) > 1
    ),
    # Not Key.Delete: on X11 that is Ctrl+D too, and a Mac's delete key is Backspace.
    Action(
        "remove",
        "Re&move",
        lambda w: w.symbols.remove(),
        "Del; Backspace; Ctrl+Backspace",
        _has_selection,
        needs_focus=True,
    ),
)
RECENT = Menu("recent", "Open &recent")
MENU_BAR: Sequence[Entry] = (
    Menu(
        "file",
        "&File",
        (
            Action("new", "&New", lambda w: w.document.new(), Key.New),
            Action("open", "&Open…", lambda w: w.document.choose_and_open(), Key.Open),
            RECENT,
            Action("save", DECK.action, lambda w: w.document.save(), Key.Save, _has_symbols),
            Action("save_as", "Save &as…", lambda w: w.document.save(ask_for_name=True), "Ctrl+Shift+S", _has_symbols),
            SEPARATOR,
            _export(PDF, "Ctrl+E"),
            *OTHER_OUTPUTS,
            SEPARATOR,
            Action("quit", "&Quit", lambda w: w.close(), "Ctrl+Q", role=QAction.MenuRole.QuitRole),
        ),
    ),
    Menu(
        "editing",
        "&Edit",
        (
            Action("undo", _undo_text, lambda w: w.session.undo(), Key.Undo, lambda w: bool(w.session.undos)),
            Action("redo", _redo_text, lambda w: w.session.redo(), Key.Redo, lambda w: bool(w.session.redos)),
            SEPARATOR,
            Action("paste", "&Paste pictures or words", lambda w: w.files.paste(), Key.Paste),
            Action("shuffle", "&Shuffle the deck", lambda w: w.settings.design.shuffle.click(), "Ctrl+R", _has_symbols),
            Action("back", "Design the &back and box…", lambda w: w.edit_back(), "Ctrl+B", _has_symbols),
        ),
    ),
    Menu(
        "symbols",
        "&Symbols",
        (
            *ADDING,
            SEPARATOR,
            *ON_SELECTION,
            SEPARATOR,
            Action(
                "illustrate",
                "F&ind pictures for the words…",
                lambda w: w.symbols.find_pictures(),
                None,
                _can_find_pictures,
            ),
            Action("articles", "Colour the words &by article (der, die, das)", _colour_by_article, None, _has_words),
            SEPARATOR,
            Action("look_over", "Loo&k over the photos…", lambda w: w.symbols.look_over(), "Ctrl+K", _has_photos),
            Action("models", "Take the photo &models from a folder…", lambda w: w.files.choose_models()),
        ),
    ),
    Menu(
        "view",
        "&View",
        (
            *(_view(number, text) for number, text in enumerate(VIEWS)),
            Action("full_screen", "Play on the &whole screen", _play_in_full, "F11", _can_export),
            SEPARATOR,
            Action("zoom_in", "Zoom &in", lambda w: w.zoom_by(1), Key.ZoomIn),
            Action("zoom_out", "Zoom &out", lambda w: w.zoom_by(-1), Key.ZoomOut),
            SEPARATOR,
            _theme("system", "System theme"),
            _theme("light", "Light"),
            _theme("dark", "Dark"),
            SEPARATOR,
            _units("mm", "Millimetres"),
            _units("in", "Inches"),
            SEPARATOR,
            Menu(
                "language",
                "&Language",
                (
                    _language(SYSTEM, "As the system"),
                    *(_language(code, _own_name(code)) for code in languages.translated()),
                ),
            ),
        ),
    ),
    Menu(
        "help",
        "&Help",
        (
            Action("manual", "&Manual", lambda w: w.help.show_manual(), "F1"),
            Action("log", "Show the &log", lambda w: w.help.show_log()),
            Action("about", "&About Rondelle", lambda w: w.help.show_about(), role=QAction.MenuRole.AboutRole),
        ),
    ),
)
