"""Look-alikes are grouped into questions, each answer is kept, and no made-up number is ever printed."""

import shutil
from dataclasses import replace

import pytest
from PIL import ImageFilter

import rondelle
from rondelle.base.messages import in_english
from rondelle.deck import edits, quality, symbol_forms
from rondelle.deck.additions import edited_copies, new_symbols
from rondelle.deck.alike import answers, groups, policy
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.checks import acceptance, game, look_alikes
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, settle
from rondelle.deck.words import typography
from rondelle.export.drawing import Group, Text
from rondelle.export.pages import answers as answer_pages
from rondelle.export.pages import key
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Word, word_in
from rondelle.symbols.similarity import copies
from support import commands, needs, pictures


@pytest.fixture
def suspect(monkeypatch):
    """Return a function that makes a finder report these likenesses, as far as their symbols are there."""

    def report(*likenesses):
        def find(deck, symbols):
            present = {symbol.id for symbol in symbols}
            for likeness in likenesses:
                ids = tuple(id for id in likeness.ids if id in present)
                if len(ids) > 1:
                    yield likeness._replace(ids=ids, containers=likeness.containers & present)

        monkeypatch.setattr(groups, "FINDERS", (*groups.FINDERS, find))

    return report


def asked(deck):
    return [group.ids for group in groups.find_groups(replace(deck))]  # a copy, which has no cached groups


def named(deck, *names):
    for id, name in enumerate(names, 1):
        deck = edits.rename(deck, id, name)
    return deck


def person(*ids, containers=()):
    return Likeness(ids, Reason.PERSON, containers=frozenset(containers))


def chain(count):
    return [Likeness((id, id + 1), Reason.LOOK) for id in range(1, count)]


@pytest.mark.parametrize(
    ("likenesses", "expected"),
    [
        ([person(1, 2), person(2, 3)], [(1, 2, 3)]),
        ([person(1, 2, 5, containers=[5]), person(3, 5, containers=[5])], [(1, 2, 5), (3, 5)]),
        ([person(4, 5, containers=[4, 5])], [(4, 5)]),
        (chain(5), [(1, 2), (2, 3), (3, 4), (4, 5)]),
        ([*chain(3), Likeness((1, 3), Reason.LOOK)], [(1, 2, 3)]),
        ([Likeness((1, 2), Reason.NAME), Likeness((3, 4), Reason.NAME), person(2, 3)], [(1, 2), (2, 3), (3, 4)]),
        ([Likeness((1, 2), Reason.COPY, is_identical=True), person(1, 2, 3)], [(1, 2), (1, 3)]),
    ],
)
def test_likenesses_merge_only_where_that_is_right(small, suspect, likenesses, expected):
    suspect(*likenesses)
    assert asked(small) == expected


def test_a_group_photo_is_not_joined_and_is_still_asked_about(small, suspect):
    suspect(person(1, 2, 3, containers=[1]))
    (problem,) = look_alikes.check_players(replace(small))
    joined = problem.remedies[0].edit(small)
    assert asked(joined) == [(2, 1)] and len(joined.by_id[1].recipes) == 1
    assert asked(problem.remedies[-1].edit(joined)) == []


def test_different_is_remembered_pair_by_pair(small, suspect, tmp_path):
    suspect(person(1, 2, 3))
    without_third = edits.change_symbols(small, [3], included=False)
    (problem,) = look_alikes.check_included(without_third)
    deck = acceptance.accept(without_third, problem)
    lasso = ((0.1, 0.1), (0.9, 0.1), (0.5, 0.9))
    assert asked(edits.treat(edits.rename(deck, 1, "Anna"), [2], border="#ff0000", lassos=(lasso,))) == []
    assert asked(acceptance.reopen_all(deck)) == [(1, 2)]

    rondelle.save(edits.change_symbols(deck, [3], included=True), tmp_path / "a.rondelle")
    deck = rondelle.load(tmp_path / "a.rondelle")
    assert asked(deck) == [(1, 3), (2, 3)]
    assert asked(answers.join(deck, [1, 3])) == []


def test_one_can_be_taken_out_of_a_group(small, suspect):
    suspect(person(1, 2, 3))
    assert asked(answers.take_out(small, [1, 2, 3], 1)) == [(2, 3)]


