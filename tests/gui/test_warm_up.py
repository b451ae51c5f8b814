"""What the window does while the user reads the start page."""

import os

from rondelle.gui import warm_up
from support import driver


def test_the_starter_set_is_cached_and_the_start_page_stays(window, empty_cache):
    warm_up.start(window.session)
    assert not driver.settle(window).symbols and window.start.isVisible()
    assert len(os.listdir(os.environ["RONDELLE_CACHE"])) == 57


def test_it_gives_way_to_the_user(window, shapes):
    warm_up.start(window.session)
    caching = window.session.tasks.running[-1]
    window.session.add([shapes])
    assert caching.cancelled

    running = len(window.session.tasks.running)
    warm_up.start(window.session)
    assert len(window.session.tasks.running) == running + 1  # only the late imports
    assert len(driver.settle(window).symbols) == 13
