"""SciPy, which only the tests install, says what is right."""

import numpy as np
import pytest
from scipy import ndimage

from rondelle.base import filters, masks

SHAPES = [(1, 1), (1, 40), (33, 1), (2, 3), (37, 52)]


def some_masks():
    rng = np.random.default_rng(0)
    for shape in SHAPES:
        for share in (0, 0.02, 0.4, 0.6, 0.97, 1):
            yield rng.random(shape) < share
    yield np.rot90(ndimage.gaussian_filter(rng.random((80, 60)), 3) > 0.5)


def some_values():
    rng = np.random.default_rng(0)
    return [rng.random(shape, np.float32) for shape in (*SHAPES, (20, 30, 3), (50,))]


def test_parts_and_holes():
    for mask in some_masks():
        for diagonally in (False, True):
            labels, count = masks.label(mask, diagonally)
            wanted, wanted_count = ndimage.label(mask, np.ones((3, 3)) if diagonally else None)
            assert np.array_equal(labels, wanted) and count == wanted_count
            assert masks.find_objects(labels) == ndimage.find_objects(wanted)
        assert np.array_equal(masks.fill_holes(mask), ndimage.binary_fill_holes(mask))


@pytest.mark.parametrize("steps", [1, 3])
def test_growing_and_shrinking(steps):
    for mask in some_masks():
        assert np.array_equal(masks.dilate(mask, steps), ndimage.binary_dilation(mask, iterations=steps))
        assert np.array_equal(masks.erode(mask, steps), ndimage.binary_erosion(mask, iterations=steps))


@pytest.mark.parametrize("most", [0.5, 1, 4.8, 5, 200])
def test_distances(most):
    for mask in filter(np.any, some_masks()):
        wanted = ndimage.distance_transform_edt(~mask)
        assert np.allclose(masks.distance_to(mask), wanted)
        assert np.allclose(masks.distance_to(mask, most), np.minimum(wanted, most))
        assert np.array_equal(masks.dilate_by_disc(mask, most), wanted <= most)


@pytest.mark.parametrize(("beyond", "mode"), [("symmetric", "reflect"), ("constant", "constant"), ("wrap", "wrap")])
def test_blurs_and_slopes(beyond, mode):
    for values in some_values():
        widths = (1.7, 1.7, 0)[: values.ndim]
        for along, order in ((None, (0, 0, 0)), (0, (1, 0, 0)), (1, (0, 1, 0))):
            wanted = ndimage.gaussian_filter(values, widths, order[: values.ndim], mode=mode)
            assert np.allclose(filters.gaussian_filter(values, 1.7, beyond, slope_along=along), wanted, atol=1e-6)


@pytest.mark.parametrize("side", [1, 3, 7, 21, 61])
def test_squares(side):
    for values in some_values():
        size = (side, side, 1)[: values.ndim]
        assert np.allclose(filters.uniform_filter(values, side), ndimage.uniform_filter(values, size, mode="nearest"))
        for each in (values, values > 0.5):
            assert np.array_equal(
                filters.maximum_filter(each, side), ndimage.maximum_filter(each, size, mode="nearest")
            )
            assert np.array_equal(
                filters.minimum_filter(each, side), ndimage.minimum_filter(each, size, mode="nearest")
            )


def test_sampling_and_the_laplacian():
    for values in some_values():
        places = np.random.default_rng(1).uniform(-3, 55, (values.ndim, 200))
        wanted = ndimage.map_coordinates(values, places, order=1, mode="nearest")
        assert np.allclose(filters.map_coordinates(values, places), wanted, atol=1e-6)
        assert values.ndim != 2 or np.allclose(filters.laplacian(values), ndimage.laplace(values), atol=1e-6)