def test_what_is_split_off_is_not_asked_about(small):
    deck = answers.join(named(small, "Mum", "Mum", "Mum"), [1, 2, 3])
    deck = symbol_forms.split_off_form(deck, 1, 0)
    assert [symbol.printed_name for symbol in deck.symbols[:2]] == ["Mum", "Mum"] and asked(deck) == []


def test_setting_apart_never_prints_a_cameras_name_and_counts_as_different(small, suspect):
    suspect(person(1, 2))
    captions, borders = answers.ways_to_set_apart(small, [1, 2])
    assert [word_in(symbol.recipes[0]).text for symbol in captions.edit(small).symbols[:2]] == [
        symbol.name for symbol in small.symbols[:2]
    ]
    bordered = borders.edit(small)
    assert len({symbol.pictures[0].treatment.border for symbol in bordered.symbols[:3]}) == 3
    assert asked(bordered) == []
    for deck in (edits.change_symbols(small, [1], is_named=False), named(small, "Anna", "Anna")):
        assert [way.label for way in answers.ways_to_set_apart(deck, [1, 2])] == [borders.label]


@pytest.fixture(scope="module")
def burst(tmp_path_factory):
    """A deck of a blurred photo and a sharp one, each in a small circle."""
    folder = tmp_path_factory.mktemp("burst")
    photo = pictures.real("astronaut")
    photo.filter(ImageFilter.GaussianBlur(3)).save(folder / "Anna.jpg")
    photo.save(folder / "IMG_0002.jpg")
    symbols = importer.read([folder]).symbols
    return Deck(tuple(replace(symbol, id=id) for id, symbol in enumerate(symbols, 1)))


def test_the_best_is_the_sharpest_or_a_favourite_and_takes_a_name(burst):
    assert [(symbol.file, symbol.name) for symbol in answers.keep_best(burst, [1, 2]).included] == [
        ("IMG_0002.jpg", "Anna")
    ]
    assert answers.keep_best(edits.change_symbols(burst, [1], favourite=True), [1, 2]).included[0].id == 1
    assert quality.best_forms(answers.join(burst, [1, 2]).symbols[0], 1) == [1]


def test_photos_are_searched_for_copies_only_once(burst, monkeypatch):
    sharp = burst.symbols[1].forms[0].fingerprint
    other = burst.symbols[0].forms[0].fingerprint
    assert (0, 2) in edited_copies.find([sharp, other, sharp])
    monkeypatch.delattr(copies, "find_copies")
    assert edited_copies.find([sharp, sharp]) == [(0, 1)]


def test_more_of_a_head_can_be_shown(burst):
    heads = burst.with_symbols(
        replace(symbol, forms=(replace(symbol.forms[0], cutout="head"),)) for symbol in burst.symbols
    )
    shown = answers.ways_to_set_apart(heads, [1, 2])[0].edit(heads)
    assert {symbol.pictures[0].treatment.cutout for symbol in shown.symbols} == {"subject"}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Mum", "Dad", "mum", "Mum"], [(1, 3, 4)]),
        (["mum", "mum (1)", "mum - Copy"], [(1, 2, 3)]),
        (["ball", "ball 3", "animal-25", "animal-26"], []),
        (["trip (1)", "trip (2)"], []),
        (["trip", "trip (1)", "trip (2)", "trip (3)", "trip (4)"], []),
    ],
)
def test_one_name_given_twice_is_a_question(small, names, expected):
    assert asked(named(small, *names)) == expected


def test_a_counter_is_a_question_only_among_photos(burst):
    assert groups.find_groups(named(burst, "Mum", "Mum 2"))[0].reason is Reason.NAME


def test_a_joined_symbol_takes_the_best_name(small):
    deck = edits.change_symbols(small, [1], name="IMG_0001", is_named=False)
    deck = edits.rename(edits.rename(deck, 4, "Mum"), 3, "Mum")
    assert answers.join(deck, [1, 2, 3, 4]).by_id[1].name == "Mum"


@pytest.mark.parametrize(("name", "file"), [("Party 1", "Party.jpg"), ("IMG 1", ""), ("Dad at the beach", "")])
def test_a_plain_name_wins_over_that_of_an_occasion(small, name, file):
    deck = edits.change_symbols(small, [1], name=name, file=file or f"{name}.jpg")
    deck = edits.change_symbols(deck, [2], name="Grandpa", file="Grandpa.jpg")
    assert answers.join(deck, [1, 2]).by_id[1].name == "Grandpa"


