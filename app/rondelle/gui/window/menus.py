"""Build the menus from the table of actions, and keep them in step with the deck."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import escape_ampersands
from rondelle.gui.window.actions import (
    ADDING,
    MENU_BAR,
    ON_SELECTION,
    OTHER_OUTPUTS,
    RECENT,
    Action,
    Entry,
    Menu,
    Parts,
)


class Menus(QObject):
    def __init__(self, bar: QMenuBar, window: Parts) -> None:
        super().__init__(bar)
        self._bar, self._window = bar, window
        self.actions: dict[str, QAction] = {}
        self._entries: list[Action | Menu] = []
        self._menus: dict[str, QMenu] = {}
        self._fill(bar, MENU_BAR)
        self._fill(window.export_bar.menu, OTHER_OUTPUTS)
        self._fill(window.symbols.add_menu, ADDING)
        self._fill(window.symbols.edit_menu, ON_SELECTION)
        self._fill(window.symbols.tiles, ON_SELECTION)
        self._menus["file"].aboutToShow.connect(self._list_recent)
        for signal in (
            window.session.changed,
            window.session.previewed,
            window.symbols.selected,
            window.exporter.changes_known,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _fill(self, holder: QWidget, entries: Sequence[Entry]) -> None:
        group = None
        for entry in entries:
            if entry is None:
                group, separator = None, QAction(holder)
                separator.setSeparator(True)
                holder.addAction(separator)
                continue
            if entry.id not in self.actions:
                self._entries.append(entry)
                self.actions[entry.id] = self._menu(entry) if isinstance(entry, Menu) else self._action(entry)
            holder.addAction(self.actions[entry.id])
            if isinstance(entry, Action) and entry.chosen:
                group = group or QActionGroup(self)
                group.addAction(self.actions[entry.id])

    def _menu(self, entry: Menu) -> QAction:
        menu = self._menus[entry.id] = QMenu(tr(entry.text), self._bar)
        self._fill(menu, entry.entries)
        return menu.menuAction()

    def _action(self, entry: Action) -> QAction:
        action = QAction(tr(entry.text) if isinstance(entry.text, str) else "", self)
        action.setMenuRole(entry.role)
        if entry.shortcut is not None:
            is_written = isinstance(entry.shortcut, str)
            action.setShortcuts(QKeySequence.listFromString(entry.shortcut) if is_written else entry.shortcut)  # type: ignore[arg-type]
        if entry.needs_focus:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if entry.chosen:
            action.setCheckable(True)
            action.setChecked(entry.chosen(self._window))
        action.triggered.connect(lambda: entry.run(self._window))
        return action

    def _list_recent(self) -> None:
        menu = self._menus[RECENT.id]
        menu.clear()
        for path in self._window.preferences.recent:
            menu.addAction(escape_ampersands(path.name), partial(self._window.files.take, [path]))
        menu.setEnabled(not menu.isEmpty())

    def _refresh(self) -> None:
        enabled = {test: test(self._window) for test in {entry.enabled for entry in self._entries}}
        for entry in self._entries:
            self.actions[entry.id].setEnabled(enabled[entry.enabled])
            if callable(entry.text):
                self.actions[entry.id].setText(entry.text(self._window))
