"""Where a deck is going follows from its settings, and switching leaves nothing behind."""

import itertools

import pytest

from rondelle.deck import papers
from rondelle.deck.destinations import (
    Destination,
    DestinationHistory,
    destination_of,
    papers_for,
    with_bleed_for_colour,
)
from rondelle.deck.settings.options import Settings
from rondelle.export.sheets.sheet_grid import sheet_for

HOME, LABELS, CUTTER, SHOP = Destination


class Trip:
    """Edits settings as the window does."""

    def __init__(self, **options):
        self.settings = Settings().changed(**options)
        self.history = DestinationHistory()
        self.revisions = itertools.count()
        self.change()

    def change(self, **changes):
        self.settings = self.settings.changed(**changes)
        self.history.follow(self.settings, next(self.revisions))
        return self.settings

    def go(self, destination):
        return self.change(**self.history.switch_to(destination, self.settings))

    def use(self, paper):
        return self.change(**self.history.changes_for_paper(papers.find(paper), self.settings))


@pytest.mark.parametrize(
    ("options", "destination"),
    [
        ({}, HOME),
        ({"bleed": 2}, HOME),
        ({"cut": "marks"}, HOME),
        ({"cut": "marks", "bleed": 2}, HOME),
        ({"paper": "avery-5294"}, LABELS),
        ({"paper": "cricut-a4", "cut": "spot"}, CUTTER),
        ({"paper": "card"}, SHOP),
        ({"paper": "gamecrafter-circle"}, SHOP),
        ({"bleed": 3, "cut": "marks"}, SHOP),
        ({"cut": "spot"}, SHOP),
    ],
)
def test_saved_settings_tell_the_destination(options, destination):
    assert destination_of(Settings().changed(**options)) is destination


def test_every_paper_is_offered_somewhere_and_is_taken_for_that_destination():
    assert {paper for each in Destination for paper in papers_for(each)} >= set(papers.built_in().values())
    for destination in Destination:
        for paper in papers_for(destination):
            trip = Trip()
            trip.go(destination)
            settings = trip.change(**trip.history.changes_for_paper(paper, trip.settings))
            assert destination_of(settings) is destination and sheet_for(settings).slots, paper.name


@pytest.mark.parametrize("route", list(itertools.permutations([LABELS, CUTTER, SHOP])))
def test_coming_home_brings_back_everything_as_it_was(route):
    trip = Trip(paper="a3", shape="hexagon", diameter=100, margin=1, cut="guide", back="dots", duplex="fold")
    before = trip.settings
    for destination in route:
        assert destination_of(trip.go(destination)) is destination and sheet_for(trip.settings).slots
        if destination is SHOP:
            assert (trip.settings.shape, trip.settings.diameter) == ("hexagon", 100)
            assert trip.use("gamecrafter-circle").margin > 3
    assert trip.go(HOME) == before


@pytest.mark.parametrize("options", [{"paper": "gamecrafter-circle"}, {"paper": "avery-l7670", "cut": "none"}])
def test_a_deck_that_was_opened_elsewhere_comes_home_to_the_defaults(options):
    assert Trip(**options).go(HOME) == Settings()
    trip = Trip(**options)
    trip.use("card")
    assert trip.go(HOME) == Settings()


@pytest.mark.parametrize(
    ("paper", "expected"),
    [("letter", ["avery-5295", "cricut-letter"]), ("a3", ["lp6-85r", "a3"])],
)
def test_the_size_of_the_users_paper_goes_along_where_it_is_offered(paper, expected):
    for destination, name in zip((LABELS, CUTTER), expected):
        trip = Trip(paper=paper)
        trip.go(SHOP)
        assert trip.go(destination).paper.name == name
    assert Trip(paper=paper, cut="marks", bleed=3).go(HOME).paper.name == paper


def test_the_first_paper_has_the_size_of_the_users_country(monkeypatch):
    monkeypatch.setattr(papers, "usual", lambda: papers.find("letter"))
    trip = Trip(paper="card")
    assert [trip.go(each).paper.name for each in (HOME, LABELS, CUTTER)] == ["letter", "avery-5295", "cricut-letter"]
    assert Trip(paper="letter", diameter=60).go(LABELS).paper.name == "avery-5294"


@pytest.mark.parametrize(
    ("options", "colour", "bleed"),
    [
        ({}, "ivory", 2),
        ({"paper": "avery-5294", "cut": "none"}, "ivory", 2),
        ({"background": "ivory", "bleed": 2}, "white", 2),
        ({"bleed": 1}, "ivory", 1),
        ({"background": "ivory"}, "pink", 0),
        ({"cut": "marks"}, "ivory", 2),
        ({"ink": "grey"}, "ivory", 0),
        ({"paper": "card"}, "ivory", 0),
    ],
)
def test_a_first_colour_brings_bleed_unless_the_user_or_a_shop_decides(options, colour, bleed):
    before = Settings().changed(**options)
    assert with_bleed_for_colour(before, before.changed(background=colour)).bleed == bleed


def test_each_destination_has_bleed_for_a_colour_that_was_chosen_elsewhere():
    trip = Trip()
    trip.go(SHOP)
    trip.change(background="ivory")
    assert [trip.go(each).bleed for each in (HOME, LABELS, CUTTER, SHOP)] == [2, 2, 2, 3]


def test_a_cutters_wide_edge_stays_with_the_cutter():
    trip = Trip()
    trip.go(CUTTER)
    trip.change(printer_margin=20)
    assert [trip.go(each).printer_margin for each in (LABELS, HOME, CUTTER)] == [5, 5, 20]


def test_bleed_that_is_set_at_home_stays_at_home():
    trip = Trip(cut="marks")
    trip.change(bleed=3)
    assert trip.history.current is HOME
    assert Trip(cut="marks", bleed=3).history.current is SHOP  # as a saved deck opens


def test_a_shops_sheets_stay_with_the_shop_until_that_is_undone():
    trip = Trip()
    at_home = trip.settings
    trip.go(SHOP)
    assert trip.use("a4").cut == "marks"
    assert trip.change(bleed=0, cut="line") == at_home and trip.history.current is SHOP
    trip.history.follow(at_home, revision=0)
    assert trip.history.current is HOME
