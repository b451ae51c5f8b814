"""What was accepted stays accepted until its matter changes, and news is not a warning."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

import rondelle
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.base.messages import MOST_OF_A_KIND, Message, in_english
from rondelle.deck import differences, edits, photos, symbol_forms
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import acceptance, preflight
from rondelle.deck.checks.problems import Kind, Severity
from rondelle.deck.file import from_schema, to_schema
from rondelle.deck.file.members import Members
from rondelle.deck.filler import top_up
from rondelle.deck.settle import settle
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.model import Original, Picture, Symbol, Word
from rondelle.symbols.sources.collect import collect_sources
from rondelle.symbols.sources.lists.table import ListOptions
from rondelle.symbols.treatment import WHOLE
from support import needs, pictures
from support.pictures import encoded

ANNA, BEN = 14, 15  # their ids


def poor_photo(name, seed):
    """One that is too small, and of whose mask the model was in doubt."""
    mask = Image.new("L", (256, 256))
    ImageDraw.Draw(mask).ellipse((50, 40, 200, 220), 255)
    analysis = PhotoAnalysis((), (Mask("subject", None, WHOLE, Blob(encoded(mask, "PNG")), 0.99, "drawn", True),))
    original = Original(Blob(encoded(pictures.photo(seed, (200, 200)), "JPEG")), "JPEG")
    return Symbol(name, (Picture(original, analysis=analysis),), favourite=True)


@pytest.fixture(scope="module")
def troubled(small):
    deck = new_symbols.add_symbols(small, [poor_photo("Anna", 1), poor_photo("Ben", 2)])
    return settle(edits.with_settings(deck, order=2))


@pytest.fixture(scope="module")
def accepted(troubled):
    deck = troubled
    for kind in (Kind.DOUBTFUL_CUTOUT, Kind.BLURRED):
        deck = acceptance.accept(deck, problem_of(deck, kind))
    return deck


def problem_of(deck, kind):
    return next((problem for problem in preflight.problems(deck) if problem.kind is kind), None)


def blamed(deck, kind):
    problem = problem_of(settle(deck), kind)
    return set(problem.symbols) if problem else set()


def test_a_tile_mends_and_accepts_only_its_own_symbol(troubled):
    own = {problem.kind: problem for problem in preflight.problems_of(troubled, preflight.problems(troubled), ANNA)}
    for kind in (Kind.DOUBTFUL_CUTOUT, Kind.BLURRED):
        assert own[kind].symbols == (ANNA,) and "Ben" not in in_english(own[kind].message)
        for deck in (acceptance.accept(troubled, own[kind]), own[kind].remedies[0].edit(troubled)):
            assert blamed(deck, kind) & {ANNA, BEN} == {BEN}
            assert "Anna" not in in_english(problem_of(settle(deck), kind).message)


@pytest.mark.parametrize(
    "edit",
    [
        lambda deck: edits.treat(deck, [ANNA], border="#ffffff", turn=20.0),
        lambda deck: edits.rename(deck, ANNA, "Annie"),
        lambda deck: edits.with_settings(deck, seed=5),
        lambda deck: edits.with_settings(deck, order=3, cards=None),
        lambda deck: photos.restyle(settle(photos.restyle(deck, cutout="hexagon")), cutout="auto"),
        lambda deck: symbol_forms.split_off_form(edits.join_symbols(deck, [ANNA, BEN]), ANNA, 0),
    ],
    ids=["border", "name", "shuffle", "order", "frames and back", "join and split"],
)
def test_it_stays_accepted(accepted, edit):
    deck = settle(edit(accepted))
    assert not problem_of(deck, Kind.DOUBTFUL_CUTOUT) and not problem_of(deck, Kind.BLURRED)
    assert not any(symbol.is_doubtful for symbol in deck.symbols)


def test_it_comes_back_for_a_new_symbol_another_picture_or_a_much_worse_size(accepted):
    added = new_symbols.add_symbols(accepted, [poor_photo("Cleo", 3)])
    assert blamed(added, Kind.DOUBTFUL_CUTOUT) == blamed(added, Kind.BLURRED) == {BEN + 1}
    replaced = edits.replace_symbol(accepted, BEN, poor_photo("Cleo", 3))
    assert blamed(replaced, Kind.DOUBTFUL_CUTOUT) == blamed(replaced, Kind.BLURRED) == {BEN}
    assert blamed(edits.with_settings(accepted, diameter=140), Kind.BLURRED) >= {ANNA, BEN}


def test_another_cut_out_of_the_same_photo_is_another_matter(accepted):
    anna = accepted.by_id[ANNA]
    (form,) = anna.forms
    boxed = replace(form.recipe, treatment=replace(form.recipe.treatment, box=Box(0, 0, 0.5, 0.5)))
    for other in (replace(form, cutout="head"), replace(form, recipe=boxed)):
        deck = accepted.with_symbols([replace(anna, forms=(other,))])
        assert deck.by_id[ANNA].is_doubtful and not acceptance.accept_cutout(deck, ANNA, other).by_id[ANNA].is_doubtful


def test_it_is_saved_counted_and_reopened(troubled, accepted, tmp_path):
    rondelle.save(accepted, tmp_path / "a.rondelle")
    loaded = rondelle.load(tmp_path / "a.rondelle")
    assert loaded == accepted != troubled and not problem_of(loaded, Kind.BLURRED)
    assert (acceptance.count_accepted(troubled), acceptance.count_accepted(loaded)) == (0, 2)
    assert acceptance.reopen_all(loaded) == troubled


def test_a_photo_that_was_checked_in_an_earlier_release_stays_so(troubled):
    members = Members()
    document = to_schema.document_of(troubled, members)
    symbols = [symbol.model_copy(update={"is_checked": symbol.id == ANNA}) for symbol in document.symbols]
    deck = from_schema.deck_of(document.model_copy(update={"symbols": symbols}), members)
    assert blamed(deck, Kind.DOUBTFUL_CUTOUT) == {BEN}


def test_a_relation_stays_whole_and_an_error_cannot_be_accepted(troubled):
    first, second, third = troubled.playing[:3]
    copied = settle(edits.replace_symbol(troubled, second.id, first))
    error = problem_of(copied, Kind.LOOK_ALIKE)
    assert not acceptance.can_accept(error) and acceptance.accept(copied, error) == copied
    assert error in preflight.problems_of(copied, [error], second.id)

    warning = replace(error, severity=Severity.WARNING)
    deck = acceptance.accept(copied, warning)
    assert not acceptance.still_open(edits.treat(deck, [second.id], border="#000000"), warning)
    deck = edits.replace_symbol(deck, third.id, first)
    assert acceptance.still_open(deck, replace(warning, concern=differences.concern_for(deck, [first.id, third.id])))


@needs.qt
def test_a_guessed_picture_is_accepted_and_reopened(troubled):
    picture = replace(troubled.symbols[0].recipes[0], key="🐕")
    deck = settle(
        edits.change_symbols(troubled, [1], recipes=(Word("dog"), picture), guessed_keys=frozenset({picture.key}))
    )
    deck = acceptance.accept(deck, problem_of(deck, Kind.GUESSED_PICTURE))
    assert not deck.by_id[1].is_guessed and not problem_of(deck, Kind.GUESSED_PICTURE)
    assert acceptance.reopen_all(deck).by_id[1].is_guessed


def test_a_choice_of_cards_is_accepted_only_as_it_is(troubled):
    deck = edits.with_settings(troubled, only="1,2")
    deck = acceptance.accept(deck, problem_of(deck, Kind.ONLY_SOME_CARDS))
    assert not problem_of(deck, Kind.ONLY_SOME_CARDS)
    assert problem_of(edits.with_settings(deck, only="3"), Kind.ONLY_SOME_CARDS)


def test_accepting_a_counted_note_removes_all_that_it_stands_for(small):
    notes = [Message("{file} is broken.", file=number) for number in range(20)]
    deck = edits.with_notes(small, notes)
    shown = preflight.notes(deck)
    assert {problem.severity for problem in shown} == {Severity.NOTE}
    assert acceptance.accept(deck, shown[0]).notes == tuple(notes[1:])
    assert acceptance.accept(deck, shown[-1]).notes == tuple(notes[: MOST_OF_A_KIND - 1])


def test_a_top_up_and_a_skipped_header_are_news(small, tmp_path):
    (tmp_path / "words.csv").write_text("English,French\ncat,chat\ndog,chien\ncow,vache\n")
    read = collect_sources([tmp_path / "words.csv"], False, ListOptions()).notes
    deck = edits.with_notes(top_up.fill(edits.remove_symbols(small, [1])), read)
    assert [problem.severity for problem in preflight.notes(deck)] == [Severity.NEWS] * 2
    assert [in_english(problem.title) for problem in preflight.notes(deck)] == ["Topped up", "How the list was read"]
    assert in_english(deck.notes[0]).startswith("Topped up from the library with: ")
