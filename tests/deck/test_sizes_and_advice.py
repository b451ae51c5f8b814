"""Presets, the list of deck sizes, and advice whose every sentence is true."""

import re
from dataclasses import replace

import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base.messages import in_english
from rondelle.deck import advice, build, edits, presets
from rondelle.deck.model import Card, Deck, Spot
from rondelle.deck.settings.options import PRESET, Intake, Settings
from rondelle.designs import plans, trimming
from rondelle.symbols.model import Symbol, Word
from rondelle.symbols.sources.lists.table import TypedList
from support import commands

WORDS = tuple(Symbol(f"word {id}", (Word(f"word {id}"),), id=id) for id in range(200))


def size_and_look(deck):
    settings = deck.settings
    return settings.order, settings.cards, settings.diameter, settings.rotation


def choose(deck, *orders):
    for order in orders:
        deck = next(size for size in presets.deck_sizes(deck) if size.order == order).apply_to(deck)
    return deck


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"preset": "classic"}, (7, 55, 85, 180)),
        ({"preset": "Toddler"}, (3, None, 95, 30)),
        ({"preset": "junior", "diameter": 70, "cards": 20}, (5, 20, 70, 90)),
        ({"preset": "junior", "per_card": 6}, (5, 30, 88, 90)),
        ({"preset": "junior", "per_card": 8}, (7, None, 88, 90)),
        ({"preset": "junior", "cards": 40}, (None, 40, 88, 90)),
        ({"preset": "classic", "order": 3}, (3, None, 85, 180)),
        ({"preset": "classic", "game": "twin"}, (None, None, 85, 180)),
        ({"preset": "junior", "game": "twin", "order": 5}, (5, None, 88, 90)),
        ({"preset": "toddler", "paper": "avery-5295"}, (3, None, Settings().changed(paper="avery-5295").diameter, 30)),
    ],
)
def test_options_beside_a_preset_win(options, expected):
    saved = build.with_options(build.with_options(Deck(), preset="toddler"), game="triple", cards=5)
    for deck in (Deck(), saved):
        assert size_and_look(build.with_options(deck, **options)) == expected


def test_every_preset_is_an_option_of_make_and_of_the_api(small, tmp_path):
    assert list(PRESET.kind.labels) == list(presets.PRESETS)
    rondelle.save(edits.with_settings(small, cards=10), tmp_path / "a.rondelle")
    outputs = ("-o", tmp_path / "b.rondelle", "-o", tmp_path / "b.pdf")
    result = commands.run("make", tmp_path / "a.rondelle", "--preset", "toddler", *outputs)
    assert "alone on the last sheet" not in result.stderr
    toddler = rondelle.load(tmp_path / "b.rondelle")
    assert (len(toddler.cards), toddler.settings.diameter, choose(toddler, 7).settings.diameter) == (13, 95, 85)
    with pytest.raises(RondelleError, match="--preset cannot be “huge”"):
        rondelle.make_deck(preset="huge")


@pytest.mark.parametrize(("count", "order"), [(60, 4), (14, None)])
def test_an_early_reader_gets_few_upright_words_even_from_a_short_list(count, order):
    words = TypedList("\n".join(symbol.name for symbol in WORDS[:count]))
    deck, _ = build.gather([words], Intake(), preset="reader")
    assert (*size_and_look(deck), deck.settings.font) == (order, None, 95, 0, "Lexend")


def test_the_sizes_say_what_they_give_and_what_they_lack():
    deck = Deck(WORDS[:51])
    best, *sizes = presets.deck_sizes(deck)
    assert in_english(best.description) == "31 cards with 6 on each, from 31 symbols (order 5)"
    assert [size.order for size in sizes] == list(range(1, 14))
    titles = [in_english(sizes[index].title) for index in (2, 3, 4, 6, 7, 8)]
    assert titles == ["Toddler 13", "5 symbols a card", "Junior 30", "Classic 55", "Expert 73", "Expert 91"]
    classic = sizes[6]
    assert (classic.per_card, classic.missing, in_english(classic.remark)) == (8, 6, "Add 6 more symbols")
    assert classic.is_chosen_in(classic.apply_to(deck).settings.changed(cards=40))
    assert presets.deck_sizes(Deck())[0].missing == 3

    twin = edits.with_settings(deck, game="twin")
    assert [in_english(size.title) for size in presets.deck_sizes(twin)[:3]] == [
        "Best fit",
        "4 symbols a card",
        "5 symbols a card",
    ]
    assert size_and_look(choose(twin, 5)) == (5, None, 85, 180)