def test_a_typed_number_wins_over_a_files_name(small):
    deck = edits.change_symbols(small, [1], name="dice", file="dice.png")
    assert answers.join(edits.rename(deck, 2, "500"), [1, 2]).by_id[1].name == "500"


def test_keeping_the_best_names_the_symbols_as_the_user_knew_them(burst, suspect):
    suspect(person(1, 2))
    assert (
        in_english(policy.keep_each_best(replace(burst)).notes[-1])
        == "“IMG_0002” plays, and its look-alikes are left out: Anna."
    )


def test_freed_places_are_filled_from_the_same_theme(small):
    deck = top_up.fill(edits.with_settings(small, order=4), theme="christmas")
    refilled = answers.refill(deck, answers.join(deck, [1, 2, 3]))
    filler = {symbol.pictures[0].key for symbol in refilled.included if symbol.origin == "filler"}
    assert len(filler) == 10 and filler <= {entry.key for entry in sets.named("christmas", None)}
    assert top_up.theme_in_use(top_up.fill(edits.with_settings(small, order=4))) is None


@needs.qt
def test_the_key_and_the_answers_put_equals_signs_between_sums(tmp_path):
    (tmp_path / "sums.csv").write_text("2 × 3,6\n3 × 2,6\n2 × 4,8\n2 × 5,10\n", "utf-8")
    deck = rondelle.make_deck(tmp_path / "sums.csv", effort="quick")
    sums_on_cards = {each.form.recipe.text for each in deck.appearances if "×" in each.form.recipe.text}
    assert texts_on(key.draw_pages(deck)).count("=") == len(sums_on_cards) == 3
    assert "2 × 3 = 3 × 2 = 6" in texts_on(answer_pages.draw_pages(deck))


def texts_on(pages):
    texts = []
    for item in (item for page in pages for item in page.items):
        if isinstance(item, Group):
            texts += texts_on([item])
        elif isinstance(item, Text):
            texts.append(item.text)
    return texts


def test_only_a_number_that_the_user_typed_is_printed(small, tmp_path):
    rondelle.save(named(small, "Mum", "Mum", "Room (2)"), tmp_path / "a.rondelle")
    deck = rondelle.load(tmp_path / "a.rondelle")
    assert [symbol.name for symbol in deck.symbols[:3]] == ["Mum", "Mum (2)", "Room (2)"]
    for pages in (key.draw_pages(deck), answer_pages.draw_pages(deck)[-1:]):
        assert [text for text in texts_on(pages) if "Mum" in text or "Room" in text] == ["Mum", "Mum", "Room (2)"]

    def words_on_cards(names):
        shown = edits.with_settings(deck, names=names)
        recipes = [recipe for symbol in shown.symbols[:3] for recipe in typography.wanted_recipes(shown, symbol)]
        return [word.text for word in map(word_in, recipes) if word]

    assert words_on_cards("caption") == ["Mum", "Mum", "Room (2)"]
    assert words_on_cards("faces") == ["Room (2)"]  # the word "Mum" would match two symbols


def test_freed_places_go_to_those_that_sit_out_and_then_to_the_library(small):
    seven = edits.with_settings(small, order=2)
    joined = answers.join(seven, [1, 2, 3])
    assert answers.refill(seven, joined) is joined
    refilled = answers.refill(small, answers.join(small, [1, 2, 3]))
    assert [symbol.origin for symbol in refilled.included] == ["own"] * 11 + ["filler"] * 2


def test_a_symbol_with_more_forms_than_cards_loses_none_and_says_so(starter, tmp_path):
    joined = answers.join(starter, list(starter.by_id)[:10])
    id = joined.symbols[0].id
    deck = settle(edits.with_settings(joined, order=2, effort="quick"))
    rondelle.save(deck, tmp_path / "a.rondelle")
    assert len(rondelle.load(tmp_path / "a.rondelle").by_id[id].forms) == 10
    assert {spot.form for card in deck.kept for spot in card.spots if spot.symbol == id} == {0, 1, 2}
    (news,) = game.check_forms_shown(deck)
    assert "10 forms, but its cards have room for only 3" in in_english(news.message)


