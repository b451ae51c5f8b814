"""A seeded random walk through the window."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import rondelle
from rondelle.deck import layout_policy
from rondelle.designs import verify
from rondelle.gui.symbols.list_dialog import ListDialog
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, NumberField
from rondelle.symbols.library import sets
from rondelle.symbols.sources.lists.table import TypedList
from support import driver, ordinary, pictures

# The ids of menu entries. One that is listed more often is chosen more often.
MENU = [
    *["undo", "undo", "undo", "redo", "shuffle"],
    *["include", "favourite", "remove", "join", "weight_1.5", "weight_1", "outline_hexagon", "outline_auto"],
    *["tab_0", "tab_1", "tab_1", "tab_2", "tab_3", "zoom_in", "zoom_out", "in", "mm"],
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
        self.moves = [self.menu] * 5 + [self.setting] * 3 + [self.select, self.press, self.drag] * 2
        self.moves += [self.add, self.add_file, self.edit_symbol, self.mark_picture, self.save_and_reopen]
        self.files = _files(folder)

    def step(self):
        """Make one move, and dismiss any refusal. An unexpected error fails the test."""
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
        fields = {key: field for key, field in self.window.settings.fields.items() if key not in ("effort", "font")}
        field = self.rng.choice(
            [*fields.values(), *self.window.settings.fields["extras"].ticks.values(), self.window.settings.design.cards]
        )
        if isinstance(field, NumberField):
            QTest.keyClick(field, self.rng.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(field, CheckBox):
            field.click()
        elif isinstance(field, ChoiceField):
            self.pick(field)

    def pick(self, choice):
        choice.setCurrentIndex(self.rng.choice([n for n in range(choice.count()) if "…" not in choice.itemText(n)]))
        choice.activated.emit(choice.currentIndex())

    def somewhere(self, widget):
        return QPoint(self.rng.randrange(max(widget.width(), 1)), self.rng.randrange(max(widget.height(), 1)))

    def select(self):
        window = self.window
        area = self.rng.choice([window.symbols.tiles.viewport(), window.cards.tiles.viewport(), window.play.table])
        keys = self.rng.choice([driver.PLAIN, Qt.KeyboardModifier.ControlModifier])
        QTest.mouseClick(area, driver.LEFT, keys, self.somewhere(area))

    def press(self):
        window, presets = self.window, self.window.settings.design.presets
        buttons = [window.cards.drop, window.cards.shuffle, window.card.pin, window.card.next, window.card.shuffle]
        self.rng.choice(
            [*buttons, presets[None, None], presets[None, None], presets[3, None], window.status.cancel]
        ).click()

    def drag(self):
        canvas = self.window.card.canvas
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
        self.window.symbols.edit()
        while isinstance(editor := driver.dialog(), QMessageBox):
            editor.accept()
        return editor

    def mark_picture(self):
        pictured = [symbol for symbol in self.window.session.deck.symbols if symbol.pictures]
        if choices := [symbol for symbol in pictured if symbol.is_photo] * 5 + pictured:
            self.window.symbols.tiles.select_ids([self.rng.choice(choices).id])
        if not (choices and self.window.symbols.chosen()):
            return
        editor = self.editor()
        driver.settle(self.window)
        outline = editor.outline
        for _ in range(self.rng.randrange(3)):
            self.rng.choice([*outline.tools.values(), *outline.modes.values(), outline.reset]).click()
            driver.drag(editor.canvas, *(self.somewhere(editor.canvas) for _ in range(3)))
        driver.pause(self.rng.choice([1, 80]))
        driver.settle(self.window)
        self.rng.choice([editor.ok, editor.ok, editor.cancel]).click()
        editor.done(0)

    def edit_symbol(self):
        if self.window.symbols.chosen():
            editor = self.editor()
            editor.words.caption.click()
            editor.outline.turn.setValue(self.rng.randrange(-9, 9))
            editor.step(self.rng.choice([-1, 1, 99]))
            editor.done(self.rng.randrange(2))

    def save_and_reopen(self):
        window, path = self.window, self.folder / "walk.rondelle"
        if (deck := driver.settle(window)).symbols:
            window.dialogs.save_target = lambda *_: path
            window.document.save(ask_for_name=True)
            driver.settle(window)
            assert rondelle.load(path) == deck
            if self.rng.random() < 0.2:
                window.files.take([path])
                assert driver.settle(window) == deck
