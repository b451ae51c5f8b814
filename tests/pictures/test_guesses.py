"""What a deck's other pictures say about one of them is a guess, and is stored apart from the user's choice."""

import functools
from dataclasses import replace

import pytest

import rondelle
from rondelle.base.blobs import Blob
from rondelle.deck import build, edits
from rondelle.deck.additions import reclassify
from rondelle.symbols import prepare
from rondelle.symbols.model import Guess, Original, Picture, Symbol, Word
from rondelle.symbols.treatment import Treatment
from support import pictures
from support.sketch import CLEAR, Sketch

AMONG_FLAGS = Guess("whole picture", "among flags", is_sure=False)
ON_ANOTHER_COLOUR = Guess("whole picture", "same art on another colour", is_sure=False)


def flag(left="red", right="navy", size=(180, 120)):
    return Sketch(left, size).keep("rectangle", (size[0] // 2, 0, *size), right)


def fruit(background="white", size=(180, 120)):
    return Sketch(background, size).fruit()


PICTURES = {
    "flag": (flag, Treatment()),
    "flag, by choice": (flag, Treatment("none")),
    "square": (lambda: flag(size=(120, 120)), Treatment()),
    "oval": (lambda: Sketch(CLEAR, (180, 120)).keep("ellipse", (0, 0, 179, 119), "red"), Treatment()),
    "brick": (lambda: Sketch(size=(200, 200)).keep("rectangle", (10, 40, 189, 159), "red"), Treatment()),
    "cross": (lambda: Sketch(size=(180, 120)).keep("line", (0, 60, 180, 60), "navy", 30), Treatment()),
    "wide tile": (lambda: Sketch(size=(180, 120)).keep("rounded_rectangle", (0, 0, 179, 119), 9, "gold"), Treatment()),
    "emblem": (fruit, Treatment()),
    "emblem, by choice": (fruit, Treatment("background")),
    "on paper": (lambda: fruit().photographed(), Treatment()),
    "on white": (lambda: fruit(size=(140, 140)), Treatment()),
    "on green": (lambda: fruit("#90f0b0", (140, 140)), Treatment()),
    "on yellow": (lambda: fruit("#f0f090", (140, 140)), Treatment()),
    "other on yellow": (lambda: Sketch("#f0f090", (140, 140)).keep("circle", (70, 70), 50, "blue"), Treatment()),
}
THREE_FLAGS = ["flag"] * 3
# Each case has the deck's pictures, and the guess that each should get, by its place.
CASES = {
    "an emblem among flags": ([*THREE_FLAGS, "emblem"], {3: AMONG_FLAGS}),
    "a flag that is whole already": ([*THREE_FLAGS, "cross"], {}),
    "a cut-out tile is no third flag": (["flag", "flag", "wide tile"], {}),
    "too few flags": (["flag", "flag", "emblem"], {}),
    "too many emblems": ([*THREE_FLAGS, "emblem", "emblem"], {}),
    "not of a flag's shape": ([*THREE_FLAGS, "on white"], {}),
    "the user has chosen": ([*THREE_FLAGS, "emblem, by choice"], {}),
    "a drawing is no flag": ([*THREE_FLAGS, "on paper"], {}),
    "whole by choice": (["flag, by choice"] * 3 + ["emblem"], {}),
    "among squares": (["square"] * 3 + ["emblem"], {}),
    "among ovals": (["oval"] * 3 + ["emblem"], {}),
    "among cut-out bricks": (["brick"] * 3 + ["emblem"], {}),
    "the same art on two colours": (["on green", "on yellow"], {0: ON_ANOTHER_COLOUR, 1: ON_ANOTHER_COLOUR}),
    "a true copy": (["on green", "on green"], {}),
    "a copy on white": (["on green", "on white"], {}),
    "other art": (["on green", "other on yellow"], {}),
}


@pytest.fixture(scope="module")
def symbols_of():
    @functools.cache
    def form_of(name):
        draw, treatment = PICTURES[name]
        content = pictures.encoded(draw().image, "PNG")
        return prepare.picture_form(Picture(Original(Blob(content), "PNG"), treatment))

    def symbols_of(names):
        return [Symbol(name, (form_of(name).recipe,), (form_of(name),), id=n) for n, name in enumerate(names)]

    return symbols_of


@pytest.mark.parametrize("name", CASES)
def test_better_guesses(name, symbols_of):
    names, guesses = CASES[name]
    assert reclassify.better_guesses(symbols_of(names), first_new_id=0) == guesses


def test_flags_that_come_later_leave_an_emblem_alone(symbols_of):
    assert reclassify.better_guesses(symbols_of(["emblem", *THREE_FLAGS]), first_new_id=1) == {}


def test_a_drawing_that_the_user_has_lassoed_is_left_alone(symbols_of):
    *flags, emblem = symbols_of([*THREE_FLAGS, "emblem"])
    picture = replace(emblem.recipes[0], treatment=Treatment(lassos=(((0, 0), (1, 0), (1, 1)),)))
    lassoed = replace(emblem, forms=(replace(emblem.forms[0], recipe=picture),))
    assert reclassify.better_guesses([*flags, lassoed], first_new_id=0) == {}


def test_a_guess_goes_to_a_symbols_pictures(symbols_of):
    picture = symbols_of(["emblem"])[0].recipes[0]
    symbols = [Symbol("fruit", (picture, Word("fruit")), id=n) for n in range(2)]
    guessed, other = reclassify.with_guesses(symbols, {0: AMONG_FLAGS})
    assert (guessed.pictures[0].guess, guessed.words) == (AMONG_FLAGS, [Word("fruit")])
    assert other == symbols[1]


@pytest.fixture(scope="module")
def among_flags(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flags")
    for left, right in (("red", "navy"), ("green", "gold"), ("black", "orange")):
        flag(left, right).image.save(folder / f"{left}.png")
    fruit().image.save(folder / "emblem.png")
    return rondelle.make_deck(folder, effort="quick")


def emblem_in(deck):
    return next(symbol for symbol in deck.symbols if symbol.name == "emblem")


def state_of(deck):
    """Return the emblem's chosen outline and stored guess, and then the outline that it got and the guess behind it."""
    emblem = emblem_in(deck)
    return emblem.recipes[0].treatment.cutout, emblem.recipes[0].guess, emblem.forms[0].cutout, emblem.forms[0].guess


def choose(deck, cutout):
    return build.finish(edits.treat(deck, [emblem_in(deck).id], cutout=cutout))


def save_and_load(deck, folder):
    rondelle.save(deck, folder / "flags.rondelle")
    return rondelle.load(folder / "flags.rondelle")


def test_a_flag_among_flags_is_whole_though_the_user_has_chosen_nothing(among_flags, tmp_path):
    assert state_of(among_flags) == ("auto", AMONG_FLAGS, "none", AMONG_FLAGS)
    assert state_of(save_and_load(among_flags, tmp_path)) == state_of(among_flags)


def test_a_choice_overrules_the_guess_until_it_is_taken_back(among_flags, tmp_path):
    chosen = save_and_load(choose(among_flags, "background"), tmp_path)
    assert state_of(chosen) == ("background", AMONG_FLAGS, "background", None)
    assert state_of(choose(chosen, "auto")) == state_of(among_flags)
