"""Piles and sides as they are printed, measured on the pixels of the real PDF."""

import itertools
import json

import numpy as np
import pytest
from PIL import Image

import rondelle
from rondelle.base import pdfium
from rondelle.deck import edits, roles
from rondelle.deck.destinations import Destination
from rondelle.deck.model import Deck
from rondelle.deck.settle import settle
from rondelle.export import reprints
from rondelle.export.instructions import pages as instructions
from rondelle.export.sheets import box, contents, document
from rondelle.export.sheets.sheet_grid import sheet_for
from support import judge
from support.commands import as_json, run
from support.measuring import pdf_of, texts_on, written

WORDS = ["cat", "dog", "sun", "hat", "bed", "pig", "fish", "bus", "car", "tree", "star", "book", "duck"]
DIAMETER = 50
# By the judge's number for each colour: the word that is printed in it, or whose picture is.
WORD_IN = dict(zip(range(1, 14), WORDS))
PICTURE_IN = dict(zip(range(41, 54), WORDS))


@pytest.fixture(scope="module")
def tinted(tmp_path_factory):
    """Thirteen words with their pictures. Each of the 26 forms has a colour of its own, which the judge can tell."""
    folder = tmp_path_factory.mktemp("tinted")
    for label, word in PICTURE_IN.items():
        picture = Image.new("RGBA", (300, 300))
        picture.paste(judge.PALETTE[label - 1], (10, 10, 290, 100 + 12 * (label - 40)))
        picture.save(folder / f"{word}.png")
    deck = rondelle.make_deck(folder, names="faces", effort="quick", diameter=DIAMETER, paper="a4", rotation=0)
    colours = {word: "#{:02x}{:02x}{:02x}".format(*judge.PALETTE[label - 1]) for label, word in WORD_IN.items()}
    for symbol in deck.symbols:
        deck = edits.change_symbols(deck, [symbol.id], colour=colours[symbol.name])
    return deck


@pytest.fixture(scope="module")
def piles(tinted) -> Deck:
    return settle(edits.with_settings(tinted, faces="piles"))


@pytest.fixture(scope="module")
def sides(tinted) -> Deck:
    return settle(edits.with_settings(tinted, faces="sides"))


def page_of(pdf, index):
    return np.asarray(pdfium.render(pdf, index, dpi=judge.PX_PER_MM * 25.4).convert("RGB"))


def cut_out(page, x, y):
    """The card about this pixel, white beyond its cut."""
    radius = DIAMETER * judge.PX_PER_MM // 2 - 4
    card = page[round(y) - radius : round(y) + radius, round(x) - radius : round(x) + radius].copy()
    card[np.hypot(*np.ogrid[-radius:radius, -radius:radius]) > radius] = 255
    return card


def printed_cards(deck, **options):
    """Each card's front and what is behind it, as scissors would get them from a sheet that is really turned over."""
    pdf = pdf_of(deck, **options)
    duplex = options.get("duplex", "long")
    count = len(pdfium.page_sizes(pdf))
    if duplex == "fold":
        sheets = [(index, index) for index in range(count)]
        is_sideways = sheet_for(deck.settings.changed(**options)).fold == "x"
    else:
        half = count // 2
        sheets = [(n, n + half) if duplex == "manual" else (2 * n, 2 * n + 1) for n in range(half)]
        is_sideways = duplex != "short"
    cards = []
    for front_index, back_index in sheets:
        front, back = page_of(pdf, front_index), page_of(pdf, back_index)
        height, width = front.shape[:2]
        for x, y in judge.card_centres(front, DIAMETER * judge.PX_PER_MM):
            behind = cut_out(back, width - x, y) if is_sideways else cut_out(back, x, height - y)[::-1, ::-1]
            cards.append((cut_out(front, x, y), behind))
    return cards


