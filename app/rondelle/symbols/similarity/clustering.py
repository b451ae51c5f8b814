"""Sort descriptors into clusters, each of which is one person or one thing."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

HALF_OPAQUE = 127  # of 255
# Of a histogram, along Y, Cb and Cr. Brightness changes most from one photo to the next, so it has the fewest.
# The others are odd, so that grey lies in the middle of a bin, where a slight tint does not move it to the next.
BINS = (3, 15, 15)


def colours_of(sticker: Image.Image) -> bytes:
    """Return the square roots of the histogram of an RGBA image. The dot product of two is Bhattacharyya's overlap."""
    is_opaque = np.asarray(sticker.getchannel("A")) > HALF_OPAQUE
    colours = np.asarray(sticker.convert("RGB").convert("YCbCr"))[is_opaque]
    counts, _ = np.histogramdd(colours, BINS, [(0, 256)] * 3)
    return as_descriptor(np.sqrt(counts / max(counts.sum(), 1)))


def as_descriptor(vector: np.ndarray) -> bytes:
    """Return a vector as it is kept."""
    return vector.astype(np.float32).tobytes()


def dot_products(descriptors: Sequence[bytes]) -> np.ndarray:
    """Return the dot product of each descriptor with each."""
    vectors = np.array([np.frombuffer(descriptor, np.float32) for descriptor in descriptors])
    return vectors @ vectors.T


def distances(descriptors: Sequence[bytes]) -> np.ndarray:
    """Return the Euclidean distance from each descriptor to each."""
    products = dot_products(descriptors)
    squares = products.diagonal()
    return np.sqrt((squares[:, None] + squares - 2 * products).clip(min=0))


def average_linkage(distance: np.ndarray, within: float) -> list[list[int]]:
    """Merge the two nearest clusters, by the mean distance of their members, for as long as that is `within`.

    Return the indices in each cluster of two or more. Two items at an infinite distance never share a cluster.
    """
    distance = distance.astype(np.float32)
    np.fill_diagonal(distance, np.inf)
    clusters = [[index] for index in range(len(distance))]
    while True:
        one, other = divmod(int(distance.argmin()), len(distance))
        if distance[one, other] > within:
            return [sorted(cluster) for cluster in clusters if len(cluster) > 1]
        sizes = len(clusters[one]), len(clusters[other])
        merged = (sizes[0] * distance[one] + sizes[1] * distance[other]) / sum(sizes)
        distance[one, :] = distance[:, one] = merged
        distance[other, :] = distance[:, other] = np.inf
        clusters[one] += clusters[other]
        clusters[other] = []
