import pytest

from rondelle.deck import build, edits
from rondelle.deck.alike import groups, library
from rondelle.deck.alike.likeness import Reason
from rondelle.deck.filler import top_up
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import deal
from rondelle.symbols.library import sets


def gathered(*sources):
    """The deck is not packed, which is slow and which no finder needs."""
    deck, _ = build.gather(sources, Intake())
    return deck


def picked(keys):
    return gathered(*(sets.entry(key, None) for key in keys))


def names_in(deck, found):
    return [[deck.by_id[id].name for id in each.ids] for each in found]


@pytest.mark.parametrize("name", sets.every())
def test_no_set_has_a_false_alarm(name):
    deck = gathered(f"set:{name}")
    assert len(deck.included) == len(sets.named(name))
    assert names_in(deck, groups.find_groups(deck)) == [] and not groups.has_failed(deck)


def test_confusable_pictures_that_were_picked_are_asked_about():
    deck = picked("🌙🌳🍌🌲🌴🐈🐕")
    by_look, by_name = found = groups.find_groups(deck)
    assert names_in(deck, found) == [["moon", "banana"], ["tree", "fir tree", "palm tree"]]
    assert by_look.reason is by_name.reason is Reason.LOOK
    assert "look alike" in by_look.message.template and "by one name" in by_name.message.template


def test_printed_names_settle_what_to_call_a_picture_but_not_how_it_looks():
    deck = edits.with_settings(picked("🌙🌳🍌🌲"), names="caption")
    assert names_in(deck, library.find(deck, deck.symbols)) == [["moon", "banana"]]


def test_confusable_pictures_that_are_one_symbol_are_no_question():
    deck = picked("🌙🍌")
    deck = edits.join_symbols(deck, list(deck.by_id))
    assert list(library.find(deck, deck.symbols)) == []


def test_pictures_that_only_colour_tells_apart_are_asked_about_in_grey():
    deck = deal.deal(picked("🐬🦈🍎"))
    assert list(library.find(deck, deck.symbols)) == []
    (likeness,) = library.find(edits.with_settings(deck, ink="grey"), deck.symbols)
    assert names_in(deck, [likeness]) == [["dolphin", "shark"]] and likeness.reason is Reason.WITHOUT_COLOUR


def test_topping_up_adds_nothing_confusable_in_the_decks_ink():
    deck = edits.with_settings(picked("🐙🦞"), ink="grey")
    keys = {symbol.pictures[0].key for symbol in top_up.add_filler(deck, 22, theme="sea").symbols}
    assert len(keys) == 24 and "🦈" in keys and keys.isdisjoint("🦀🪼🐬")