def test_the_key_and_the_answers_keep_their_size_beside_a_symbol_of_eight_forms(starter):
    spares = [replace(symbol, name=f"spare {symbol.id}") for symbol in starter.symbols[:7]]
    joined = answers.join(starter, list(starter.by_id)[:8])
    for spare in spares:
        joined = new_symbols.add_beside(joined, spare)
    deck = deal.deal(joined)
    assert len({spot.form for card in deck.kept for spot in card.spots}) == 8
    assert len(key.draw_pages(deck)) == len(key.draw_pages(starter))
    assert len(answer_pages.draw_pages(deck)) == len(answer_pages.draw_pages(starter))


def test_joining_everything_does_not_follow_a_chain(small, suspect):
    suspect(*chain(6))
    assert [len(symbol.recipes) for symbol in policy.join_all(replace(small)).symbols[:4]] == [2, 2, 2, 1]


@pytest.fixture(scope="module")
def namesakes(shapes, tmp_path_factory):
    """A folder of 13 shapes, of which three are called Mum."""
    folder = tmp_path_factory.mktemp("namesakes")
    for number, file in enumerate(sorted(shapes.iterdir())):
        target = folder / str(number) / f"Mum{file.suffix}" if number < 3 else folder / file.name
        target.parent.mkdir(exist_ok=True)
        shutil.copy(file, target)
    return [folder, "--subfolders"]


@pytest.mark.parametrize(
    ("options", "alike", "symbols", "said"),
    [
        ([], [["Mum", "Mum (2)", "Mum (3)"]], 13, "--alike join"),
        (["--alike", "keep"], [], 13, ""),
        (["--alike", "join"], [], 11, "now one symbol"),
        (["--alike", "best", "--order", "3"], [], 13, "Topped up"),
        (["--alike", "join", "--fill"], [], 13, "Topped up"),
    ],
)
def test_the_command_line_answers_as_it_is_told(namesakes, tmp_path, options, alike, symbols, said):
    made = commands.as_json("make", *namesakes, *options, "--effort", "quick", "-o", tmp_path / "a.csv")
    assert made["alike"] == alike and made["marked"] == []
    assert len({name for card in made["cards"] for name in card}) <= symbols
    assert (len(made["cards"]) == 13) == (symbols == 13)
    warnings = " ".join(made["warnings"])
    assert said in warnings and ("the same name" in warnings) == bool(alike)


def test_symbols_and_plan_follow_the_option(namesakes):
    assert commands.as_json("symbols", *namesakes)["alike"] == [["Mum", "Mum (2)", "Mum (3)"]]
    assert len(commands.as_json("symbols", *namesakes, "--alike", "join")["symbols"]) == 11
    assert "the same name" in commands.run("plan", *namesakes).stderr
    assert "add 2 more" in commands.run("plan", *namesakes, "--alike", "best").stdout


@needs.qt
def test_different_does_not_cover_a_name_or_a_word_that_is_given_later(small):
    deck = answers.mark_different(small, [1, 2])
    assert asked(named(deck, "Mum", "Mum")) == [(1, 2)]
    worded = deck.with_symbols(replace(symbol, recipes=(*symbol.recipes, Word("Mum"))) for symbol in deck.symbols[:2])
    (problem,) = look_alikes.check_included(worded)
    assert acceptance.still_open(worded, problem) and asked(acceptance.accept(worded, problem)) == []


def test_what_looked_different_in_colour_is_asked_about_again_without_it(small, suspect):
    suspect(Likeness((1, 2), Reason.LOOK), person(3, 4))
    in_colour = answers.mark_different(answers.mark_different(small, [1, 2]), [3, 4])
    in_grey = edits.with_settings(in_colour, ink="grey")
    assert (1, 2) in asked(in_grey) and (3, 4) not in asked(in_grey)
    assert (1, 2) not in asked(answers.mark_different(in_grey, [1, 2]))


def test_different_says_nothing_of_the_forms_of_one_symbol(small, suspect):
    suspect(person(1, 2))
    answered = answers.mark_different(answers.join(small, [1, 2]), [1, 3])
    assert asked(replace(small, accepted=answered.accepted)) == [(1, 2)]
