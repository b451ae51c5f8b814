"""What a word deck's cards show, the settings for early readers, and the colours of colours' names."""

import itertools
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import rondelle
from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import in_english
from rondelle.deck import build, edits, layout_policy, presets, word_examples
from rondelle.deck.alike import groups
from rondelle.deck.checks.review import check_guesses
from rondelle.deck.checks.words import check_colours
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Intake
from rondelle.deck.settle import settle
from rondelle.deck.words import colour_names, showing, typography
from rondelle.deck.words.showing import Answer
from rondelle.export.drawing import INK
from rondelle.export.pages import cards, free_space
from rondelle.layout import packer
from rondelle.symbols.art import Lettering
from rondelle.symbols.library import vocabulary
from rondelle.symbols.model import PictureForm, word_in
from rondelle.symbols.sources.lists.table import TypedList
from support import commands, needs

pytestmark = needs.qt

SEVEN = "cat dog sun fish bus hat said"
FIRST_WORDS = f"{SEVEN} pig eat sad bed cup fox frog duck tree egg moon ship hen sock"


def gathered(words, illustrate=False, **options):
    text = "\n".join(words.split()) if isinstance(words, str) else "\n".join(words)
    deck, _ = build.gather([TypedList(text)], Intake(illustrate=illustrate), **{"effort": "quick"} | options)
    return deck


def made(words, illustrate=False, **options):
    return build.settle_or_raise(gathered(words, illustrate, **options))


def printed(deck, name):
    """Whether there is a picture, and the text, of each way in which the cards show this symbol."""
    forms = [form for _, symbol, form, _ in deck.appearances if symbol.name == name]
    return {(isinstance(form, PictureForm), getattr(word_in(form.recipe), "text", "")) for form in forms}


def warnings_of(words, tmp_path, *options):
    (tmp_path / "a.txt").write_text("\n".join(words.split()), "utf-8")
    return commands.as_json("make", tmp_path / "a.txt", "--effort", "quick", "-o", tmp_path / "a.pdf", *options)[
        "warnings"
    ]


@pytest.mark.parametrize(
    ("names", "forms"),
    [
        ("none", {(True, ""), (False, "cat")}),
        ("faces", {(True, ""), (False, "cat")}),
        ("caption", {(True, "cat")}),
        ("pictures", {(True, "")}),
        ("words", {(False, "cat")}),
    ],
)
def test_names_decides_what_is_printed_of_a_word_and_its_picture(names, forms, tmp_path):
    deck = made(SEVEN, illustrate=True, names=names)
    assert (printed(deck, "cat"), printed(deck, "said")) == (forms, {(False, "said")})
    rondelle.save(deck, tmp_path / "a.rondelle")
    opened = rondelle.load(tmp_path / "a.rondelle")
    assert printed(opened, "cat") == forms and opened.symbols[0].recipes == deck.symbols[0].recipes


def test_both_words_of_a_pair_become_captions():
    deck = made([f"{word}\t{word.upper()}S" for word in SEVEN.split()], illustrate=True, names="caption")
    assert printed(deck, "cat") == {(True, "cat"), (True, "CATS")}


def test_names_is_never_ignored_in_silence(tmp_path):
    assert "--names changes nothing, since no word has a picture." in warnings_of(SEVEN, tmp_path, "--names", "caption")
    warnings = warnings_of(SEVEN, tmp_path, "--names", "pictures", "--illustrate")
    assert "1 has no picture, and stays a word: said." in warnings


def test_a_word_that_lost_its_picture_is_told_so():
    notes = [in_english(note) for note in gathered("jeans trousers said", illustrate=True).notes]
    assert notes == ["No picture was found for: said.", "“trousers” stays a word, since its picture went to “jeans”."]


def test_look_alikes_follow_what_is_printed():
    def alike(words, names):
        deck = settle(gathered(f"{words} cat sun fish bus hat", illustrate=True, names=names))
        return groups.names_in(deck, groups.find_groups(deck))

    assert alike("jeans trousers", "faces") == [["jeans", "trousers"]] and alike("jeans trousers", "words") == []
    assert alike("football ball", "faces") == [["football", "ball"]] and alike("football ball", "words") == []
    assert alike("fruit pear", "faces") == [["fruit", "pear"]] and alike("fruit pear", "pictures") == []


