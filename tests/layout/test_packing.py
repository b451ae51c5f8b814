"""Gap and margin are checked on the pictures' own pixels, with none of the solver's geometry."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import cKDTree

from rondelle import RondelleError
from rondelle.base.geometry import CardShape, Placement, flatten_curve
from rondelle.layout.candidates import Candidates
from rondelle.layout.drag import DragSolver
from rondelle.layout.holes import hollow_radii
from rondelle.layout.job import Constraints, Job, Piece
from rondelle.layout.packer import lay_out
from rondelle.layout.problem import PackingProblem
from rondelle.layout.search import pack
from rondelle.layout.solver import relax
from rondelle.layout.tuning import DEFAULT_TUNING
from rondelle.symbols import silhouette
from support import pictures

RULES = Constraints(CardShape("circle", 85), effort="quick")


def symbol(kind, random):
    """Its silhouette, and its opaque pixels in the unit frame."""
    alpha = pictures.shape(kind, random).getchannel("A")
    box, outline, _ = silhouette.fit_unit_frame(alpha)
    mask = np.asarray(alpha) > 127
    rows, columns = np.nonzero(mask & (~ndimage.binary_erosion(mask) | (random.random(mask.shape) < 0.02)))
    x, y = box.left + (columns + 0.5) / alpha.width * box.width, box.top + (rows + 0.5) / alpha.height * box.height
    return outline, x + 1j * y


def card_of(kinds, seed=0):
    random = np.random.default_rng(seed)
    outlines, pixels = zip(*(symbol(kind, random) for kind in kinds))
    return Job(tuple(Piece(outline, n / (len(kinds) - 1)) for n, outline in enumerate(outlines)), (seed,)), pixels


def assert_keeps_the_rules(layout, pixels, constraints):
    def tree(points):
        return cKDTree(np.column_stack([points.real, points.imag]))

    trees = [tree(placement.centre + placement.factor * points) for placement, points in zip(layout, pixels)]
    for a, b in itertools.combinations(trees, 2):
        assert a.query(b.data, distance_upper_bound=constraints.gap)[0].min() >= constraints.gap
    corners = np.array(flatten_curve(constraints.card.outline(), 40)[0])
    for start, end in zip(corners, np.roll(corners, -1)):  # the card is convex, so each edge is a wall
        if abs(end - start) > 1e-6:
            inward = 1j * (end - start) / abs(end - start)
            depths = (each.data @ (inward.real, inward.imag) - (start * inward.conjugate()).real for each in trees)
            assert min(depth.min() for depth in depths) >= constraints.margin - 0.005
    assert all(abs(placement.angle) <= constraints.rotation + 1e-3 for placement in layout)


def sizes(job, layout):
    return np.array([placement.scale * piece.silhouette.area**0.5 for piece, placement in zip(job.pieces, layout)])


@pytest.mark.parametrize("seed", range(40))
def test_gap_and_margin_hold_for_any_shapes_card_and_settings(seed):
    random = np.random.default_rng(seed)
    job, pixels = card_of(random.choice(pictures.KINDS, random.integers(2, 15)), seed)
    job = replace(job, pieces=tuple(replace(piece, weight=random.choice([0.7, 1, 1, 1.5])) for piece in job.pieces))
    card = CardShape(random.choice(["circle", "hexagon", "square", "rectangle"]), random.uniform(45, 160))
    constraints = Constraints(
        card, *random.uniform(0, 5, 2), random.uniform(1, 4), random.choice([0, 30, 180]), "quick"
    )
    (layout,) = pack([job], constraints)
    assert_keeps_the_rules(layout, pixels, constraints)


@pytest.mark.parametrize(
    ("kind", "count", "least"),
    [("needle", 8, 0.07), ("ring", 8, 0.11), ("star", 8, 0.3), ("square", 8, 0.52), ("blob", 33, 0.4)],
)
def test_cards_of_one_awkward_kind_are_still_well_filled(kind, count, least):
    job, pixels = card_of([kind] * count)
    constraints = replace(RULES, card=CardShape("circle", 85 if count == 8 else 150))
    (layout,) = pack([job], constraints)
    assert_keeps_the_rules(layout, pixels, constraints)
    assert (sizes(job, layout) ** 2).sum() / constraints.card.area > least


def test_one_needle_does_not_hold_the_others_back():
    job, _ = card_of(["blob"] * 7 + ["needle"], seed=3)
    assert (sizes(job, pack([job], RULES)[0]) ** 2).sum() / RULES.card.area > 0.42


def test_a_huge_gap_still_packs_until_there_is_no_room():
    job, pixels = card_of(["star"] * 7)
    constraints = replace(RULES, gap=28)
    assert_keeps_the_rules(pack([job], constraints)[0], pixels, constraints)
    with pytest.raises(RondelleError, match="Lower the gap"):
        pack([job], replace(RULES, gap=50))


def test_a_card_does_not_depend_on_those_packed_with_it():
    jobs = [card_of(["blob", "star", "square", "parts", "ring", "blob"], seed)[0] for seed in range(5)]
    assert pack(jobs, RULES) == [pack([job], RULES)[0] for job in jobs]


def test_the_solver_rounds_alike_for_one_candidate_and_for_many():
    """On large arrays NumPy may swap the operands of a complex product, which changes its last bit."""
    job, _ = card_of(["blob", "star", "square", "parts"] * 2)
    problem = PackingProblem([job], RULES, DEFAULT_TUNING)
    one = Candidates.from_layout(job, pack([job], RULES)[0], problem)
    many = one.repeat(200)
    phase = replace(DEFAULT_TUNING.phases.long_tighten, steps=5)
    assert relax(one, problem, phase)[0] == relax(many, problem, phase)[0]
    assert (one.centre == many.centre).all()


def test_size_ratio_and_weight():
    job, _ = card_of(["blob"] * 6)
    spread = {ratio: sizes(job, pack([job], replace(RULES, size_ratio=ratio))[0]) for ratio in (1, 3)}
    assert spread[1].max() / spread[1].min() < 1.06
    assert 2.7 < spread[3].max() / spread[3].min() < 3.5
    heavy = replace(job, pieces=(replace(job.pieces[0], weight=1.5), *job.pieces[1:]))
    weighed = sizes(heavy, pack([heavy], replace(RULES, size_ratio=1))[0])
    assert weighed[0] / weighed[1:].mean() == pytest.approx(1.5, rel=0.06)


def test_the_tuning_is_a_value_that_leaves_other_calls_alone():
    job, pixels = card_of(["blob", "star", "square"])
    usual = lay_out([(job, None)], RULES)
    one_start = replace(DEFAULT_TUNING.budgets, quick=replace(DEFAULT_TUNING.budgets.quick, starts=1))
    tuned = lay_out([(job, None)], RULES, replace(DEFAULT_TUNING, budgets=one_start))
    assert tuned != usual == lay_out([(job, None)], RULES)
    assert_keeps_the_rules(tuned[0], pixels, RULES)


def test_nothing_can_nest_between_parts_or_deep_in_a_hollow():
    for draw in (
        lambda pen: (pen.circle((100, 200), 70, 255), pen.circle((300, 200), 70, 255)),
        lambda pen: pen.arc((10, 10, 390, 390), 50, 310, 255, 30),
    ):
        alpha = Image.new("L", (400, 400))
        draw(ImageDraw.Draw(alpha))
        mask = silhouette.fit_unit_frame(alpha).silhouette.mask()
        assert mask[len(mask) // 2, len(mask) // 2]


def test_the_hollow_of_a_crescent_counts_as_a_hole_until_a_symbol_pokes_in():
    alpha = Image.new("L", (400, 400))
    (pen := ImageDraw.Draw(alpha)).circle((200, 200), 190, 255)
    disc = silhouette.fit_unit_frame(alpha).silhouette
    pen.circle((260, 200), 165, 0)
    crescent = silhouette.fit_unit_frame(alpha).silhouette
    job = Job((Piece(crescent, 1), Piece(disc, 0)), (0,))
    problem = PackingProblem([job], RULES, DEFAULT_TUNING)

    def holes(disc_at):
        candidate = Candidates.from_layout(job, [Placement(0, 0, 20, 0), Placement(disc_at, 0, 5, 0)], problem)
        return hollow_radii(candidate, problem)[0] * 42.5

    assert holes(-30) == pytest.approx([165 / 190 * 20, 0], rel=0.3)
    assert holes(12)[0] < 0.8 * holes(-30)[0]


def test_a_pin_stays_and_a_pin_off_the_card_is_brought_back():
    job, pixels = card_of(["blob"] * 6)
    for pin, stays in ((Placement(5, -8, 14, 30), True), (Placement(40, 0, 14, 30), False)):
        pinned = replace(job, pieces=(replace(job.pieces[0], pin=pin), *job.pieces[1:]))
        (layout,) = lay_out([(pinned, None)], RULES)
        assert (layout[0] == pytest.approx(pin, abs=1e-3)) == stays
        assert_keeps_the_rules(layout, pixels, RULES)


@pytest.mark.parametrize("seed", range(6))
def test_symbols_flow_around_a_dragged_one(seed):
    job, pixels = card_of(["blob", "star", "square", "parts"] * 2, seed)
    (layout,) = pack([job], RULES)
    drag, start = DragSolver(job, layout, RULES, 4), layout[4]
    goal = 15 * np.exp(2j * math.pi * seed / 6)
    for share in np.linspace(0, 1, 40):
        point = start.centre + share * (goal - start.centre)
        drag.move(start._replace(x=point.real, y=point.imag))
    finished = drag.finish()
    assert abs(finished[4].centre - goal) < 0.1
    assert_keeps_the_rules(finished, pixels, RULES)
    assert (sizes(job, finished) ** 2).sum() > 0.7 * (sizes(job, layout) ** 2).sum()
