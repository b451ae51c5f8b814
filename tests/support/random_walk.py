"""A seeded random walk through the window."""

import random
from unittest import mock

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMessageBox

import rondelle
from rondelle.deck import layout_policy, photos
from rondelle.deck.settings.options import SETTINGS
from rondelle.designs import verify
from rondelle.gui.problems.entry import ProblemEntry
from rondelle.gui.symbols.list_dialog import ListDialog
from rondelle.gui.widgets.choices import Segments
from rondelle.gui.widgets.fields import NumberField
from rondelle.symbols.library import sets
from rondelle.symbols.sources.lists.table import TypedList
from support import driver, ordinary, pictures

# The ids of menu entries. One that is listed more often is chosen more often.
MENU = [
    *["undo", "undo", "undo", "redo", "shuffle"],
    *["include", "favourite", "remove", "join", "weight_1.5", "weight_1", "outline_hexagon", "outline_auto"],
    *["tab_0", "tab_0", "tab_1", "tab_2", "tab_3", "problems", "all_cards", "one_card", "play", "its_cards"],
    *["zoom_in", "zoom_out", "in", "mm"],
]
MOST_SYMBOLS = 24


def _files(folder):
    """Write photos, clip art and lists for the walk to add, and return their paths."""
    folder = folder / "brought"
    folder.mkdir()
    for name in ("astronaut", "chelsea"):
        pictures.real(name).save(folder / f"{name}.jpg")
    pictures.group().save(folder / "IMG_0001.jpg")
    ordinary.photographed().save(folder / "drawing.jpg")
    ordinary.on("white").save(folder / "clip.pdf")
    (folder / "anki.txt").write_text('#separator:tab\n#html:true\n<b>chat</b>\t<img src="chelsea.jpg">\n')
    (folder / "words.csv").write_text("Word,Pinyin,Colour\ncat,māo,red\n{1/2},,\n", "utf-8")
    return sorted(folder.iterdir())