def test_an_old_deck_with_captions_and_illustrated_words_prints_as_it_did(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("version-2-every-kind.rondelle")) as old:
        members = {name: old.read(name) for name in old.namelist()}
    stored = json.loads(members["deck.json"])
    stored["settings"]["names"] = "caption"
    with zipfile.ZipFile(tmp_path / "a.rondelle", "w") as changed:
        for name, content in (members | {"deck.json": json.dumps(stored)}).items():
            changed.writestr(name, content)
    deck = settle(rondelle.load(tmp_path / "a.rondelle"))
    both = [symbol for symbol in deck.playing if symbol.words and symbol.pictures]
    bare = [symbol for symbol in deck.playing if symbol.is_named and not symbol.words]
    assert both and all(len(symbol.forms) == len(symbol.recipes) for symbol in both)
    assert bare and all(any(form.recipe.caption for form in symbol.forms) for symbol in bare)

    rondelle.save(deck, tmp_path / "b.rondelle")
    deck = rondelle.load(tmp_path / "b.rondelle")
    assert deck.settings.names == "caption" and settle(deck).dealt == deck.dealt

    def forms_with(names, symbols):
        changed = edits.with_settings(deck, names=names)
        return [recipe for symbol in symbols for recipe in typography.wanted_recipes(changed, changed.by_id[symbol.id])]

    uncaptioned = [symbol for symbol in bare if not any(picture.caption for picture in symbol.pictures)]
    assert uncaptioned and not any(map(word_in, forms_with("none", uncaptioned)))
    assert all(recipe.caption for recipe in forms_with("caption", both))


def test_an_answer_can_be_changed_without_losing_a_choice():
    deck = showing.apply_answer(gathered(SEVEN), Answer("faces"))
    assert (deck.settings.faces, deck.settings.font) == ("piles", "Lexend")
    deck = deck.with_symbols([deck.symbols[0].without_pictures(["🐈"])])
    recipes = [symbol.recipes for symbol in deck.symbols]
    for shown in ("words", "pictures", "words", "caption"):
        deck = showing.apply_answer(deck, Answer(shown))
        assert showing.present_answer(deck) == Answer(shown) and deck.settings.faces == "mixed"
    assert [symbol.recipes for symbol in deck.symbols] == recipes and not deck.symbols[0].pictures


@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_the_examples_share_one_symbol_however_few_the_words(count):
    first, second = word_examples.example_cards(gathered(SEVEN.split()[:count]), "words").cards
    assert len(set(first) & set(second)) == 1


@pytest.mark.parametrize(("count", "order"), [(3, None), (13, None), (31, None), (60, 5)])
def test_the_readers_settings_demand_no_words_and_can_be_taken_back(count, order):
    deck = gathered([f"word {number}" for number in range(count)])
    for_readers = presets.set_for_readers(deck, True)
    assert for_readers.settings.order == order and presets.is_for_readers(presets.use_order(for_readers, 3))
    assert presets.set_for_readers(for_readers, False).settings == deck.settings


def test_the_readers_settings_keep_a_size_that_the_user_chose():
    assert presets.set_for_readers(edits.with_settings(Deck(), diameter=70), True).settings.diameter == 70


def test_lexend_has_no_ligatures():
    def contours(text):
        deck = made([text, "b", "c"], font="Lexend")
        return sum(step[0] == "M" for step in deck.symbols[0].forms[0].main_art.curve())

    assert contours("fish") == contours("hsif")


def phrases_in(deck):
    """The pairs of upright words whose ink is side by side, and less than a type size apart."""
    found = []
    for card in deck.kept:
        boxes = []
        for spot in card.spots:
            x, y, scale, _ = spot.placement
            for art, box in deck.form(spot).parts:
                if isinstance(art, Lettering):
                    left, top = x + scale * box.left, y + scale * box.top
                    boxes.append((left, top, scale * box.width, scale * box.height, art))
        for one, other in itertools.combinations(sorted(boxes, key=lambda box: box[0]), 2):
            shared = min(one[1] + one[3], other[1] + other[3]) - max(one[1], other[1])
            em = (one[3] * one[4].em + other[3] * other[4].em) / 2
            if shared > 0.25 * (one[3] + other[3]) / 2 and other[0] - one[0] - one[2] < 1.4 * em:
                found.append(f"{one[4].text} {other[4].text}")
    return found


@pytest.mark.parametrize("options", [{}, {"illustrate": True, "names": "caption"}], ids=["words", "captions"])
def test_upright_words_never_line_up(options):
    assert phrases_in(made(FIRST_WORDS, rotation=0, **options)) == []


def test_letters_that_claim_the_same_room_do_not_line_up_either():
    assert phrases_in(made("a b c d e f g h k m n r u", rotation=0, font="Lexend")) == []


def test_pictures_are_packed_alike_whatever_words_are_packed_with_them():
    pictures = made(SEVEN.replace("said", "pig"), illustrate=True, names="pictures", rotation=0)
    words = made(SEVEN, rotation=0)
    jobs = [(layout_policy.packer_job(deck, 0), None) for deck in (pictures, words)]
    assert packer.lay_out(jobs, pictures.settings.constraints)[0] == pictures.dealt[0].layout


def colours_of(deck, name):
    found = set()
    for card in deck.kept:
        for spot, group in zip(card.spots, cards.draw_symbols(deck, card)):
            if deck.by_id[spot.symbol].name == name:
                found.add(group.items[-1].colour)
    return found