def read(card):
    """The words on a card and its pictures, each by name with its place in mm."""
    labels = judge.label_symbols(card)
    places = {int(n): np.argwhere(labels == n).mean(0) / judge.PX_PER_MM for n in np.unique(labels) if n}
    assert places.keys() <= WORD_IN.keys() | PICTURE_IN.keys()
    return [{names[n]: place for n, place in places.items() if n in names} for names in (WORD_IN, PICTURE_IN)]


def is_dark_in_the_middle(back):
    offsets = np.arange(len(back)) - len(back) / 2
    return np.median(back[np.hypot(*np.meshgrid(offsets, offsets)) < len(back) / 4]) < 128


@pytest.mark.parametrize(
    "options", [{}, {"duplex": "short", "back": "dots"}, {"duplex": "fold"}, {"duplex": "manual", "sets": 2}], ids=str
)
def test_any_word_card_and_any_picture_card_share_one_symbol_and_their_backs_tell_which_is_which(piles, options):
    word_cards, picture_cards = [], []
    for front, back in printed_cards(piles, **options)[:13]:
        if "sets" in options:
            front[: 3 * judge.PX_PER_MM - 3] = 255  # the set's coloured tab
        words, pictures = read(front)
        assert sorted([len(words), len(pictures)]) == [0, 4]
        assert is_dark_in_the_middle(back) == bool(words)
        (word_cards if words else picture_cards).append(set(words | pictures))
    assert (len(word_cards), len(picture_cards)) == (7, 6)
    assert {len(words & pictures) for words in word_cards for pictures in picture_cards} == {1}
    assert set().union(*word_cards) == set().union(*picture_cards) == set(WORDS)


@pytest.mark.parametrize("duplex", ["long", "short", "manual", "fold"])
def test_any_word_side_and_any_other_cards_picture_side_share_one_symbol(sides, duplex):
    cards = []
    for front, back in printed_cards(sides, duplex=duplex):
        (words, stray_pictures), (stray_words, pictures) = read(front), read(back)
        assert len(words) == 4 and words.keys() == pictures.keys() and not stray_pictures and not stray_words
        assert max(np.linalg.norm(words[name] - pictures[name]) for name in words) > 5
        cards.append((words, pictures))
    assert len(cards) == 13
    assert {len(one[0].keys() & other[1].keys()) for one, other in itertools.permutations(cards, 2)} == {1}


def test_a_reverse_is_upright_when_its_card_is_turned_sideways_however_the_sheet_was(sides):
    def pictures_by_card(duplex):
        reverses = [read(back)[1] for _, back in printed_cards(sides, duplex=duplex, only="1,2,3")]
        return {frozenset(each): np.array([each[name] for name in sorted(each)]) for each in reverses}

    long = pictures_by_card("long")
    for duplex in ("short", "fold"):
        other = pictures_by_card(duplex)
        assert len(long) == 3 and all(abs(long[card] - other[card]).max() < 0.5 for card in long)


@pytest.mark.parametrize("options", [{"ink": "grey"}, {"ink": "outline", "sets": 2}, {"back_colours": "#ffffff"}])
def test_the_backs_differ_without_colour_and_name_their_piles(piles, options):
    pdf = pdf_of(piles, only="1,13", paper="card", **options)
    assert [is_dark_in_the_middle(page_of(pdf, page)[..., 1]) for page in (1, 3)] == [True, False]
    assert [texts_on(pdf)[page].split()[0] for page in (1, 3)] == ["Words", "Pictures"]


@pytest.mark.parametrize("faces", ["piles", "sides"])
def test_the_answers_list_just_the_pairs_that_can_meet(piles, sides, faces):
    deck = piles if faces == "piles" else sides
    page = next(text for text in texts_on(pdf_of(deck, extras="answers")) if "Answers, by card" in text)
    listed = {}
    for line in page.splitlines():
        if line.startswith("Card "):
            card = int(line.split()[1])
        elif line[0].isdigit():
            *numbers, name = line.replace(",", "").split()
            listed |= {(card, int(number)): name for number in numbers}
    words, pictures = roles.opposing_cards(deck)
    pairs = [(one, other) for one in words for other in pictures if one != other]
    assert len(pairs) == {"piles": 7 * 6, "sides": 13 * 12}[faces]
    assert listed == {(a, b): (set(deck.cards[a - 1]) & set(deck.cards[b - 1])).pop() for a, b in pairs}


