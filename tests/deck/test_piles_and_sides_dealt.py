"""Which forms go on word cards and on picture cards, and how piles and sides last through edits and saving."""

from dataclasses import replace

import pytest

import rondelle
from rondelle.base.errors import RondelleError
from rondelle.base.messages import in_english
from rondelle.deck import edits, roles, substitutes
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.settle import deal, pack, settle
from rondelle.designs import catalogue, piles, verify
from rondelle.export.checks import report
from rondelle.symbols.model import WordForm

WORDS = ["cat", "dog", "sun", "hat", "bed", "pig", "fish", "bus", "car", "tree", "star", "book", "duck"]
FACTS = [f"{a} × {b},{a * b}" for a in range(6, 10) for b in range(1, 11)]


@pytest.fixture
def make(tmp_path):
    def make(lines, **options):
        (tmp_path / "list.csv").write_text("\n".join(lines), encoding="utf-8")
        return rondelle.make_deck(tmp_path / "list.csv", effort="quick", **options)

    return make


def shown(deck, role):
    """The texts on the cards of this role, with None for any picture."""
    forms = [deck.form(spot) for card in roles.cards_with_role(deck, role).values() for spot in card.spots]
    return {form.recipe.spelling if isinstance(form, WordForm) else None for form in forms}


def problem_of(deck, kind):
    return next((problem for problem in preflight.problems(deck) if problem.kind is kind), None)


def names_of_roles(deck):
    return [in_english(name) for name in roles.role_names(deck).values()]


@pytest.mark.parametrize("order", [3, 4, 5, 7, 8, 9])
def test_a_split_is_even_and_has_every_symbol_in_both_piles(order):
    design = catalogue.design("classic", order)
    for seed in range(3):
        in_first = piles.split(design, [(1, 1)] * len(design), seed)
        assert sum(in_first) == (len(design) + 1) // 2
        for pile in (True, False):
            assert len({point for card, side in zip(design, in_first) if side == pile for point in card}) == len(design)


@pytest.mark.parametrize("faces", ["piles", "sides"])
def test_every_fact_of_the_times_tables_is_on_a_card_of_sums(make, faces):
    deck = make(FACTS, faces=faces)
    assert shown(deck, "word") == {fact.split(",")[0] for fact in FACTS}
    assert shown(deck, "picture") == {fact.split(",")[1] for fact in FACTS}
    assert names_of_roles(deck) == ["Sums", "Answers"] and not problem_of(deck, Kind.FORMS_NOT_SHOWN)


def test_an_answer_is_the_picture_whichever_column_it_is_in(make):
    deck = make([f"{n + 20},{n} + 20" for n in range(1, 8)], faces="sides")
    assert shown(deck, "picture") == {str(n + 20) for n in range(1, 8)}


def test_of_words_alone_the_first_column_is_set_against_the_others(make):
    deck = make([f"{word}1,{word}2,{word}3" for word in WORDS], faces="sides", literal=True)
    assert shown(deck, "word") == {f"{word}1" for word in WORDS}
    assert shown(deck, "picture") == {f"{word}{n}" for word in WORDS for n in (2, 3)}
    assert names_of_roles(deck) == ["Side 1", "Side 2"]


def test_forms_without_room_and_symbols_in_one_pile_are_named_and_sides_mend_that(make):
    deck = make([f"{word}1,{word}2,{word}3,{word}4" for word in WORDS[:7]], faces="piles", literal=True)
    one_pile = problem_of(deck, Kind.NEVER_A_MATCH)
    no_room = problem_of(deck, Kind.FORMS_NOT_SHOWN)
    assert len(one_pile.symbols) == 1 and len(no_room.symbols) == 6
    assert f"{deck.by_id[no_room.symbols[0]].name[:-1]}4" in in_english(no_room.message)
    mended = settle(no_room.remedies[0].edit(deck))
    assert len(shown(mended, "word") | shown(mended, "picture")) == 28
    assert not problem_of(mended, Kind.NEVER_A_MATCH) and not problem_of(mended, Kind.FORMS_NOT_SHOWN)


def test_a_word_with_no_picture_sits_out_if_it_can_and_is_named_if_it_plays(make):
    assert shown(make(["blorp", *WORDS], faces="piles", illustrate=True, order=3), "picture") == {None}
    deck = make(["blorp", *WORDS[:12]], faces="piles", illustrate=True)
    assert shown(deck, "picture") == {None, "blorp"}
    assert "blorp" in in_english(problem_of(deck, Kind.ONE_FORM).message)


def test_filler_is_named_and_one_click_gives_it_words(make):
    deck = make(WORDS[:10], faces="piles", illustrate=True, fill=True)
    problem = problem_of(deck, Kind.ONE_FORM)
    mended = settle(problem.remedies[0].edit(deck))
    assert len(problem.symbols) == 3 and None not in shown(mended, "word") and not problem_of(mended, Kind.ONE_FORM)


@pytest.mark.parametrize("faces", ["piles", "sides"])
def test_what_cannot_work_is_refused_with_a_remedy(small, make, faces, tmp_path):
    without_pairs = settle(edits.with_settings(small, faces=faces))
    with pytest.raises(RondelleError, match="--names faces"):
        rondelle.export_pdf(without_pairs, tmp_path / "a.pdf")
    triple = make([f"{n} + 20,{n + 20}" for n in range(1, 15)], faces=faces, game="triple")
    for deck in (without_pairs, triple):
        for remedy in problem_of(deck, Kind.ROLES_IMPOSSIBLE).remedies:
            preflight.require_printable(settle(remedy.edit(deck)))


