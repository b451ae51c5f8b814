"""One form of a symbol can be removed, replaced or split off, and a symbol that sits out can be swapped in."""

import random
from dataclasses import replace

import pytest

import rondelle
from rondelle import RondelleError
from rondelle.deck import edits, layout_policy
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.filler import top_up
from rondelle.deck.model import ORIGINS, Deck
from rondelle.deck.settle import deal, settle
from rondelle.deck.substitutes import bring_in, swap_in
from rondelle.deck.symbol_forms import form_for, form_names, printed_indices, remove_form, replace_form, split_off_form
from rondelle.symbols.model import Symbol, Word
from support import needs


@pytest.fixture(scope="module")
def seven_of_thirteen(small):
    return settle(edits.with_settings(small, order=2))


def identities(deck):
    return {symbol.recipes: symbol.identity for symbol in deck.symbols}


def playing(deck):
    return {symbol.id for symbol in deck.playing}


def with_words(deck, *words):
    """Symbol 1 is named after the first of these, and keeps its picture."""
    recipes = (*map(Word, words), *deck.by_id[1].recipes)
    return edits.change_symbols(deck, [1], name=words[0], recipes=recipes)


@pytest.mark.parametrize("index", [0, 1])
def test_splitting_undoes_joining_even_after_saving(seven_of_thirteen, tmp_path, index):
    deck = edits.change_symbols(seven_of_thirteen, [1], name="IMG_0001", is_named=False)
    deck = edits.change_symbols(deck, [3], origin="picked")
    joined = edits.join_symbols(deck, [1, 2, 3])
    assert form_names(joined.by_id[1]) == [symbol.name for symbol in deck.symbols[:3]]
    assert repr(joined.by_id[1].recipes[1]) == repr(deck.by_id[2].recipes[0])  # which keys the cache

    rondelle.save(joined, tmp_path / "a.rondelle")
    split = split_off_form(rondelle.load(tmp_path / "a.rondelle"), 1, index)
    assert split.symbols[1].identity == deck.symbols[index].identity
    split = split_off_form(split, 1, index)
    assert identities(split) == identities(deck)
    assert all(symbol.forms == (form_for(symbol, 0),) for symbol in split.symbols)


def test_a_name_that_the_user_gave_stays_with_the_symbol(small):
    joined = edits.rename(edits.join_symbols(small, [1, 2]), 1, "Grandma")
    assert [symbol.name for symbol in split_off_form(joined, 1, 0).symbols[:2]] == ["Grandma", small.by_id[1].name]


def test_a_symbol_gives_up_the_name_of_a_word_that_goes(small):
    deck = with_words(small, "dog", "chien")
    assert form_names(deck.by_id[1]) == ["dog", "chien", "dog"]
    assert remove_form(deck, 1, 0).by_id[1].name == "chien"
    assert remove_form(deck, 1, 1).by_id[1].name == "dog"
    assert replace_form(deck, 1, 0, Symbol("Hund", (Word("Hund"),))).by_id[1].label == "Hund / chien"
    assert [symbol.name for symbol in split_off_form(deck, 1, 0).symbols[:2]] == ["chien", "dog"]
    assert [symbol.name for symbol in split_off_form(with_words(small, "dog"), 1, 0).symbols[:2]] == ["dog (2)", "dog"]
    with pytest.raises(RondelleError, match="Remove the whole symbol"):
        remove_form(small, 1, 0)


def test_removing_a_named_photo_leaves_no_cameras_name(small):
    joined = edits.join_symbols(edits.change_symbols(small, [2], name="IMG_0002", is_named=False), [1, 2])
    left = remove_form(joined, 1, 0).by_id[1]
    assert (left.name, left.is_named, left.forms) == (small.by_id[1].name, True, small.by_id[2].forms)


def test_the_chosen_form_is_replaced_and_drawn_at_once(small):
    joined = edits.change_symbols(edits.join_symbols(small, [1, 2]), [1], origin="filler")
    symbol = replace_form(joined, 1, 1, small.by_id[5]).by_id[1]
    assert [form_for(symbol, index) for index in (0, 1)] == [small.by_id[id].forms[0] for id in (1, 5)]
    assert form_names(symbol) == [small.by_id[id].name for id in (1, 5)]
    assert (symbol.file, symbol.origin) == (small.by_id[1].file, "own")