class Walk:
    """Makes random moves in a window. Each method after `check` is a move, or a part of one."""

    def __init__(self, window, folder, seed):
        self.window = window
        self.folder = folder
        self.rng = random.Random(seed)
        self.moves = (
            [self.menu] * 6 + [self.setting] * 2 + [self.operate] * 4 + [self.select, self.press, self.drag] * 2
        )
        self.moves += [
            self.add,
            self.add_file,
            self.rename,
            self.press_tile,
            self.edit_symbol,
            self.mark_picture,
            self.dress_up,
            self.save_and_reopen,
        ]
        self.files = _files(folder)

    def step(self):
        """Make one move, and dismiss any refusal. An unexpected error fails the test."""
        with mock.patch.object(QDesktopServices, "openUrl"):
            self.rng.choice(self.moves)()
        if self.rng.random() < 0.5:  # as often as not, the next move comes before the last has settled
            self.check()
        driver.pause(self.rng.choice([1, 1, 30]))
        while isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            assert "unexpected" not in box.text(), box.detailedText()
            box.accept()

    def check(self):
        """Wait for the deck, and assert that it is a valid game with every card packed."""
        deck = driver.settle(self.window)
        assert deck.obstacle or not deck.symbols or deck.cards
        assert not list(verify.faults(deck.cards, deck.settings.game))
        assert deck.obstacle or all(layout_policy.is_packed(deck, n) for n in range(len(deck.dealt)))

    def menu(self):
        self.window.menus.actions[self.rng.choice(MENU)].trigger()

    def setting(self):
        name = self.rng.choice([name for name in SETTINGS if name not in ("effort", "font", "enhance")])
        self.use(driver.setting(self.window, name))

    def operate(self):
        """Use any control that the current step, or the list of problems, shows."""
        window = self.window
        slow = [window.settings.control_of(name) for name in ("effort", "font")]
        controls = [*driver.tab_stops(window.workspace.step), *driver.tab_stops(window.problems)]
        for entry in window.findChildren(ProblemEntry):
            controls += [button for button in entry.buttons if button.isVisible()] * 2
        for box in window.symbols.questions.boxes:
            controls += [box.same, box.different] * 2
        if controls := [control for control in controls if control not in slow]:
            self.use(self.rng.choice(controls))

    def use(self, control):
        if isinstance(control.parent(), Segments):
            control = control.parent()
        if isinstance(control, NumberField):
            QTest.keyClick(control, self.rng.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(control, QComboBox):
            self.pick(control)
        elif isinstance(control, Segments):
            self.use_button(self.rng.choice([button for button in control.buttons.values() if not button.isHidden()]))
        elif isinstance(control, QAbstractButton):
            self.use_button(control)
        else:
            QTest.keyClick(control, self.rng.choice([Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_A]))

    def use_button(self, button):
        """Press a button, and cancel any dialog that it opens. Those that leave the window are passed over."""
        window = self.window
        has_menu = getattr(button, "menu", lambda: None)()
        if has_menu or button.accessibleName() == "Other answers" or button is window.cards.play.full_screen:
            return
        with driver.cancelling_dialogs():
            button.click()
            driver.pause(1)
            if window.back.photo.popup.isVisible():
                self.choose_photo()

    def choose_photo(self):
        picker = self.window.back.photo
        if self.rng.random() < 0.7:
            picker.grid.setCurrentRow(self.rng.randrange(picker.grid.count()))
            QTest.keyClick(picker.grid, Qt.Key.Key_Return)
        else:
            self.rng.choice([picker.no_photo, picker.another]).click()

    def dress_up(self):
        """Choose a look or a photo, and then drag whatever the back shows."""
        step = self.window.back
        self.window.menus.actions["tab_2"].trigger()
        self.use(self.rng.choice([step.looks, step.photo.button, step.view.picture.kind]))
        driver.settle(self.window)
        driver.drag(step.view.canvas, *(self.somewhere(step.view.canvas) for _ in range(2)))

    def rename(self):
        if self.window.symbols.commands.chosen():
            self.window.menus.actions["rename"].trigger()
            QTest.keyClicks(
                self.window.symbols.commands.name_field, self.rng.choice(["Mum\r", "six\t", "<b>\t\t", "x"])
            )

    def press_tile(self):
        """Press the button of a tile, and answer any question about who makes room."""
        tiles = self.window.symbols.tiles
        for _ in range(2):
            if tiles.rows:
                row = self.rng.choice([len(tiles.rows) - 1, self.rng.randrange(len(tiles.rows))])
                QTest.mouseClick(tiles.viewport(), driver.LEFT, pos=tiles.button_rect(row).center().toPoint())

    def pick(self, choice):
        plain = [n for n in range(choice.count()) if "…" not in choice.itemText(n)]
        if choice is self.window.cards.size_picker.sizes:
            plain = [0, 0, 0, 2, 3, 4]  # mostly best fit, and otherwise a deck that is quick to pack
        choice.setCurrentIndex(self.rng.choice(plain))
        choice.activated.emit(choice.currentIndex())

    def somewhere(self, widget):
        return QPoint(self.rng.randrange(max(widget.width(), 1)), self.rng.randrange(max(widget.height(), 1)))

    def select(self):
        window = self.window
        area = self.rng.choice(
            [window.symbols.tiles.viewport(), window.cards.overview.tiles.viewport(), window.cards.play.table]
        )
        keys = self.rng.choice([driver.PLAIN, Qt.KeyboardModifier.ControlModifier])
        QTest.mouseClick(area, driver.LEFT, keys, self.somewhere(area))

    def press(self):
        overview, editor = self.window.cards.overview, self.window.cards.editor
        buttons = [overview.drop, overview.shuffle, editor.pin, editor.next, editor.shuffle, self.window.status.cancel]
        self.rng.choice(buttons).click()

    def drag(self):
        canvas = self.window.cards.editor.canvas
        driver.drag(canvas, *(self.somewhere(canvas) for _ in range(3)))

    def add(self):
        if len(self.window.session.deck.symbols) < MOST_SYMBOLS:
            words = TypedList(f"{self.rng.randrange(99)}\tmot {self.rng.randrange(99)}\nsix")
            self.window.files.take([self.rng.choice([words, *self.rng.sample(sets.named("everything"), 3)])])

    def add_file(self):
        if len(self.window.session.deck.symbols) < MOST_SYMBOLS:
            self.window.files.take([self.rng.choice(self.files)])
            driver.settle(self.window)
            while dialog := QApplication.activeModalWidget():
                if isinstance(dialog, ListDialog):
                    self.pick(self.rng.choice(dialog.roles))
                    dialog.add.click()
                dialog.done(0)

    def editor(self):
        self.window.symbols.commands.edit()
        while isinstance(editor := driver.dialog(), QMessageBox):
            editor.accept()
        return editor

    def mark_picture(self):
        pictured = [symbol for symbol in self.window.session.deck.symbols if symbol.pictures]
        if choices := [symbol for symbol in pictured if symbol.is_photo] * 5 + pictured:
            self.window.symbols.tiles.select_ids([self.rng.choice(choices).id])
        if not (choices and self.window.symbols.commands.chosen()):
            return
        editor = self.editor()
        driver.settle(self.window)
        page = editor.page
        for _ in range(self.rng.randrange(3)):
            buttons = [*page.toolbar.tools.buttons.values(), *page.outline.modes.buttons.values(), page.toolbar.reset]
            if shown := [button for button in buttons if button.isVisible()]:
                self.rng.choice(shown).click()
            driver.drag(page.canvas, *(self.somewhere(page.canvas) for _ in range(3)))
        driver.pause(self.rng.choice([1, 80]))
        driver.settle(self.window)
        if self.rng.random() < 0.7:
            editor.ok.click()
        editor.done(0)

    def edit_symbol(self):
        if self.window.symbols.commands.chosen():
            editor = self.editor()
            editor.page.words.caption.click()
            editor.page.outline.turn.setValue(self.rng.randrange(-9, 9))
            editor.step(self.rng.choice([-1, 1, 99]))
            editor.done(self.rng.randrange(2))

    def save_and_reopen(self):
        window, path = self.window, self.folder / "walk.rondelle"
        window.settings.commit_typing()  # as saving would
        if (deck := driver.settle(window)).symbols:
            window.dialogs.save_target = lambda *_: path
            window.document.save(ask_for_name=True)
            driver.settle(window)
            assert rondelle.load(path) == deck
            # A photo that still waits, as it does while a card is open, would be cut out on opening.
            if self.rng.random() < 0.2 and not photos.waiting(deck.symbols):
                window.files.take([path])
                assert driver.settle(window) == deck
