"""A picture in pieces far apart is reported and mended, and art whose pieces belong together is not."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import rondelle
from rondelle.deck import edits
from rondelle.deck.checks import acceptance, preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.settle import settle
from rondelle.export.formats import images
from rondelle.symbols.pictures import page_split, pieces
from rondelle.symbols.treatment import Treatment
from support import pictures


def drawn(discs=(), lines=(), arcs=()):
    """Discs are x, y and radius; lines are two points and a width; arcs are a disc and two angles."""
    image = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(image)
    for x, y, radius in discs:
        pen.circle((x, y), radius, "teal")
    for *ends, width in lines:
        pen.line(ends, "orange", width)
    for x, y, radius, start, end in arcs:
        pen.arc((x - radius, y - radius, x + radius, y + radius), start, end, "red", 36)
    return image


RAYS = np.exp(2j * np.pi * np.arange(8) / 8)
PAIR = drawn([(80, 200, 70), (320, 200, 70)])
APART = {
    "a pair": PAIR,
    "three in a row": drawn([(55, 200, 50), (200, 200, 50), (345, 200, 50)]),
    "one far above the other": drawn([(200, 80, 70), (200, 320, 70)]),
    "an island": drawn([(130, 200, 120), (365, 200, 25)]),
}
TOGETHER = {
    "a close pair": drawn([(100, 200, 96), (300, 200, 96)]),
    "a head on its shoulders": drawn([(200, 90, 80), (200, 295, 95)]),
    "a speck": drawn([(130, 200, 120), (365, 200, 13)]),
    "a dot nearby": drawn([(150, 200, 140), (345, 200, 25)]),
    "a sun": drawn(
        [(200, 200, 70)],
        [(200 + 120 * ray.real, 200 + 120 * ray.imag, 200 + 190 * ray.real, 200 + 190 * ray.imag, 22) for ray in RAYS],
    ),
    "long strokes": drawn([(200, 200, 70)], [(40, 60, 40, 340, 22), (360, 60, 360, 340, 22)]),
    "rain": drawn([(200, 110, 100), (100, 340, 22), (200, 340, 22), (300, 340, 22)]),
    "a face": drawn([(120, 90, 28), (280, 90, 28)], arcs=[(200, 200, 170, 20, 160)]),
    "a rainbow": drawn(arcs=[(200, 300, 195, 180, 360), (200, 300, 100, 180, 360)]),
    "stepping stones": drawn([(70, 200, 68), (330, 200, 68), (168, 200, 26), (232, 200, 26)]),
}


@pytest.mark.parametrize("name", [*APART, *TOGETHER])
def test_only_pieces_that_could_pass_for_symbols_have_a_gap(name):
    assert bool(pieces.widest_gap({**APART, **TOGETHER}[name])) == (name in APART)


def in_pieces(deck):
    return [problem for problem in preflight.problems(deck) if problem.kind is Kind.IN_PIECES]


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pieces")
    pictures.write_shapes(folder, 5)
    drawn([(100, 200, 85), (300, 200, 85)]).save(folder / "pair.png")
    (folder / "figure.txt").write_text("{frame 15}")
    return rondelle.make_deck([*folder.iterdir()], effort="quick")


def test_a_border_joins_the_pieces(deck):
    (problem,) = in_pieces(deck)
    assert [deck.by_id[id].name for id in problem.symbols] == ["pair"]
    assert not in_pieces(acceptance.accept(deck, problem))
    assert not in_pieces(settle(problem.remedies[0].edit(deck)))


def test_a_border_spans_a_gap_that_is_wider_than_itself(tmp_path):
    pictures.write_shapes(tmp_path, 2)
    PAIR.save(tmp_path / "pair.png")
    deck = rondelle.make_deck(tmp_path, effort="quick")
    (problem,) = in_pieces(deck)
    mended = settle(problem.remedies[0].edit(deck))
    printed = images.render_form(mended.by_id[problem.symbols[0]].forms[0])
    assert ndimage.label(np.asarray(printed)[..., 3] > 127)[1] == 1


def test_pieces_are_no_problem_where_other_symbols_keep_further_away(deck):
    assert not in_pieces(settle(edits.with_settings(deck, gap=6)))


def test_a_saved_deck_still_knows_of_its_pieces(deck, tmp_path):
    rondelle.save(deck, tmp_path / "a.rondelle")
    assert in_pieces(rondelle.load(tmp_path / "a.rondelle"))


def test_a_sticker_is_split_into_a_box_for_each_piece_but_its_specks():
    kept = drawn([(320, 100, 70), (80, 200, 70), (200, 380, 8)]).getchannel("A")
    boxes = [treatment.box for treatment in page_split.split_sticker(kept, Treatment())]
    assert np.allclose(boxes, [(0.025, 0.325, 0.35, 0.35), (0.625, 0.075, 0.35, 0.35)], atol=0.01)
