"""Frames, borders and light for many photos at once, and the problems that another outline mends."""

import itertools
from dataclasses import replace

import pytest

import rondelle
from rondelle.base import colours
from rondelle.base.geometry import Box
from rondelle.base.messages import in_full
from rondelle.deck import borders, differences, edits, photos
from rondelle.deck.alike import photo_descriptions
from rondelle.deck.checks import acceptance, faces, legibility, preflight, remedies
from rondelle.deck.checks.problems import Kind
from rondelle.deck.model import Deck
from rondelle.deck.settle import forms, settle
from rondelle.symbols.treatment import Crop, Stroke
from support import pictures
from support.analysed_photos import deck_of, photo_symbol, treatments
from support.drawn_photos import Face
from support.measuring import pdf_of

ERASED = (Stroke(0.05, ((0.5, 0.2),), made_on="subject"),)
PAIR = (Face(150, 150, 40), Face(250, 150, 40))


@pytest.fixture(scope="module")
def album():
    """An automatic sticker, one that was mended, a frame that an older file has, and a doubtful cut-out."""
    return deck_of(
        photo_symbol(1),
        photo_symbol(2, cutout="subject", strokes=ERASED),
        photo_symbol(3, cutout="hexagon", crop=Crop(0.4, 0.5, 0.6)),
        replace(photo_symbol(4, cutout="subject", doubt=0.99), favourite=True),
    )


def cutouts(deck):
    return [treatment.cutout for treatment in treatments(deck)]


def colours_of(deck):
    return [treatment.border for treatment in treatments(deck)]


def with_another(deck, seed=9):
    new = forms.with_forms(Deck((photo_symbol(seed),)), ())
    return photos.add_in_style(deck, new.symbols)


def problem_of(deck, kind):
    return next((problem for problem in preflight.problems(deck) if problem.kind is kind), None)


@pytest.mark.parametrize("way", [["circle"], ["hexagon"], ["circle", "rounded"], ["circle", "auto", "hexagon"]])
def test_frames_and_back_print_as_before(album, way, tmp_path):
    deck = album
    for cutout in way:
        deck = settle(photos.restyle(deck, cutout=cutout))
        assert photos.style_of(deck).cutout == cutout
    rondelle.save(deck, tmp_path / "framed.rondelle")
    back = settle(photos.restyle(rondelle.load(tmp_path / "framed.rondelle"), cutout="auto"))
    assert cutouts(back) == cutouts(album) and pdf_of(back) == pdf_of(album)


def test_a_choice_among_frames_is_that_photos_own(album):
    framed = photos.restyle(album, cutout="circle")
    chosen = edits.treat(edits.treat(framed, [2], cutout="rounded"), [3, 4], cutout="subject")
    chosen = edits.treat(chosen, [1], cutout="circle")
    back = photos.restyle(photos.restyle(chosen, cutout="hexagon"), cutout="auto")
    assert cutouts(back) == ["circle", "rounded", "subject", "subject"]


def test_photos_that_all_have_their_own_frames_can_still_be_cut_out(album):
    framed = edits.treat(album, album.by_id, cutout="circle")
    assert cutouts(photos.restyle(framed, cutout="auto")) == ["auto"] * 4


def test_the_remedy_the_option_and_later_photos_come_out_of_their_frames_too(album, tmp_path):
    mended = problem_of(album, Kind.DOUBTFUL_CUTOUT).remedies[0].edit(album)
    assert cutouts(mended)[3] == "hexagon"
    larger = with_another(photos.restyle(mended, cutout="circle"))
    assert cutouts(larger) == ["circle"] * 5
    assert cutouts(photos.restyle(larger, cutout="auto")) == [*cutouts(album), "auto"]

    rondelle.save(album, tmp_path / "a.rondelle")
    framed = rondelle.make_deck(tmp_path / "a.rondelle", cutout="circle", alike="keep")
    assert cutouts(photos.restyle(framed, cutout="auto")) == cutouts(album)


def test_art_that_is_joined_to_a_photo_keeps_its_outline(album, small):
    art = replace(small.symbols[0], id=9)
    joined = edits.join_symbols(replace(album, symbols=(*album.symbols, art)), [1, 9])
    framed = photos.restyle(joined, cutout="circle")
    assert [picture.treatment.cutout for picture in framed.by_id[1].pictures] == ["circle", "auto"]
    assert photos.style_of(framed).cutout == "circle"


def test_later_photos_follow_the_light_switch_but_not_an_older_file(album, tmp_path):
    rondelle.save(photos.switch_light(album, False), tmp_path / "off.rondelle")
    off = rondelle.load(tmp_path / "off.rondelle")
    assert photos.style_of(with_another(off)).enhance is False
    assert photos.style_of(with_another(photos.switch_light(off, True))).enhance is True
    older = edits.treat(album, album.by_id, enhance=False)
    assert [treatment.enhance for treatment in treatments(with_another(older))] == [False] * 4 + [True]


@pytest.mark.parametrize(("saved", "given"), list(itertools.product((False, True), (None, False, True))))
def test_a_saved_deck_keeps_its_light_unless_told(album, saved, given, tmp_path):
    rondelle.save(edits.treat(album, album.by_id, enhance=saved), tmp_path / "a.rondelle")
    deck = rondelle.make_deck(tmp_path / "a.rondelle", enhance=given, alike="keep")
    assert photos.style_of(deck).enhance is (saved if given is None else given)


