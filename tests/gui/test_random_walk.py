from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rondelle.symbols.sources.lists.table import TypedList
from support import driver
from support.random_walk import Walk


def test_a_short_random_walk_keeps_the_deck_valid(opened, tmp_path):
    walk = Walk(opened, tmp_path, seed=1)
    for _ in range(120):
        walk.step()
    walk.check()
    assert opened.session.revision > 20


def test_editing_a_word_leaves_no_widget_behind(opened):
    def loose_widgets():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return {widget for widget in QApplication.topLevelWidgets() if not widget.parent()}

    opened.files.take([TypedList("six")])
    opened.symbols.tiles.select_ids([driver.settle(opened).symbols[-1].id])
    before = loose_widgets()
    opened.symbols.commands.edit()
    assert driver.dialog().page.words.name.text() == "six"
    driver.dialog().reject()
    assert loose_widgets() <= before
