"""Find the scraps that erasing has cut off a picture. All masks here are arrays of booleans."""

import numpy as np

from rondelle.base import masks

# A piece is a scrap if its area is below both these shares:
OF_WHAT_IT_WAS = 0.15
OF_THE_LARGEST = 0.2  # of the pieces that are left


def find_scraps(before: np.ndarray, after: np.ndarray, added_before: np.ndarray, added_after: np.ndarray) -> np.ndarray:
    """Return the pieces of `after` that are mere scraps of a piece of `before`.

    What the user has added is no scrap, unless they have erased nearly all of that too.
    """
    pieces, is_remnant = _remnants(before, after)
    areas = np.bincount(pieces[after], minlength=len(is_remnant))
    is_scrap = is_remnant & (areas < OF_THE_LARGEST * areas.max())
    if is_scrap.any() and added_after.any():
        additions, is_added_remnant = _remnants(added_before, added_after)
        is_scrap[pieces[added_after & ~is_added_remnant[additions]]] = False
    return np.asarray(is_scrap[pieces])


def _remnants(before: np.ndarray, after: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the pieces of `after`. Return that, and for each number whether it is only a small part of what it was."""
    old_pieces, _ = masks.label(before | after, diagonally=True)
    pieces, count = masks.label(after, diagonally=True)
    old_areas = np.zeros(count + 1, int)
    old_areas[pieces[after]] = np.bincount(old_pieces.ravel())[old_pieces[after]]
    areas = np.bincount(pieces[after], minlength=count + 1)
    return pieces, areas < OF_WHAT_IT_WAS * old_areas
