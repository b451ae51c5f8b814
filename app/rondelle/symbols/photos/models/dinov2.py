"""DINOv2-small, a vision transformer that describes what a picture shows. It is simple enough to run in NumPy.

A picture becomes a row of numbers, a *token*, for each patch of it, and one more, the class token, for the whole.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from rondelle.symbols.photos.models.roles import ModelFile, Runtime
from rondelle.symbols.photos.models.u2netp import IMAGENET_DEVIATION, IMAGENET_MEAN

SIDE = 224  # pixels
PATCH_SIDE = 14  # pixels
GRID = SIDE // PATCH_SIDE  # patches along each side
LAYERS = 12
HEADS = 6
NORM_EPSILON = 1e-6

Weights = dict[str, np.ndarray]


class DinoV2:
    """A `ThingDescriber`. Its input is RGB, normalised as for ImageNet, and its descriptor is the class token."""

    file = ModelFile(
        name="dinov2-small.safetensors",
        size=88_249_960,
        sha256="ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        addresses=(
            "https://huggingface.co/facebook/dinov2-small/resolve/"
            "ed25f3a31f01632728cabb09d1542f84ab7b0056/model.safetensors",
        ),
        credit="DINOv2-small (Maxime Oquab and others at Meta AI, Apache 2.0)",
    )
    side = SIDE
    same_from = 0.42
    same_with_faces_from = 0.85  # the heads of two people reach 0.8

    def describe(self, square: Image.Image, runtime: Runtime) -> np.ndarray:
        """Return the descriptor, of length 1, of an RGB square."""
        weights = _load(runtime.folder / self.file.name)
        pixels = (np.asarray(square) / 255 - IMAGENET_MEAN) / IMAGENET_DEVIATION
        tokens = _embed(pixels.astype(np.float32), weights)
        for number in range(LAYERS):
            tokens = _transform(tokens, weights, f"encoder.layer.{number}")
        class_token = _layer_norm(tokens[0], weights, "layernorm")
        return class_token / np.linalg.norm(class_token)


@cache
def _load(path: Path) -> Weights:
    """Return the weights by their names, with the position embeddings resized to our grid of patches."""
    from safetensors.numpy import load_file

    weights = load_file(path)
    positions = weights["embeddings.position_embeddings"][0]
    of_class, of_patches = positions[:1], positions[1:]
    trained_grid = math.isqrt(len(of_patches))
    planes = of_patches.T.reshape(-1, trained_grid, trained_grid)
    resized = np.array([Image.fromarray(plane).resize((GRID, GRID), Image.Resampling.BICUBIC) for plane in planes])
    weights["positions"] = np.concatenate([of_class, resized.reshape(len(planes), -1).T])
    return weights


def _embed(pixels: np.ndarray, weights: Weights) -> np.ndarray:
    """Return the class token, followed by a token for each patch."""
    patches = pixels.reshape(GRID, PATCH_SIDE, GRID, PATCH_SIDE, 3)
    patches = patches.transpose(0, 2, 4, 1, 3)  # row, column, channel, y, x
    patch_tokens = _linear(patches.reshape(GRID * GRID, -1), weights, "embeddings.patch_embeddings.projection")
    class_token = weights["embeddings.cls_token"][0]
    return np.concatenate([class_token, patch_tokens]) + weights["positions"]


def _transform(tokens: np.ndarray, weights: Weights, layer: str) -> np.ndarray:
    """Return the tokens after one transformer block."""
    normalised = _layer_norm(tokens, weights, f"{layer}.norm1")
    attended = _attention(normalised, weights, f"{layer}.attention")
    tokens = tokens + attended * weights[f"{layer}.layer_scale1.lambda1"]

    normalised = _layer_norm(tokens, weights, f"{layer}.norm2")
    hidden = _gelu(_linear(normalised, weights, f"{layer}.mlp.fc1"))
    mixed = _linear(hidden, weights, f"{layer}.mlp.fc2")
    return tokens + mixed * weights[f"{layer}.layer_scale2.lambda1"]


def _attention(tokens: np.ndarray, weights: Weights, name: str) -> np.ndarray:
    """Return the tokens after multi-head self-attention."""

    def by_head(part: str) -> np.ndarray:
        projected = _linear(tokens, weights, f"{name}.attention.{part}")
        return projected.reshape(len(tokens), HEADS, -1).swapaxes(0, 1)

    query, key, value = by_head("query"), by_head("key"), by_head("value")
    scores = (query / math.sqrt(query.shape[-1])) @ key.swapaxes(1, 2)
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    attended = shares @ value / shares.sum(axis=-1, keepdims=True)
    return _linear(attended.swapaxes(0, 1).reshape(tokens.shape), weights, f"{name}.output.dense")


def _linear(tokens: np.ndarray, weights: Weights, name: str) -> np.ndarray:
    bias = weights[f"{name}.bias"]
    matrix = weights[f"{name}.weight"].reshape(len(bias), -1)
    return tokens @ matrix.T + bias


def _layer_norm(tokens: np.ndarray, weights: Weights, name: str) -> np.ndarray:
    centred = tokens - tokens.mean(axis=-1, keepdims=True)
    variance = (centred * centred).mean(axis=-1, keepdims=True)
    return centred / np.sqrt(variance + NORM_EPSILON) * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def _gelu(values: np.ndarray) -> np.ndarray:
    """Return the usual approximation of GELU, since NumPy has no error function."""
    inner = math.sqrt(2 / math.pi) * values * (1 + 0.044715 * values * values)
    return 0.5 * values * (1 + np.tanh(inner))
