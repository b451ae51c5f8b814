import re
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base.errors import Cancelled
from rondelle.base.messages import in_english
from rondelle.deck import build, edits, layout_policy
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import preflight
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import settle
from rondelle.symbols import importer
from support import needs, pictures
from support.editing import half_turned
from support.pictures import searched


def changed(before, after):
    return {n for n, (a, b) in enumerate(zip(before.dealt, after.dealt)) if a.spots != b.spots}


def carrying(deck, id):
    return {n for n, card in enumerate(deck.dealt) if any(spot.symbol == id for spot in card.spots)}


def test_replacing_one_picture_repacks_only_its_cards(starter):
    (new,) = importer.read(searched("sloth")[:1]).symbols
    assert changed(starter, settle(edits.replace_symbol(starter, 5, new))) == carrying(starter, 5)
    swapped = settle(edits.change_symbols(new_symbols.add_symbols(starter, [new]), [5], included=False))
    assert changed(starter, swapped) == carrying(starter, 5) == carrying(swapped, 58)


def test_an_unchanged_deck_is_not_packed_again(shapes, empty_cache):
    def made(**options):
        stages = set()
        deck, _ = build.gather([shapes], Intake(), effort="quick", **options)
        return settle(deck, lambda stage, *_: stages.add(stage)).dealt, "packing" in stages

    first, was_packed = made()
    assert was_packed and [card.spots for card in made()[0]] == [card.spots for card in first]
    assert not made(paper="letter")[1]
    assert all(made(**change)[1] for change in ({"gap": 2.1}, {"seed": 9}, {"rotation": 90}, {"size_ratio": 2}))


@pytest.mark.parametrize("seed", [3, 4])
def test_no_card_of_the_starter_deck_is_thin(seed):
    deck = rondelle.make_deck(seed=seed)
    filled = [
        sum(spot.placement.scale**2 * deck.form(spot).silhouette.area for spot in card.spots) for card in deck.dealt
    ]
    assert min(filled) > 0.86 * np.mean(filled)


def test_trimming_and_printing_options_move_nothing(starter):
    trimmed = settle(edits.with_settings(starter, cards=55, paper="letter", back="dots", background="ivory"))
    assert len(trimmed.cards) == 55 and not changed(starter, trimmed)
    assert trimmed.kept == rondelle.make_deck(cards=55).kept


def test_favourites_get_the_most_uses(starter):
    deck = settle(
        edits.change_symbols(edits.with_settings(starter, cards=30, effort="quick"), range(1, 9), favourite=True)
    )
    uses = Counter(spot.symbol for card in deck.kept for spot in card.spots)
    assert min(uses[id] for id in range(1, 9)) >= max(uses[id] for id in range(9, 58))


