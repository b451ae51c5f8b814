"""In the manual, bold type is for the window's own labels. Each must be the label of a real widget or menu entry."""

import re
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar, QTableWidget

import rondelle
from rondelle.base.messages import Message
from rondelle.base.resources import MANUAL
from rondelle.deck.alike.groups import Group
from rondelle.deck.alike.likeness import Reason
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.destinations import Destination
from rondelle.deck.remedy import Remedy
from rondelle.gui.problems.entry import ProblemEntry
from rondelle.gui.symbols.pictures_dialog import OWN_COLUMN, SEARCH_COLUMN
from rondelle.gui.symbols.questions import QuestionBox
from rondelle.gui.translation import tr
from rondelle.gui.window import manual
from rondelle.symbols.sources.lists.table import TypedList
from support import driver, pictures


def plain(label):
    """Return a label without its shortcut mark, and without what a sentence may leave off its end."""
    label = re.sub(r"&(.)", r"\1", " ".join(label.split()))
    return re.sub(r"( \(.*\))?(…|:.*)?$", "", label)


def labels_in(view):
    found = [each.text() for kind in (QAbstractButton, QLabel, QAction) for each in view.findChildren(kind)]
    found += [button.accessibleName() for button in view.findChildren(QAbstractButton)]
    for choice in view.findChildren(QComboBox):
        found += [choice.itemText(index) for index in range(choice.count())]
    for tabs in view.findChildren(QTabBar):
        found += [tabs.tabText(index) for index in range(tabs.count())]
    for table in view.findChildren(QTableWidget):
        found += [table.verticalHeaderItem(0).text()] if table.verticalHeaderItem(0) else []
    return set(map(plain, found))


def labels_of_dialog(window):
    dialog = driver.dialog()
    driver.settle(window)
    found = labels_in(dialog)
    dialog.done(0)
    return found


def labels_of_problems(window):
    """Return the labels of a question about look-alikes, and of an entry of each kind with every remedy's button."""
    sources = [path.read_text("utf-8") for path in Path(rondelle.__file__).parent.glob("deck/**/*.py")]
    texts = re.findall(r'Remedy\(\s*Message\("([^"{]+)"\)', "".join(sources))
    remedies = tuple(Remedy(Message(text), print) for text in texts)
    found = set()
    for index, kind in enumerate(Kind):
        problem = Problem(kind, Message(""), remedies=() if index else remedies)
        found |= labels_in(ProblemEntry(window.session, window.renders, window.tracker, problem, 1))
    ids = tuple(window.session.deck.by_id)[:3]
    group = Group(ids, Reason.NAME, Message(""), Message(""), joinable=ids)
    box = QuestionBox(window.session, window.tracker, group)
    box.more.click()
    box.menu.close()
    return found | labels_in(box)


def all_labels(window, folder):
    """Return the labels of the window, with a photo, words and a problem in its deck, and of its dialogs.

    Those of the symbol editor are also returned apart.
    """
    pictures.photo(1).save(folder / "photo.jpg")
    window.files.take([folder / "photo.jpg", TypedList("猫")])
    driver.wait_for(lambda: len(driver.settle(window).symbols) == 15)
    photo, word = sorted(window.session.deck.symbols[13:], key=lambda symbol: bool(symbol.words))
    window.symbols.tiles.select_ids([photo.id])
    driver.act(window, "favourite")
    window.session.change_settings(Message("Backs"), back="dots", only=[1])
    driver.settle(window)
    driver.listed_problems(window)
    found = labels_in(window) | labels_of_problems(window)
    in_editor = set()
    window.cards.play.advance.click()  # which changes its text
    found |= labels_in(window.cards.play)
    found |= {plain(tr(size.title)) for size in window.cards.size_picker.sizes.sizes}

    for id, entry in ((photo.id, "edit"), (word.id, "edit"), (0, "look_over"), (0, "library"), (0, "words")):
        window.symbols.tiles.select_ids([id])
        driver.act(window, entry)
        labels = labels_of_dialog(window)
        found |= labels
        if id:
            in_editor |= labels
    driver.act(window, "illustrate")
    table = driver.dialog().table
    found |= {plain(table.item(0, place).text()) for place in (SEARCH_COLUMN, OWN_COLUMN)}
    found |= labels_of_dialog(window)
    driver.act(window, "showing")
    found |= labels_of_dialog(window)
    (folder / "list.csv").write_text("Word,Partner\ncat,chat\n")
    window.files.take([folder / "list.csv"])
    found |= labels_of_dialog(window)

    for destination in window.printing.destinations.buttons.values():
        destination.click()
        found |= labels_in(window.printing)
    window.printing.destinations.buttons[Destination.HOME].click()
    with driver.answering(folder / "deck.pdf"):
        driver.act(window, "pdf")
    driver.settle(window)
    found |= labels_in(window.printing)

    window.cards.overview.tiles.select_rows([0])
    window.cards.overview.drop.click()
    driver.settle(window)
    return found | labels_in(window), in_editor


def test_every_bold_label_in_the_manual_is_in_the_window(opened, tmp_path):
    everywhere, in_editor = all_labels(opened, tmp_path)
    missing = []
    for page in manual.PAGES:
        for section in (MANUAL / f"{page}.md").read_text("utf-8").split("\n## "):
            # Elsewhere in the window, a button may happen to have the same text.
            labels = in_editor if "| In the editor |" in section else everywhere
            for bold in re.findall(r"\*\*(.+?)\*\*", section, re.DOTALL):
                missing += [(page, part) for part in " ".join(bold.split()).split(" > ") if plain(part) not in labels]
    assert not missing, "\n".join(map(str, missing))
    assert "Keep" in everywhere - in_editor  # as the button that keeps a card has
