import string
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

import rondelle
from rondelle.base.messages import in_english
from rondelle.deck import build, edits, photos
from rondelle.deck.filler import top_up
from rondelle.deck.filler.risks import Risk, Risks
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import deal, settle
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.pictures.decode import svg_render
from rondelle.symbols.sources.lists.table import TypedList
from support import commands, needs, nouns, pictures
from support.measuring import texts_on


def keys_of(deck, origin):
    return [symbol.pictures[0].key for symbol in deck.symbols if symbol.origin == origin]


def added(deck, *sources):
    return settle(photos.add_in_style(deck, importer.read(sources).symbols))


def test_filler_steps_back_for_what_is_picked(shapes):
    deck = rondelle.make_deck(shapes, fill=True, order=4, effort="quick")
    filler = keys_of(deck, "filler")
    deck = added(deck, sets.entry("🎅", None), sets.entry(filler[0], None))
    assert keys_of(deck, "picked") == ["🎅", filler[0]] and keys_of(deck, "filler") == filler[1:-1]
    assert len(deck.playing) == len(deck.symbols) == 21


@needs.qt
def test_filler_steps_back_for_a_word_that_names_it(shapes):
    deck = rondelle.make_deck(shapes, theme="christmas", order=4, effort="quick")
    assert "🎅" not in keys_of(added(deck, TypedList("le père Noël")), "filler")


def test_a_pick_outranks_a_whole_set(starter):
    assert "Father Christmas" in {symbol.name for symbol in added(starter, sets.entry("🎅", None)).playing}


def test_a_theme_tops_up_with_its_own_first_and_then_with_others(shapes):
    filler = keys_of(rondelle.make_deck(shapes, theme="Christmas", order=7, cards=2, effort="quick"), "filler")
    christmas = [entry.key for entry in sets.named("christmas")]
    assert len(filler) == 44 and filler[:2] == ["🎅", "🎄"] and sum(key in christmas for key in filler) >= 28


def test_with_no_theme_it_picks_a_mix_of_kinds_and_colours(shapes):
    deck = rondelle.make_deck(shapes, fill=True, order=5, cards=2, effort="quick")
    filler = [symbol for symbol in deck.symbols if symbol.origin == "filler"]
    kinds = [sum(s.name in {entry.name for entry in sets.named(kind)} for s in filler) for kind in sets.EVERYDAY]
    assert min(kinds) >= 1 and max(kinds) <= 6
    assert max(Counter(map(deal.hue_of, filler)).values()) <= 0.4 * len(filler)
    assert len({symbol.name[0] for symbol in filler}) > 8


@pytest.mark.parametrize("name", sets.OCCASIONS)
def test_an_occasions_set_is_a_full_deck_with_nothing_to_warn_of(name):
    deck = rondelle.make_deck(f"set:{name}", effort="quick")
    assert (len(deck.cards), deck.warnings) == (31, ()) and all(symbol.forms[0].is_vector for symbol in deck.symbols)


def test_every_symbol_of_a_set_is_one_piece():
    loose = []
    for entry in {entry for group in sets.pictured().values() for entry in group}:
        parts, _ = ndimage.label(
            np.asarray(svg_render.render(entry.path.read_bytes(), 300))[..., 3] > 127, np.ones((3, 3))
        )
        *others, _ = areas = np.sort(np.bincount(parts.ravel())[1:])
        loose += [entry.name] * bool(max(others, default=0) > 0.02 * areas.sum())
    assert loose == []


def test_among_photos_library_art_is_smaller_and_seldom_the_largest(tmp_path):
    for n in range(14):
        pictures.photo(n).save(tmp_path / f"{n}.jpg")
    deck = rondelle.make_deck(tmp_path, theme="christmas", order=5, cutout="circle", effort="quick")
    areas, largest = {"own": [], "filler": []}, []
    for card in deck.kept:
        sized = sorted(
            (spot.placement.scale**2 * deck.form(spot).silhouette.area, deck.by_id[spot.symbol].origin)
            for spot in card.spots
        )
        assert sum(origin == "own" for _, origin in sized) >= 1
        largest.append(sized[-1][1])
        for area, origin in sized:
            areas[origin].append(area)
    assert np.mean(areas["filler"]) < 0.6 * np.mean(areas["own"])
    assert len(areas["filler"]) > len(areas["own"]) and largest.count("filler") < len(largest) / 4