def test_no_card_is_mostly_one_colour(tmp_path):
    random, colours = np.random.default_rng(0), ["red", "lime", "blue", "yellow"]
    for n in range(31):
        pictures.shape("blob", random, colours[n // 8]).save(tmp_path / f"{colours[n // 8]} {n}.png")
    deck = rondelle.make_deck(tmp_path, effort="quick")
    assert max(max(Counter(name.split()[0] for name in card).values()) for card in deck.cards) <= 3


def test_size_position_and_turn_give_no_hint(starter):
    spots = [spot for card in starter.kept for spot in card.spots]
    both = spots + [spot for card in rondelle.make_deck(seed=1, effort="quick").kept for spot in card.spots]
    for directions in (
        np.radians([s.placement.angle for s in both]),
        np.angle([s.placement.centre for s in both if s.rank == 7]),
    ):
        assert abs(np.exp(1j * directions).mean()) < 2.5 / len(directions) ** 0.5
    for symbol in starter.symbols:
        assert sorted(spot.rank for spot in spots if spot.symbol == symbol.id) == list(range(8))


def test_an_arranged_card_and_its_pin_survive_other_changes(small):
    turned = half_turned(small.dealt[0])
    deck = edits.set_pinned(edits.arrange(small, 0, turned), 0, 1, True)
    elsewhere = next(symbol.id for symbol in deck.symbols if 0 not in carrying(deck, symbol.id))
    deck = settle(edits.with_settings(edits.change_symbols(deck, [elsewhere], weight=1.5), effort="normal"))
    assert tuple(spot.placement for spot in deck.dealt[0].spots) == turned

    blocked = settle(edits.with_settings(deck, margin=45))
    assert "no room" in in_english(blocked.obstacle) and not blocked.cards
    assert settle(edits.with_settings(blocked, margin=3)).dealt[0] == deck.dealt[0]

    larger = settle(edits.with_settings(deck, diameter=170))
    assert all(abs(s.placement.centre - 2 * p.centre) < 12 for s, p in zip(larger.dealt[0].spots, turned))
    shuffled = settle(edits.shuffle_cards(deck, [0]))
    assert changed(deck, shuffled) == {0}
    assert shuffled.dealt[0].spots[1].placement[:3] == pytest.approx(turned[1][:3], abs=0.01)


def test_a_pin_goes_with_its_symbol(shapes):
    deck = edits.set_pinned(rondelle.make_deck(shapes, order=2, effort="quick"), 0, 1, True)
    assert settle(edits.remove_symbols(deck, [deck.dealt[0].spots[0].symbol])).dealt[0].pins == {1}
    assert settle(edits.remove_symbols(deck, [deck.dealt[0].spots[1].symbol])).dealt[0].by_hand is None


@needs.qt
def test_an_arranged_card_gets_its_words_back_with_the_others(small):
    deck = settle(edits.with_settings(small, names="faces"))
    deck = edits.arrange(deck, 0, half_turned(deck.dealt[0]))
    without = settle(edits.with_settings(deck, names="none"))
    assert settle(edits.with_settings(without, names="faces")).dealt[0] == deck.dealt[0]


def test_a_margin_wider_than_a_hexagon_is_an_obstacle(small):
    assert "no room" in in_english(settle(edits.with_settings(small, shape="hexagon", margin=45)).obstacle)


def test_the_user_chooses_which_cards_to_drop(small):
    deck = settle(edits.set_dropped(small, [2, 7], True))
    assert deck.cards == tuple(card for n, card in enumerate(small.cards) if n not in (2, 7))
    with pytest.raises(RondelleError, match="at least 2"):
        edits.set_dropped(small, range(12), True)


def test_cards_arrive_progressively_and_packing_can_be_cancelled(starter, empty_cache):
    deck, ready = edits.with_settings(starter, gap=1, effort="quick"), []

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        settle(deck, cancel)
    settle(deck, on_cards=lambda partly: ready.append(sum(layout_policy.is_packed(partly, n) for n in range(57))))
    assert ready == sorted(set(ready)) and len(ready) > 4 and ready[-1] == 57


def test_filling_keeps_all_the_users_own_and_avoids_their_like(tmp_path):
    pictures.write_shapes(tmp_path, 38)
    shutil.copy(searched("apple")[0].path, tmp_path / "IMG_1.svg")
    pictures.photo(1).save(tmp_path / "our cats.jpg")
    deck = rondelle.make_deck(tmp_path, fill=True, order=7, effort="quick")
    used = {name for card in deck.cards for name in card}
    assert len(deck.cards) == 57 and used >= {path.stem for path in tmp_path.iterdir()}
    assert not used & {"apple", "cat"}


def test_a_deck_trimmed_far_keeps_the_users_own_before_the_librarys(shapes):
    deck = rondelle.make_deck(shapes, fill=True, order=7, cards=4, effort="quick")
    assert sum(symbol.origin == "own" for symbol in deck.playing) == 13


def test_filler_plays_after_the_users_own_and_what_they_picked(shapes):
    deck = rondelle.make_deck(shapes, fill=True, order=4, effort="quick")
    assert Counter(symbol.origin for symbol in deck.playing) == {"own": 13, "filler": 8}
    deck = settle(new_symbols.add_symbols(deck, importer.read(searched("sloth")[:1]).symbols))
    assert Counter(symbol.origin for symbol in deck.playing) == {"own": 13, "picked": 1, "filler": 7}


def test_warnings_before_printing(tmp_path):
    pictures.write_shapes(tmp_path, 3)
    random = np.random.default_rng(0)
    pictures.shape("star", random, "#fdfdfd").save(tmp_path / "ghostly.png")
    pictures.shape("blob", random, "teal").resize((40, 40)).save(tmp_path / "tiny.png")
    photo = pictures.photo(1)
    photo.save(tmp_path / "burst 1.jpg")
    photo.paste(photo.crop((300, 200, 420, 320)).rotate(90), (330, 230))
    photo.save(tmp_path / "burst 2.jpg")
    pictures.shape("star", random, "navy").save(tmp_path / "zzz.png")
    warnings = "\n".join(rondelle.make_deck(tmp_path, effort="quick").warnings)
    for expected in ("vanish against the card: ghostly.", "look alike", "1 sits out: zzz."):
        assert expected in warnings
    assert re.search("under 150 dpi[^.]* tiny", warnings)
    assert "vanish" not in "".join(rondelle.make_deck(tmp_path, effort="quick", background="#808080").warnings)
    assert "Try a larger card" in "".join(rondelle.make_deck(tmp_path, effort="quick", diameter=22).warnings)


def test_a_deck_that_breaks_the_rule_is_not_exported(small, tmp_path):
    broken = small.with_cards({1: replace(small.dealt[1], spots=small.dealt[0].spots)})
    with pytest.raises(RondelleError, match="Cards 1 and 2 share 4 symbols"):
        preflight.require_printable(broken)
    with pytest.raises(RondelleError):
        rondelle.export_pdf(broken, tmp_path / "deck.pdf")
    assert not list(tmp_path.iterdir())
