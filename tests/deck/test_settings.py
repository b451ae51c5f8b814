from dataclasses import replace

import pytest

from rondelle import RondelleError
from rondelle.deck.settings import kinds
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settings.options import SETTINGS, Settings
from rondelle.deck.settle import settle
from rondelle.export.pages import cards
from support import needs


def test_options_are_read_as_people_write_them():
    settings = Settings().changed(
        diameter="3,5in", gap="0.2cm", paper="LETTER", shape="Hexagon", back_offset="1,5;-2", only="3, 5-7"
    )
    assert (settings.diameter, settings.gap, settings.paper.width, settings.shape) == (88.9, 2, 215.9, "hexagon")
    assert (settings.back_offset, settings.only) == ((1.5, -2), (3, 5, 6, 7))
    loosely = Settings().changed(copies="2", seed=3.0, share_cuts="yes", background="FA0", extras=["Key"], only=4)
    assert loosely == replace(
        Settings(), copies=2, seed=3, share_cuts=True, background="#ffaa00", extras=("key",), only=(4,)
    )


@pytest.mark.parametrize(
    ("name", "value", "requirement"),
    [
        ("gap", -1, "a length from 0 to 50 mm"),
        ("diameter", "nan", "a length from 20 to 600 mm"),
        ("size_ratio", 0.5, "a number from 1 to 6"),
        ("order", 33, "a whole number from 1 to 32"),
        ("per_card", 1, "a whole number from 2 to 33"),
        ("title", "x" * 81, "text of at most 80 letters"),
        ("spot_name", " ", "text of 1 to 30 letters"),
        ("background", "blurple", "a colour such as"),
        ("background", "hsv(0,900%,100%)", "a colour such as"),
        ("word_colours", "hsl(0,900%,50%)", "a colour such as .*mixed, matching"),
        ("extras", "cake", "some of: key, rules"),
        ("only", "7-3", "card numbers"),
        ("back_scale", "100", "two numbers from 90 to 110"),
    ],
)
def test_a_bad_value_is_told_what_it_must_be(name, value, requirement):
    with pytest.raises(RondelleError, match=f"^--{name.replace('_', '-')} cannot be “.*”. It must be {requirement}"):
        Settings().changed(**{name: value})


@pytest.mark.parametrize("name", SETTINGS)
def test_any_value_is_taken_or_refused_by_name(name):
    refusals = []
    for value in (None, True, -1, 10**400, float("inf"), "", "\0", "\ud800", b"x", [], [None], [[1]], {}, object()):
        try:
            parsed = getattr(Settings().changed(**{name: value}), name)
        except RondelleError as error:
            refusals.append(error.message.option)
        else:
            assert SETTINGS[name].parse(SETTINGS[name].stored(parsed)) == parsed
    assert name in refusals


def another_value(declared, usual):
    match declared.kind:
        case kinds.OneOf(labels) | kinds.ColourOr(labels):
            return next(value for value in labels if value != usual)
        case kinds.SeveralOf(labels):
            return list(labels)
        case kinds.WholeNumber() | kinds.Quantity():
            return 3 if usual is None else usual - 20 if usual > 100 else usual + 1
        case kinds.AcrossAndDown():
            return [each + 1 for each in usual]
        case kinds.ProfileFile():
            return needs.PRESS_PROFILE or pytest.skip("needs a CMYK profile")
    by_kind = {kinds.Switch: not usual, kinds.ColourName: "navy", kinds.CardNumbers: "1", kinds.PaperName: "a3"}
    return (by_kind | {kinds.LanguageCode: "de", kinds.Colours: "navy"}).get(type(declared.kind), "other")


@needs.qt
@pytest.mark.parametrize("name", [name for name in SETTINGS if SETTINGS[name].stale in (Stale.DRAWING, Stale.PAGES)])
def test_a_setting_makes_stale_no_more_than_it_declares(small, name):
    """The preview's cache and the packer both go by the declaration."""
    value = another_value(SETTINGS[name], getattr(small.settings, name))
    changed = settle(replace(small, settings=small.settings.changed(**{name: value})))
    assert changed.settings != small.settings and changed.dealt == small.dealt
    if SETTINGS[name].stale is Stale.PAGES:
        assert changed.settings.constraints == small.settings.constraints
        drawn = [(cards.draw_blank(deck), cards.draw_symbols(deck, deck.kept[0], 1)) for deck in (small, changed)]
        assert drawn[0] == drawn[1]


def test_every_setting_that_the_packer_reads_is_declared_so():
    for name, declared in SETTINGS.items():
        changed = Settings().changed(**{name: another_value(declared, getattr(Settings(), name))})
        assert (changed.constraints != Settings().constraints) == (
            declared.stale in (Stale.ROOM, Stale.SIZES, Stale.SEARCH)
        ), name