@needs.qt
def test_a_recipe_finds_its_form_under_a_caption_in_another_font_and_after_an_edit(seven_of_thirteen):
    deck = edits.join_symbols(with_words(seven_of_thirteen, "dog"), [2, 3])
    assert form_for(deck.by_id[1], 0) is None
    deck = settle(edits.with_settings(deck, names="caption", font="Lexend"))
    for shown in (deck, edits.treat(deck, [1, 2], turn=10.0)):
        with_word, joined = shown.symbols[:2]
        assert (form_for(with_word, 0), form_for(with_word, 1)) == (None, *with_word.forms)  # its word is the caption
        assert (form_for(joined, 0), form_for(joined, 1)) == joined.forms
    assert form_for(edits.rename(deck, 1, "cat").by_id[1], 0) is None


@pytest.mark.parametrize("seed", range(25))
def test_a_swap_changes_nothing_else_and_lasts(small, seed):
    rng = random.Random(seed)
    symbols = []
    for id in range(1, rng.choice([10, 13, 16, 21]) + 1):
        traits = {"origin": rng.choice(ORIGINS), "favourite": rng.random() < seed / 25, "included": id != 4}
        symbols.append(replace(small.symbols[id % 13], id=id, name=str(id), **traits))
    deck = deal.deal(edits.with_settings(Deck(tuple(symbols)), cards=rng.choice([None, 2, 3])))

    for _ in range(6):
        incoming = rng.choice(sorted(deck.by_id.keys() - playing(deck)))
        outgoing = rng.choice([None, *sorted(playing(deck))])
        swapped = swap_in(deck, incoming, outgoing)
        (gone,) = playing(deck) - playing(swapped)
        assert playing(swapped) - playing(deck) == {incoming} and outgoing in (None, gone)
        expected = [tuple(str(incoming) if name == str(gone) else name for name in card) for card in deck.cards]
        assert deal.is_dealt(swapped) and list(swapped.cards) == expected
        for later in (swapped, edits.with_settings(swapped, seed=seed + 1)):
            dealt_again = playing(deal.deal(later))
            assert incoming in dealt_again and gone not in dealt_again
        deck = swapped


def test_other_cards_keep_their_layouts(seven_of_thirteen, tmp_path):
    deck = edits.set_pinned(seven_of_thirteen, 0, 0, True)
    outgoing = deck.dealt[0].spots[0].symbol
    swapped = swap_in(deck, 13, outgoing)
    untouched = [n for n, card in enumerate(deck.dealt) if all(spot.symbol != outgoing for spot in card.spots)]
    assert [n for n in range(7) if layout_policy.is_packed(swapped, n)] == untouched and not swapped.dealt[0].pins
    rondelle.save(swapped, tmp_path / "a.rondelle")
    loaded = rondelle.load(tmp_path / "a.rondelle")
    assert 13 in playing(loaded) and all(loaded.dealt[n] == deck.dealt[n] for n in untouched)
    assert outgoing in playing(deal.deal(edits.change_symbols(loaded, [outgoing], favourite=True)))


def test_several_that_sit_out_are_brought_in_at_once(seven_of_thirteen):
    assert playing(settle(bring_in(seven_of_thirteen, [12, 13]))) == {1, 2, 3, 4, 5, 12, 13}


def test_the_least_missed_makes_way(seven_of_thirteen, monkeypatch):
    def makes_way(deck, incoming=13):
        return playing(deck) - playing(swap_in(deck, incoming))

    deck = seven_of_thirteen
    assert makes_way(deck) == {7} and makes_way(swap_in(deck, 12)) == {6}
    monkeypatch.setattr(preflight, "problems", lambda deck: [Problem(Kind.BLURRED, None, symbols=(3,))])
    assert makes_way(deck) == {3}
    assert makes_way(edits.change_symbols(deck, [2], origin="filler")) == {2}


def test_filler_that_was_swapped_in_stays_when_symbols_are_added(small):
    deck = edits.change_symbols(edits.remove_symbols(small, [1]), [12, 13], origin="filler")
    deck = new_symbols.add_symbols(edits.change_symbols(deck, [13], priority=1), [Symbol("a", (Word("a"),))])
    deck = top_up.add_before_filler(deck, [Symbol("b", (Word("b"),))])
    assert 13 in deck.by_id and 12 not in deck.by_id


def test_a_word_that_an_older_deck_keeps_apart_from_its_picture_counts_as_printed(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ndog\nsun")
    deck = rondelle.make_deck(tmp_path / "words.txt", illustrate=True, names="caption", effort="quick")
    cat = deck.symbols[0]
    assert printed_indices(deck, cat) == [1]
    assert printed_indices(deck, replace(cat, keeps_words_apart=True)) == [0, 1]