def test_a_size_takes_back_what_another_set_but_not_what_the_user_did():
    deck = Deck(WORDS[:57])
    assert size_and_look(choose(deck, 3, 5)) == (5, 30, 88, 90)
    assert choose(deck, 3, 7, None) == deck
    assert size_and_look(presets.use_order(choose(deck, 3), 7)) == (7, None, 85, 180)
    untrimmed = presets.use_order(deck, 7)
    shown = presets.size_in_use(untrimmed, next(size for size in presets.deck_sizes(deck) if size.order == 7))
    assert in_english(shown.title) == "8 symbols a card" and in_english(shown.description).startswith("57 cards")

    own = edits.with_settings(deck, diameter=95)  # by chance the toddler's own
    assert size_and_look(choose(own, 3, 7)) == (7, 55, 95, 180) and not presets.deck_sizes(own)[3].remark
    back_to_default = edits.with_settings(choose(deck, 3), rotation=180)
    assert size_and_look(choose(back_to_default, 5, 7, 3)) == (3, None, 95, 180)


def dealt(count, **settings):
    """A deck of words with the cards that settling would give it, but with no forms or layouts."""
    deck = edits.with_settings(Deck(WORDS[:count]), **settings)
    settings = deck.settings
    try:
        design = plans.choose(settings.game, count, settings.order, settings.cards).design()
    except RondelleError as error:
        return replace(deck, obstacle=error.message)
    kept = trimming.trim(design, settings.cards or len(design))
    return replace(deck, dealt=tuple(Card(tuple(Spot(point, 0, 0) for point in card)) for card in kept))


def said(deck):
    return [in_english(message) for message in advice.advise(deck)[:3] if message]


def assert_advice_is_true(count, **settings):
    deck = dealt(count, **settings)
    advised = advice.advise(deck)
    headline, detail, *more = said(deck)
    numbers = [int(number) for number in re.findall(r"\d+", f"{headline} {detail}")]
    if deck.kept:
        out = [len(deck.playing), count - len(deck.playing)] if count > len(deck.playing) else []
        assert numbers == [count, len(deck.kept), len(deck.kept[0].spots), *out]
    elif "too few" in headline:
        assert ("for a game" in headline) == (not dealt(count, game=deck.settings.game).kept)
        assert len(dealt(numbers[2], **settings).kept[0].spots) == numbers[1]
    if more:
        missing, cards, per_card = map(int, re.findall(r"\d+", more[0]))
        larger = dealt(count + missing, **settings)
        assert (len(larger.kept), len(larger.kept[0].spots)) == (cards, per_card)
        assert "all would play" not in more[0] or len(larger.playing) == count + missing
        assert not advised.to_fill or advised.to_fill.missing == missing


@pytest.mark.parametrize(
    "settings",
    [{}, {"cards": 55}, {"order": 7, "cards": 2}, {"order": 6}, {"order": 3, "cards": 20}, {"game": "twin"}],
    ids=str,
)
def test_the_advice_is_true_for_any_count(settings):
    for count in range(1, 101):
        assert_advice_is_true(count, **settings)


def test_the_advice_is_plain_and_does_not_nag(small):
    assert said(dealt(51)) == [
        "51 words make 31 cards",
        "Each card shows 6. That takes 31 of them, so 20 sit out.",
        "With 6 more, all would play, on 57 cards of 8.",
    ]
    assert said(dealt(2))[0] == "2 words are too few for a game"
    assert said(small)[0] == "13 pictures make 13 cards"
    for count in (57, 58, 59):
        assert advice.advise(dealt(count))[2:] == (None, None, None)
    assert advice.advise(dealt(70)).to_fill.cards == 73