def test_a_colours_name_is_printed_plain_or_in_its_own_colour():
    deck = made(SEVEN.replace("said", "red"))
    red = [deck.symbols[-1].id]
    assert colours_of(deck, "red") == {INK} and INK not in colours_of(deck, "cat")
    assert colours_of(edits.with_settings(deck, word_colours="green"), "red") == {INK}
    assert colours_of(edits.change_symbols(deck, red, colour="#23803a"), "red") == {INK}
    assert colours_of(edits.change_symbols(deck, red, colour="#ee1111"), "red") == {"#ee1111"}
    assert colours_of(made("red green blue cat dog sun bus"), "cat") == {INK}


def test_an_old_deck_keeps_its_colours_until_the_user_mends_them():
    deck = rondelle.load(Path(__file__).with_name("version-2-every-kind.rondelle"))
    name = next(symbol.name for symbol in deck.playing if symbol.label == "red / rouge")
    (problem,) = check_colours(deck)
    assert INK not in colours_of(deck, name) and colours_of(problem.remedies[0].edit(deck), name) == {INK}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_colours_are_known_in_every_language(language):
    words = vocabulary.of(language)
    for key in "🔴🟠🟡🟢🔵🟣🟤⚫⚪🩷🩶":
        assert any(map(colour_names.shades_named, words.sure.get(key, []) + words.near.get(key, []))), key


def test_a_colour_is_known_inflected_and_in_a_phrase():
    named = "Hellblau|das Rot|grüne|verte|blanches|a red bus|красная|синий|あかい|绿色|빨간색|الأحمر|abu-abu"
    assert [text for text in named.split("|") if not colour_names.shades_named(text)] == []
    assert not any(
        map(colour_names.shades_named, ["bed", "redo", "rotate", "белка", "сердце", "赤ちゃん", "more", "sun"])
    )


def test_rarer_colours_and_dark_shades_are_known():
    names = "indigo scarlet magenta cyan crimson teal bianche nere gialle grigie azzurri azuis"
    assert all(map(colour_names.shades_named, names.split()))
    assert colour_names.would_mislead("red", "#003000") and not colour_names.would_mislead("green", "#003000")
    assert not colour_names.would_mislead("red", INK)


@pytest.mark.parametrize("options", [{"illustrate": True}, {"preset": "reader"}])
def test_one_colour_keeps_all_words_plain_beside_its_picture_or_for_readers(options):
    deck = made(SEVEN.replace("said", "blue"), **options)
    (problem,) = check_colours(deck)
    assert colours_of(deck, "bus") == {INK} and "one of them names a colour: blue." in in_english(problem.message)
    old = deck.with_symbols(replace(symbol, keeps_its_colours=True) for symbol in deck.symbols)
    assert colours_of(old, "bus") != {INK}


def test_the_phrase_with_a_colour_is_named_and_not_its_partner():
    (problem,) = check_colours(made(["pig\ta pink animal", *SEVEN.split()[:6]]))
    assert in_english(problem.message).endswith("not coloured: a pink animal.")


def test_a_guess_that_is_not_printed_is_no_problem():
    deck = made(SEVEN, illustrate=True)
    cat = deck.symbols[0]
    deck = edits.change_symbols(deck, [cat.id], guessed_keys=frozenset({cat.pictures[0].key}))
    assert list(check_guesses(deck)) and not list(check_guesses(settle(edits.with_settings(deck, names="words"))))


def test_a_definition_casts_no_doubt_on_a_picture():
    rows = ["cow\tit gives us milk", "sheep\tit gives us wool", "duck\tit says quack"]
    deck = gathered(rows, illustrate=True, language="en")
    assert [(len(symbol.pictures), symbol.is_guessed) for symbol in deck.symbols] == [(1, False)] * 3


@pytest.mark.parametrize("source", ["set:alphabet", "set:times-tables:7"])
def test_letters_and_sums_are_not_illustrated(source):
    deck, _ = build.gather([source], Intake(illustrate=True))
    notes = " ".join(map(in_english, deck.notes))
    assert not any(symbol.pictures for symbol in deck.symbols)
    assert "not for sums or letters" in notes and "No picture was found" not in notes


def test_a_cards_number_stands_well_clear_of_its_sums():
    deck, _ = build.gather(["set:times-tables:7"], Intake(), effort="quick", extras="answers")
    deck = build.settle_or_raise(deck)
    for card in deck.kept:
        room = cards.find_room_for_number(deck, card)
        around = room.centre + (room.radius + 2) * np.exp(1j * np.linspace(0, 2 * np.pi, 90))
        assert not free_space.is_on_a_symbol(deck, card, around).any()
        assert deck.settings.card.depth(np.array([room.centre]))[0] >= deck.settings.margin + room.radius - 0.01