@pytest.mark.parametrize("options", [{"game": "twin"}, {"cards": 9}, {"cards": 2}], ids=str)
def test_twin_and_trimmed_decks_have_even_piles(make, options):
    deck = make(WORDS, faces="piles", illustrate=True, **options)
    words, pictures = roles.opposing_cards(deck)
    assert len(words) - len(pictures) in (0, 1) and not list(verify.faults(deck.cards, deck.settings.game))
    assert None not in shown(deck, "word") and shown(deck, "picture") == {None}


def test_dropping_a_card_leaves_the_others_in_their_piles_if_it_can(make):
    deck = make(FACTS, faces="piles")
    dropped = [settle(edits.set_dropped(deck, [index], True)) for index in range(6)]
    assert any([card.role for card in each.dealt] == [card.role for card in deck.dealt] for each in dropped)
    word_pile = [index for index, card in enumerate(deck.dealt) if card.role == "word"]
    assert all(roles.opposing_cards(settle(edits.set_dropped(deck, word_pile, True))))


def test_both_sides_of_a_card_are_dropped_and_kept_together(make):
    deck = make(WORDS, faces="sides", illustrate=True)
    trimmed = settle(edits.set_dropped(deck, [deck.sides_of(2)[1]], True))
    assert len(trimmed.kept) == len(trimmed.reverses) == 12 and trimmed.reverses[3] == deck.reverses[4]
    assert settle(edits.set_dropped(trimmed, [2], False)) == deck


@pytest.mark.parametrize("faces", ["piles", "sides"])
def test_roles_outlast_arranging_swapping_and_saving(make, faces, tmp_path):
    mixed = make([*WORDS, "frog"], illustrate=True, order=3)
    for index in range(13):
        mixed = edits.arrange(mixed, index, mixed.dealt[index].layout)
    deck = settle(edits.with_settings(mixed, faces=faces))
    rondelle.save(edits.with_settings(deck, faces="mixed"), tmp_path / "unsettled.rondelle")
    assert not any(card.role for card in rondelle.load(tmp_path / "unsettled.rondelle").dealt)

    deck = edits.arrange(deck, len(deck.dealt) - 1, deck.dealt[-1].layout)
    deck = settle(substitutes.swap_in(deck, deck.symbols[-1].id))
    assert "frog" in shown(deck, "word") and None not in shown(deck, "word") and shown(deck, "picture") == {None}
    rondelle.save(deck, tmp_path / "a.rondelle")
    opened = rondelle.load(tmp_path / "a.rondelle")
    assert opened == deck and opened.dealt[-1].is_arranged
    assert deal.is_dealt(opened) and not pack.stale_cards(opened, with_dropped=False)


def test_a_deal_is_stale_once_a_symbols_forms_change_roles(make):
    deck = make(WORDS, faces="sides", illustrate=True)
    first = deck.symbols[0]
    deck = settle(deck.with_symbols([replace(first, recipes=first.recipes[::-1])]))
    assert shown(deck, "picture") == {None}


def test_a_reverse_that_does_not_fit_its_front_is_no_deck_file(make, tmp_path):
    deck = make(WORDS, faces="sides", illustrate=True)
    with pytest.raises(RondelleError, match="do not go together"):
        rondelle.save(deck.with_cards({13: deck.dealt[14]}), tmp_path / "a.rondelle")


def test_a_back_that_was_chosen_for_two_sided_cards_is_told_of(make):
    deck = make(WORDS, faces="sides", illustrate=True, back="dots")
    assert any("Two-sided cards have no back" in warning for warning in deck.warnings)


@pytest.mark.parametrize(
    ("rows", "word_column"),
    [
        (["2,1 + 1", "3,1 + 2", "4,half of 8", "5,2 + 3", "6,double 3", "7,3 + 4", "8,4 + 4"], 1),
        (["1/2,50%", "1/4,25%", "3/4,75%", "1,100%", "1/5,20%", "2/5,40%", "1/10,10%"], 0),
    ],
)
def test_one_column_holds_the_answers(make, rows, word_column):
    deck = make(rows, faces="sides")
    assert shown(deck, "word") == {row.split(",")[word_column] for row in rows}


def test_a_plain_sum_is_a_sum_in_either_column(make):
    deck = make([*(f"{n} + 20,{n + 20}" for n in range(1, 7)), "9,4 + 5"], faces="sides")
    assert "4 + 5" in shown(deck, "word") and "9" in shown(deck, "picture")


def test_the_same_picture_on_both_sides_is_named_with_a_remedy(make):
    rows = ["cat,chat", "dog,chien", "sun,soleil", "hat,chapeau", "bed,lit", "pig,cochon", "fish,poisson"]
    deck = make(rows, faces="sides", illustrate=True, names="caption")
    problem = problem_of(deck, Kind.SAME_PICTURE)
    mended = settle(problem.remedies[0].edit(deck))
    assert "cat" in in_english(problem.message) and not problem_of(mended, Kind.SAME_PICTURE)
    assert "chat" in shown(mended, "picture")


def test_every_first_word_is_on_a_word_card_before_any_definition(make):
    deck = make([f"{word},it is thing {word.upper()}{word}" for word in WORDS[:7]], faces="piles", illustrate=True)
    assert shown(deck, "word") >= set(WORDS[:7])
    assert settle(edits.with_settings(deck, margin=4)).cards == deck.cards


def test_a_word_with_no_picture_is_named_once(make):
    deck = make(["blorp", *WORDS[:6]], faces="sides", illustrate=True, names="faces")
    assert [text for text in map(in_english, report.warnings(deck)) if "blorp" in text] == [
        "This word has no picture, so it would be a word on both cards of a match: blorp."
    ]
