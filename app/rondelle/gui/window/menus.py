"""Build the menus from the tables in `actions.py`, and keep them in step with the deck."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import escape_ampersands
from rondelle.gui.window.actions import ADDING, MENU_BAR, ON_SELECTION, RECENT
from rondelle.gui.window.menu_entries import Action, Entry, Menu, WindowParts


class Menus(QObject):
    """Makes one `QAction` for each entry, however many menus hold it. `actions` has them by their ids."""

    def __init__(self, bar: QMenuBar, window: WindowParts) -> None:
        super().__init__(bar)
        self._bar = bar
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._entries: list[Action | Menu] = []
        self._menus: dict[str, QMenu] = {}

        self._fill(bar, MENU_BAR)
        self._fill(window.symbols.add_menu, ADDING)
        self._fill(window.symbols.selection.menu, ON_SELECTION)
        self._fill(window.symbols.tiles, ON_SELECTION)  # as their context menu

        self._menus["file"].aboutToShow.connect(self._list_recent)
        window.symbols.selected.connect(self._refresh)  # that also follows every edit and every preview
        window.comparisons.changed.connect(self._refresh)
        window.session.reading_changed.connect(self._refresh)
        window.exporter.changes_known.connect(self._refresh)
        self._refresh()

    def _fill(self, holder: QWidget, entries: Sequence[Entry]) -> None:
        """Add the entries to a menu or a widget. Between two separators, at most one entry is ticked."""
        group = None
        for entry in entries:
            if entry is None:
                separator = QAction(holder)
                separator.setSeparator(True)
                holder.addAction(separator)
                group = None
                continue
            action = self._action_for(entry)
            holder.addAction(action)
            if isinstance(entry, Action) and entry.checked:
                group = group or QActionGroup(self)
                group.addAction(action)

    def _action_for(self, entry: Action | Menu) -> QAction:
        if entry.id not in self.actions:
            self._entries.append(entry)
            if isinstance(entry, Menu):
                self.actions[entry.id] = self._make_menu(entry).menuAction()
            else:
                self.actions[entry.id] = self._make_action(entry)
        return self.actions[entry.id]

    def _make_menu(self, entry: Menu) -> QMenu:
        menu = QMenu(tr(entry.text), self._bar)
        self._menus[entry.id] = menu
        self._fill(menu, entry.entries)
        return menu

    def _make_action(self, entry: Action) -> QAction:
        action = QAction(self)
        if isinstance(entry.text, str):  # `_refresh` sets a text that can change
            action.setText(tr(entry.text))
        action.setMenuRole(entry.role)
        if isinstance(entry.shortcut, str):
            action.setShortcuts(QKeySequence.listFromString(entry.shortcut))
        elif entry.shortcut is not None:
            action.setShortcuts(entry.shortcut)
        if entry.needs_focus:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if entry.checked:
            action.setCheckable(True)
            action.setChecked(entry.checked(self._window))
        action.triggered.connect(lambda: entry.run(self._window))
        return action

    def _list_recent(self) -> None:
        menu = self._menus[RECENT.id]
        menu.clear()
        for path in self._window.preferences.recent:
            menu.addAction(escape_ampersands(path.name), partial(self._window.files.take, [path]))
        menu.setEnabled(not menu.isEmpty())

    def _refresh(self) -> None:
        # Many entries share a condition, and each condition is tested only once.
        conditions = {entry.enabled for entry in self._entries}
        is_met = {condition: condition(self._window) for condition in conditions}
        for entry in self._entries:
            action = self.actions[entry.id]
            action.setEnabled(is_met[entry.enabled])
            if callable(entry.text):
                action.setText(entry.text(self._window))
