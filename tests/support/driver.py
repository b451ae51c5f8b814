"""Drive the real window as a user does."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QWidget,
)

from rondelle.gui.cards.size_picker import SizeChoice

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
ENTER = object()  # the answer that takes whatever a dialog suggests


def pause(milliseconds):
    """Run the event loop for a while. Unlike QTest.qWait, this lets other Python threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_for(condition, seconds=120):
    """Run the event loop until the condition holds, and fail if it never does."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        pause(5)


def settle(window):
    """Wait until the window has no work left, and return its deck."""
    pause(1)
    wait_for(lambda: window.session.is_current and not window.session.tasks.running)
    return window.session.deck


def finish_painting(window):
    """Wait until every image that the window shows has been drawn."""
    settle(window)
    for _ in range(2):
        window.grab()
        wait_for(lambda: window.renders.is_idle)


def click(widget, position=None, keys=PLAIN):
    """Click a widget, which must be visible and enabled, at a position or in its middle."""
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, keys, position or widget.rect().center())


def tick(box):
    """Click the square of a check box."""
    click(box, QPoint(8, box.height() // 2))


def click_tile(tiles, row, keys=PLAIN):
    """Scroll to a tile, and click it."""
    tiles.scrollTo(tiles.items.index(row, 0))
    click(tiles.viewport(), tiles.visualRect(tiles.items.index(row, 0)).center(), keys)


def pick(choice, words):
    """Open a drop-down list, and click the first entry that has these words."""
    click(choice)
    view = choice.view()
    index = view.model().index(choice.findText(words, Qt.MatchFlag.MatchContains), 0)
    assert index.isValid(), words
    view.scrollTo(index)
    QTest.mouseMove(view.viewport(), view.visualRect(index).center())
    QTest.mouseMove(view.viewport(), view.visualRect(index).center() + QPoint(12, 0))
    click(view.viewport(), view.visualRect(index).center())


def choose(window, *path):
    """Click through the menus, by the ids of their entries."""
    holder = window.menuBar()
    for action in (window.menus.actions[name] for name in path):
        assert action.isEnabled()
        click(holder, holder.actionGeometry(action).center())
        if holder := action.menu():
            wait_for(holder.isVisible)


def choose_from(button, words):
    """Click a button that has a menu, and then the entry with these words."""
    menu = button.menu()
    action = next(action for action in menu.actions() if words in action.text())
    QTimer.singleShot(20, lambda: click(menu, menu.actionGeometry(action).center()))
    click(button)
    wait_for(lambda: not menu.isVisible())


def cut_off(view):
    """Return the texts that are wider than their buttons, labels or lists, or than what those lie in."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # as happens before anything is painted
    found = []
    for widget in view.findChildren(QWidget):
        if isinstance(widget, SizeChoice):  # it wraps its text
            continue
        if isinstance(widget, QComboBox):
            text, needed = widget.currentText(), widget.fontMetrics().horizontalAdvance(widget.currentText()) + 24
        elif isinstance(widget, QTabBar):
            text, needed = widget.accessibleName(), widget.sizeHint().width()
        elif isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and not widget.wordWrap()):
            text, needed = widget.text(), widget.sizeHint().width()
        else:
            continue
        shown = widget.visibleRegion().boundingRect().width() or widget.width()
        if text and widget.isVisible() and needed > shown + 1:
            found.append(text)
    return found


def drag(widget, *points):
    """Press at the first point, move through the others, and release at the last."""
    QTest.mousePress(widget, LEFT, PLAIN, points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
        pause(20)
    QTest.mouseRelease(widget, LEFT, PLAIN, points[-1])


def on_card(mapping, point):
    """Return the pixel at which a view shows a point of a card."""
    return mapping.map(QPointF(point.real, point.imag)).toPoint()


def drop(window, *paths, at=None):
    """Drop files on the window, at this point of it or at its edge."""
    at = at or QPoint(9, 99)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    try:
        entering = QDragEnterEvent(QPointF(at), actions, data, LEFT, PLAIN)
    except TypeError:  # an earlier PySide6 takes only what the latest deprecates
        entering = QDragEnterEvent(at, actions, data, LEFT, PLAIN)
    QApplication.sendEvent(window, entering)
    QApplication.sendEvent(window, QDropEvent(QPointF(at), actions, data, LEFT, PLAIN))


def dialog():
    """Wait for a modal dialog, and return it."""
    wait_for(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def skip_word_question(window):
    """Wait for a deck's first words, and cancel the question of what its cards should show."""
    wait_for(lambda: window.session.deck.symbols)
    settle(window)
    if box := QApplication.activeModalWidget():
        box.reject()


@contextmanager
def answering(*answers):
    """Answer the dialogs that open: with a path, a message box's button, or ENTER. Yield what the boxes said."""
    waiting, said = list(answers), []

    def answer():
        box = QApplication.activeModalWidget()
        if not waiting or not isinstance(box, QMessageBox | QFileDialog) or box.property("answered"):
            return
        box.setProperty("answered", True)
        given = waiting.pop(0)
        if isinstance(box, QMessageBox):
            said.append(box.text())
            click(box.defaultButton() if given is ENTER else box.button(given))
            return
        if given is not ENTER:
            box.findChild(QLineEdit, "fileNameEdit").setText(str(given))
        QTimer.singleShot(0, box, box.accept)  # it may ask about replacing a file, and this timer must answer

    with _every(10, answer):
        yield said
        wait_for(lambda: not waiting, 30)


@contextmanager
def refusing_questions():
    """Cancel any dialog that opens, and fail if one did."""
    opened = []

    def refuse():
        if box := QApplication.activeModalWidget():
            opened.append(box.text() if isinstance(box, QMessageBox) else box.windowTitle())
            box.reject()

    with _every(10, refuse):
        yield
    assert not opened


@contextmanager
def cancelling_dialogs():
    """Cancel each dialog that opens, except for message boxes that only say something."""

    def cancel():
        box = QApplication.activeModalWidget()
        if box and not (isinstance(box, QMessageBox) and box.icon() != QMessageBox.Icon.Question):
            box.done(0)

    with _every(10, cancel):
        yield
    cancel()


@contextmanager
def _every(milliseconds, action):
    timer = QTimer(interval=milliseconds)
    timer.timeout.connect(action)
    timer.start()
    try:
        yield
    finally:
        timer.stop()


def act(window, id):
    """Use a menu entry, which must be enabled."""
    action = window.menus.actions[id]
    assert action.isEnabled()
    action.trigger()


def setting(window, name):
    """Go to a setting's control, and return it."""
    window.settings.reveal(name)
    pause(1)
    return window.settings.control_of(name)


def click_step(window, index):
    """Click the tab of a step."""
    click(window.bar.tabs, window.bar.tabs.tabRect(index).center())


def listed_problems(window):
    """Open the list of problems if it is closed, and return its entries."""
    if not window.problems.isVisible():
        click(window.bar.problems)
    pause(1)
    return window.problems.to_check.entries


def accept_all(window):
    """Accept what there is to check, such as that two of the small deck's shapes look alike."""
    for problem in window.tracker.to_check:
        window.tracker.accept(problem)
    settle(window)


def press_in(entry, words):
    """Click the button of a problem that has these words."""
    click(next(button for button in entry.buttons if words in button.accessibleName()))


def tab_stops(view):
    """Return the controls in a view at which the Tab key stops."""
    stops = []
    for widget in view.findChildren(QWidget):
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_tab and widget.isVisible() and widget.isEnabled() and widget.window() is view.window():
            stops.append(widget)
    return stops
