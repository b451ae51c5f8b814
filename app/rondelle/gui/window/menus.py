"""Every action and its shortcut, in one table."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from rondelle.gui.symbols.editor import outline_names
from rondelle.gui.widgets import builders

if TYPE_CHECKING:
    from rondelle.gui.window.shell import Window

Key = QKeySequence.StandardKey
WEIGHTS = (0.7, 0.85, 1.0, 1.2, 1.5)


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.actions: dict[str, QAction] = {}
        tr, files, session, symbols = self.tr, window.files, window.session, window.symbols
        bar = window.menuBar()
        file, edit, symbol, view, about = (
            bar.addMenu(name) for name in (tr("&File"), tr("&Edit"), tr("&Symbols"), tr("&View"), tr("&Help"))
        )

        self._fill(
            file,
            ("new", tr("&New"), Key.New, files.new),
            ("open", tr("&Open…"), Key.Open, files.open),
            (recent := QMenu(tr("Open &recent"), file)),
            ("save", tr("&Save"), Key.Save, files.save),
            ("save_as", tr("Save &as…"), "Ctrl+Shift+S", partial(files.save, ask=True)),
            None,
            ("pdf", tr("&Export PDF…"), "Ctrl+E", partial(files.export, ".pdf")),
        )
        self._exports = self._fill(
            window.export_bar.menu,
            ("print", tr("&Print…"), Key.Print, files.print),
            ("png", tr("Export a PNG of each card…"), "", partial(files.export, "png")),
            ("svg", tr("Export an SVG of each card…"), "", partial(files.export, "svg")),
            ("cut", tr("Export for a cutting machine…"), "", partial(files.export, "cut")),
            ("csv", tr("Export the card list as CSV…"), "", partial(files.export, ".csv")),
            ("json", tr("Export the card list as JSON…"), "", partial(files.export, ".json")),
        )
        file.addActions(self._exports)
        self._fill(file, None, ("quit", tr("&Quit"), "Ctrl+Q", window.close))
        self._fill(
            edit,
            ("undo", "", Key.Undo, session.undo),
            ("redo", "", Key.Redo, session.redo),
            None,
            (
                "paste",
                tr("&Paste pictures or words"),
                Key.Paste,
                lambda: files.take_dropped(QApplication.clipboard().mimeData()),
            ),
            ("shuffle", tr("&Shuffle the deck"), "Ctrl+R", window.settings.design.shuffle.click),
        )
        adding = self._fill(
            symbols.add_menu,
            ("folder", tr("Add a &folder…"), "Ctrl+Shift+O", files.add_folder),
            ("files", tr("Add &pictures or a word list…"), "Ctrl+I", files.add_files),
            ("library", tr("Add from the &library…"), "Ctrl+L", window.add_from_library),
            ("words", tr("Add &words…"), "Ctrl+T", window.add_words),
        )
        outline, weight = QMenu(tr("&Outline"), symbol), QMenu(tr("Si&ze"), symbol)
        self._fill(
            outline,
            *(
                (f"outline_{key}", name, "", partial(symbols.treat, cutout=key))
                for key, name in outline_names(window).items()
            ),
        )
        self._fill(
            outline,
            None,
            ("border", tr("Border…"), "", window.choose_border),
            ("no_border", tr("No border"), "", partial(symbols.treat, border="")),
        )
        self._fill(weight, *((f"weight_{w:g}", f"× {w:g}", "", partial(symbols.weigh, w)) for w in WEIGHTS))
        self._on_selection = self._fill(
            symbols.edit_menu,
            ("edit", tr("&Edit…"), "", symbols.edit),
            ("rename", tr("Re&name…"), "F2", symbols.rename),
            (
                "replace",
                tr("&Replace…"),
                "",
                window.replace_symbol,
            ),
            (
                "include",
                tr("&Use or leave out"),
                "",
                partial(symbols.toggle, "included", tr("Use or leave out")),
            ),
            ("favourite", tr("F&avourite"), "Ctrl+D", partial(symbols.toggle, "favourite", tr("Favourite"))),
            outline,
            weight,
            ("split", tr("&Split a page of drawings"), "", symbols.split),
            ("join", tr("&Join as faces of one symbol"), "", symbols.join),
            ("remove", tr("Re&move"), Key.Delete, symbols.remove),
        )
        self.actions["remove"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        symbol.addActions(adding)
        symbol.addSeparator()
        symbol.addActions(self._on_selection)
        symbols.tiles.addActions(self._on_selection)

        tabs, zoom = window.tabs, window.cards.zoom
        self._fill(
            view,
            *(
                (f"tab_{n}", tabs.tabText(n), f"Ctrl+{n + 1}", partial(tabs.setCurrentIndex, n))
                for n in range(tabs.count())
            ),
            None,
            ("zoom_in", tr("Zoom &in"), Key.ZoomIn, lambda: zoom.setValue(zoom.value() + zoom.pageStep())),
            ("zoom_out", tr("Zoom &out"), Key.ZoomOut, lambda: zoom.setValue(zoom.value() - zoom.pageStep())),
        )
        themes = {"system": tr("System theme"), "light": tr("Light"), "dark": tr("Dark")}
        self._one_of(view, themes, window.memory.get("theme", "system"), window.use_theme)
        self._one_of(view, {"mm": tr("Millimetres"), "in": tr("Inches")}, window.memory.units, window.use_units)
        self._fill(about, ("about", tr("&About Rondelle"), "", window.show_about))
        self.actions["about"].setMenuRole(QAction.MenuRole.AboutRole)
        self.actions["quit"].setMenuRole(QAction.MenuRole.QuitRole)

        file.aboutToShow.connect(partial(self._list_recent, recent))
        for signal in (session.changed, session.previewed, symbols.selected):
            signal.connect(self._enable)
        self._enable()

    def _fill(self, menu: QMenu, *rows: tuple[str, str, Any, Callable[[], object]] | QMenu | None) -> list[QAction]:
        for entry in rows:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, QMenu):
                menu.addMenu(entry)
            else:
                key, text, shortcut, act = entry
                action = self.actions[key] = menu.addAction(text)
                action.setShortcuts(shortcut if isinstance(shortcut, Key) else [QKeySequence(shortcut)])
                action.triggered.connect(lambda _=False, act=act: act())
        return menu.actions()

    def _one_of(self, menu: QMenu, names: dict[str, str], current: str, choose: Callable[[str], None]) -> None:
        self._fill(menu, None, *((key, name, "", partial(choose, key)) for key, name in names.items()))
        group = QActionGroup(self)
        for key in names:
            self.actions[key].setCheckable(True)
            self.actions[key].setChecked(key == current)
            group.addAction(self.actions[key])

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._window.memory.recent:
            menu.addAction(builders.literal(path.name), partial(self._window.files.take, [path]))
        menu.setEnabled(not menu.isEmpty())

    def _enable(self) -> None:
        session, chosen = self._window.session, self._window.symbols.chosen()
        for key, verb, steps in (
            ("undo", self.tr("&Undo"), session.undos),
            ("redo", self.tr("&Redo"), session.redos),
        ):
            self.actions[key].setText(f"{verb}: {builders.literal(steps[-1].name)}" if steps else verb)
            self.actions[key].setEnabled(bool(steps))
        for action in self._on_selection:
            action.setEnabled(bool(chosen))
        for action in (*self._exports, self.actions["pdf"]):
            action.setEnabled(self._window.export_bar.export.isEnabled())
        for key in ("save", "save_as", "shuffle"):
            self.actions[key].setEnabled(bool(session.deck.symbols))
        self.actions["join"].setEnabled(len(chosen) > 1)
