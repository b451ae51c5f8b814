import pytest
from PySide6.QtCore import QEvent, QLocale

import rondelle
from rondelle.deck import edits
from rondelle.gui import translation
from rondelle.gui.session import Session
from rondelle.gui.symbols.editor.dialog import SymbolEditor
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.window.main_window import Window
from rondelle.gui.window.preferences import Preferences
from support import driver

QLocale.setDefault(QLocale.c())  # so that lengths are in mm: only Linux heeds LC_ALL


@pytest.fixture
def new_window(qtbot, qapp, tmp_path):
    """Its first deck is packed quickly, unless `effort` is None: how full a card is has tests of its own."""
    windows = []

    def make(effort="quick"):
        windows.append(window := Window(Preferences(tmp_path / "memory")))
        if effort:
            window.session.reset(edits.with_settings(window.session.deck, effort=effort))
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        driver.pause(1)
        return window

    yield make
    translation.use_language("en")
    for window in windows:
        window.shut_down()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(new_window):
    return new_window()


@pytest.fixture
def opened(window, small, tmp_path):
    rondelle.save(small, tmp_path / "small.rondelle")
    driver.drop(window, tmp_path / "small.rondelle")
    driver.wait_for(lambda: window.session.deck.symbols)
    driver.settle(window)
    return window


@pytest.fixture
def session(qapp, deck, monkeypatch):
    """A session on the test module's `deck`, which deals and packs nothing, since the editor needs no cards."""
    monkeypatch.setattr(Session, "_settle", lambda self: None)
    session = Session(qapp)
    session.reset(deck)
    yield session
    session.stop()
    session.deleteLater()


@pytest.fixture
def edit(qapp, session):
    renders = RenderCache(session)

    def open_editor(id, **options):
        editor = SymbolEditor(None, session, renders, list(session.deck.by_id), id, **options)
        editor.open()
        editor.activateWindow()
        return editor

    yield open_editor
    while qapp.activeModalWidget():
        qapp.activeModalWidget().done(0)
    renders.stop()