@pytest.mark.parametrize("given", [None, False])
def test_new_photos_are_mended_unless_told(given, tmp_path):
    for seed in range(3):
        pictures.photo(seed, (300, 200)).save(tmp_path / f"{seed}.jpg")
    assert photos.style_of(rondelle.make_deck(tmp_path, enhance=given, effort="quick")).enhance is (given is None)


@pytest.mark.parametrize("card", ["#ffffff", "#101840", "#e02020"])
def test_varied_borders_show_on_the_card_and_repeat_only_when_they_must(starter, card):
    deck = borders.vary(edits.with_settings(starter, background=card), starter.by_id)
    assert min(colours.contrast(colour, card) for colour in colours_of(deck)) >= 1.9
    assert len(set(colours_of(deck))) == 57 or card == "#e02020"
    assert min(itertools.starmap(borders.distance, itertools.combinations(colours_of(deck)[:8], 2))) > 0.1


def test_look_alikes_get_the_most_different_colours(starter):
    pairs = [(40, 41), (50, 57), (20, 33)]
    told_apart = differences.mark_different(starter, pairs[0])
    varied = colours_of(borders.vary(told_apart, starter.by_id, alike=pairs[1:]))
    assert min(borders.distance(varied[one - 1], varied[other - 1]) for one, other in pairs) > 0.35


def test_a_colour_stays_with_its_symbol_and_a_later_photo_gets_its_own(album):
    varied = photos.restyle(album, border="varied", border_width=0.07)
    later = with_another(edits.remove_symbols(varied, [2]))
    assert colours_of(later)[:3] == [colours_of(varied)[index] for index in (0, 2, 3)]
    assert len(set(colours_of(later))) == 4 and photos.style_of(later)[1:3] == ("varied", 0.07)
    assert photos.restyle(later, border="varied") == later
    assert colours_of(with_another(photos.restyle(album, border=colours_of(varied)[0])))[4] == colours_of(varied)[0]


def test_a_border_survives_a_new_picture_and_changes_no_comparison(album):
    styled = settle(photos.restyle(album, border="varied", border_width=0.1, enhance=False))
    assert photo_descriptions.photos_of(styled.symbols) == photo_descriptions.photos_of(album.symbols) != []
    replaced = treatments(edits.replace_symbol(styled, 1, photo_symbol(9)))[0]
    assert (replaced.border, replaced.border_width) == (colours_of(styled)[0], 0.1)


def test_the_options_for_borders(shapes):
    deck = rondelle.make_deck(shapes, border="Varied", border_width="7,5", effort="quick")
    printed = [symbol.forms[0].recipe.treatment for symbol in deck.symbols]
    assert len({each.border for each in printed}) == 13 and {each.border_width for each in printed} == {0.075}
    warnings = rondelle.make_deck(shapes, border_width=8, effort="quick").warnings
    assert any("--border-width applies only to borders" in warning for warning in warnings)
    with pytest.raises(rondelle.RondelleError, match="from 1 to 15"):
        rondelle.make_deck(shapes, border_width=40)


@pytest.mark.parametrize("treatment", [{}, {"turn": 30.0}, {"turn": 90.0}, {"border": "#ff0000"}])
def test_a_faces_height_is_measured_in_a_frame_and_on_a_sticker(treatment):
    framed = photo_symbol(1, people=PAIR, cutout="circle", crop=Crop(0.5, 0.5, 1.0), **treatment)
    sticker = photo_symbol(2, people=PAIR, cutout="subject", **treatment)
    in_frame, on_sticker = (symbol.forms[0] for symbol in deck_of(framed, sticker).symbols)
    assert faces.face_heights(in_frame) == pytest.approx([2 * 40 / 300] * 2, rel=0.05)
    pixel = on_sticker.parts[0].box.width / on_sticker.main_art.width  # it has the photo's own pixels
    assert faces.face_heights(on_sticker) == pytest.approx([40 * pixel] * 2, rel=0.05)


def test_small_faces_are_a_problem_of_groups_alone():
    wide = {"cutout": "circle", "crop": Crop(0.5, 0.5, 1.0)}
    deck = deck_of(
        photo_symbol(1, people=PAIR, **wide),
        photo_symbol(2, people=[face._replace(height=110) for face in PAIR], **wide),
        photo_symbol(3, people=(PAIR[0], Face(330, 20, 40)), **wide),  # the second is outside the circle
        photo_symbol(4, people=PAIR, box=Box(0.3, 0.4, 0.15, 0.2), **wide),  # the first was picked
        photo_symbol(5, people=[face._replace(height=8) for face in PAIR], **wide),  # a crowd far away
        photo_symbol(6, people=(*PAIR, Face(200, 100, 110)), **wide),  # two bystanders
        photo_symbol(7),
    )
    problem = problem_of(deck, Kind.SMALL_FACES)
    assert problem.symbols == (1,) and "Make a symbol of each person (--split)" in in_full(problem.message)
    assert not problem_of(acceptance.accept(deck, problem), Kind.SMALL_FACES)
    assert not problem_of(settle(edits.with_settings(deck, diameter=170)), Kind.SMALL_FACES)


def test_a_blurred_head_is_offered_its_next_wider_outline():
    someone = {"people": [Face(200, 130, 90)], "targets": ("head", "bust", "subject")}
    deck = deck_of(*(photo_symbol(n, cutout=each, **someone) for n, each in enumerate(("head", "bust", "circle"))))
    (blurred,) = legibility.check_resolution(deck)
    (wider,) = remedies.widen_outlines(blurred.findings)
    assert cutouts(wider.edit(deck)) == ["bust", "subject", "circle"]
    assert not remedies.widen_outlines([finding for finding in blurred.findings if finding.symbol.id == 3])