def test_the_rules_and_their_card_tell_of_piles_and_of_sides(piles, sides):
    for deck, phrase in ((piles, "two piles"), (sides, "two sides")):
        texts = [" ".join(text.split()) for text in texts_on(pdf_of(deck, extras="rules", spares=True))]
        assert sum(f"{phrase}: “Words” and “Pictures”" in text for text in texts) == 2
        assert not any("Any two cards" in text for text in texts)


@pytest.mark.parametrize("options", [{"copies": 3, "spares": True}, {"sets": 2, "only": "2,9"}, {"paper": "card"}])
def test_the_pages_are_counted_as_they_are_drawn(piles, sides, options):
    for deck in (piles, sides):
        deck = edits.with_settings(deck, **options)
        listed = contents.list_contents(deck)
        assert len(listed) == len(document.draw_pages(deck)) == 2 * listed.count("backs")


def test_labels_must_be_paired_and_the_box_holds_each_card_once(tinted, sides):
    steps = instructions.list_steps(sides, Destination.LABELS)
    assert "same place on its sheet" in repr(steps[-1])
    large = {"thickness": 2}
    nets = [box.draw_nets(edits.with_settings(deck, **large)) for deck in (tinted, sides)]
    assert [net.cut for net in nets[0]] == [net.cut for net in nets[1]]


def test_files_of_single_cards_say_what_goes_behind_what(piles, sides, tmp_path):
    def names(deck, format, only="1,13"):
        deck = edits.with_settings(deck, only=only, dpi=60)
        return [path.name for path in written(deck, tmp_path / f"{deck.settings.faces}-{format}-{only}", format)]

    assert names(piles, "png") == ["pile-1-card-01.png", "pile-1-back.png", "pile-2-card-13.png", "pile-2-back.png"]
    assert names(piles, "shop", "13") == ["pile-2-fronts.pdf", "pile-2-back.pdf"]
    assert names(sides, "svg") == ["card-01.svg", "card-13.svg", "card-01-back.svg", "card-13-back.svg"]
    assert names(sides, "shop") == ["fronts.pdf", "backs.pdf"]
    assert all("sheet-01-backs.png" in names(deck, "cut") for deck in (piles, sides))
    backs = (tmp_path / "sides-shop-1,13" / "backs.pdf").read_bytes()
    assert [set(read(page_of(backs, n))[1]) for n in range(2)] == [set(sides.cards[0]), set(sides.cards[12])]


def test_a_card_is_reprinted_if_only_its_reverse_has_changed(sides):
    before = reprints.card_digests(sides)
    after = reprints.card_digests(settle(edits.shuffle_cards(sides, [sides.sides_of(4)[1]])))
    assert [number for number in range(13) if before[number] != after[number]] == [4]


def test_the_command_line_lists_the_piles_and_checks_them(piles, tmp_path):
    rondelle.save(piles, tmp_path / "a.rondelle")
    told = as_json("make", tmp_path / "a.rondelle", "-o", tmp_path / "a.json", "-o", tmp_path / "a.csv")
    listed = json.loads((tmp_path / "a.json").read_text())
    assert listed["faces"] == "piles" and told["word_cards"] == listed["word_cards"]
    assert [card["number"] for card in listed["word_cards"] + listed["picture_cards"]] == list(range(1, 14))
    assert all(card["texts"] == card["symbols"] for card in listed["word_cards"])
    assert all(card["texts"] == [None] * 4 for card in listed["picture_cards"])
    assert any("write a JSON file" in warning for warning in told["warnings"])
    for name in ("a.rondelle", "a.json", "a.csv"):
        assert "13 cards" in run("check", tmp_path / name).stdout
