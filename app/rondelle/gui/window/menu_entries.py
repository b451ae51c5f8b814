"""The types in which `actions.py` describes the menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtGui import QAction, QKeySequence

from rondelle.gui.cards.step import CardsStep
from rondelle.gui.comparison_queue import ComparisonQueue
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.symbols.step import SymbolsStep
from rondelle.gui.window.document import Document
from rondelle.gui.window.exporter import Exporter
from rondelle.gui.window.file_dialogs import FileDialogs
from rondelle.gui.window.files import Files
from rondelle.gui.window.help import Help
from rondelle.gui.window.preferences import Preferences
from rondelle.gui.window.step_bar import StepBar
from rondelle.gui.window.workspace import Workspace


class WindowParts(Protocol):
    """What actions need of the main window. They cannot import it, since it imports them."""

    session: Session
    preferences: Preferences
    dialogs: FileDialogs
    document: Document
    files: Files
    exporter: Exporter
    help: Help
    tracker: ProblemTracker
    comparisons: ComparisonQueue
    bar: StepBar
    workspace: Workspace
    symbols: SymbolsStep
    cards: CardsStep

    def use_theme(self, name: str) -> None: ...
    def use_units(self, name: str) -> None: ...
    def use_language(self, choice: str) -> None: ...
    def close(self) -> bool: ...


def _always(window: WindowParts) -> bool:
    return True


@dataclass(frozen=True)
class Action:
    """An entry that does something. Each of its functions is given the window."""

    id: str
    text: str | Callable[[WindowParts], str]  # a string is translated; a function's result is shown as it is
    run: Callable[[WindowParts], object]
    shortcut: str | QKeySequence.StandardKey | None = None
    enabled: Callable[[WindowParts], bool] = _always
    checked: Callable[[WindowParts], bool] | None = None  # for one of several neighbours, of which one is ticked
    needs_focus: bool = False  # whether its shortcut works only in the list that offers it
    role: QAction.MenuRole = QAction.MenuRole.NoRole  # where macOS puts it


@dataclass(frozen=True)
class Menu:
    """An entry that holds others."""

    id: str
    text: str
    entries: Sequence["Entry"] = ()
    enabled: Callable[[WindowParts], bool] = _always


SEPARATOR = None
Entry = Action | Menu | None