def test_a_lone_card_on_the_last_sheet_is_mentioned_and_spares_fill_that_sheet(tmp_path):
    arguments = ("make", "set:farm", "--effort", "quick", "-o", tmp_path / "a.pdf")
    assert "alone on the last sheet. Make it 30 cards (--cards 30)" in commands.run(*arguments).stderr
    assert commands.run(*arguments, "--cards", 25).stderr == ""  # a count that the user chose is not questioned
    assert commands.run(*arguments, "--spares").stderr == ""
    assert ["How to play" in text for text in texts_on((tmp_path / "a.pdf").read_bytes())] == [False] * 5 + [True]


def risks_beside(words, language=None):
    deck = nouns.deck_of(words, language)
    risks = Risks(deck, deck.symbols)
    return lambda keys: [risks.of(sets.entry(key, language)) for key in keys]


@pytest.mark.parametrize(
    ("word", "language", "key"),
    [
        ("P", None, "🐷"),
        ("Pp", None, "🐷"),
        ("/sh/", None, "🐑"),
        ("E e", "fr", "🐘"),
        ("Sch", "de", "🐷"),
        ("ね", None, "🐈"),
        ("ㄱ", "ko", "🐈"),
        ("3", None, "🚦"),
        ("1 + 1", None, "🍒"),
        ("five", None, "🎲"),
    ],
)
def test_a_picture_is_no_filler_beside_its_first_letter_or_its_number(word, language, key):
    assert risks_beside([word], language)([key, "🌈"]) == [Risk.CLUE, Risk.NONE]


def test_other_names_and_confusable_pictures_count_too(starter):
    assert risks_beside(["B", "6 x 7", "4:30"])("🐰🐷⏰") == [Risk.OTHER_NAME, Risk.NONE, Risk.NAMED]
    assert Risks(starter, starter.symbols).of(sets.entry("🍅", None)) is Risk.NAMED


def test_beside_letters_top_up_takes_what_is_harmless_and_else_warns():
    deck = top_up.fill(edits.with_settings(nouns.deck_of("SATPBC"), order=3))
    assert not any(symbol.name[0] in "satpbc" for symbol in deck.symbols[6:]) and len(deck.notes) == 1
    deck = top_up.fill(nouns.deck_of(string.ascii_uppercase))
    assert len(deck.symbols) == 31 and "may match these with one of your letters" in in_english(deck.notes[-1])


def test_all_filler_steps_back_for_a_letter_that_it_starts_with():
    deck = top_up.fill(edits.with_settings(nouns.deck_of(["liberty"]), order=4), theme="farm")
    assert sum(symbol.name.startswith("c") for symbol in deck.symbols) > 1
    deck = top_up.add_before_filler(deck, nouns.deck_of("C").symbols)
    assert len(deck.symbols) == 21 and not any(symbol.name.startswith("c") for symbol in deck.symbols)


def test_among_photos_there_are_no_pets_until_a_theme_has_nothing_else(tmp_path):
    pictures.photo(0).save(tmp_path / "IMG_0001.jpg")
    deck, _ = build.gather([tmp_path], Intake(cutout="circle"), order=3)
    risks = Risks(deck, deck.symbols)
    assert {risks.of(sets.entry(key, None)) for key in "🐕🐈🧸🤡"} == {Risk.IN_PHOTOS}
    assert "🐕" not in keys_of(top_up.fill(deck, theme="animals"), "filler")
    assert "🐕" in keys_of(top_up.fill(edits.with_settings(deck, order=7), theme="farm"), "filler")


def test_pets_make_way_for_the_first_photo_but_not_for_later_ones(tmp_path):
    for number in range(2):
        pictures.photo(number).save(tmp_path / f"{number}.jpg")
    words = edits.with_settings(nouns.deck_of(["liberty"]), order=4)
    with_pets = top_up.fill(words, theme="animals")
    assert {"🐕", "🐈"} <= set(keys_of(with_pets, "filler"))
    with_photo = added(with_pets, tmp_path / "0.jpg")
    assert "have made way: dog" in in_english(with_photo.notes[-1])
    assert len(with_photo.symbols) == 21 and not {"🐕", "🐈"} & set(keys_of(with_photo, "filler"))

    asked_for = top_up.fill(edits.with_settings(added(words, tmp_path / "0.jpg"), order=7), theme="farm")
    assert "🐕" in keys_of(added(asked_for, tmp_path / "1.jpg"), "filler")
