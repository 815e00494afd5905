"""Placing vectors, and their labels, on a plane."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from mwealign.kernels.arrays import Floats

WIDTH = 960

_MARGINS = np.array([110, 36])
_STRESS_STEPS = 200
_LETTER_WIDTH, _LINE_HEIGHT, _CLEARANCE = 8.2, 19, 7
_WAYS = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)])


class Point(NamedTuple):
    x: float
    y: float
    label_x: float  # of the label's middle
    label_y: float
    is_far: bool  # whether the label had no room beside it, and needs a line


def height_for(labels: int) -> int:
    return max(480, 7 * labels)


def lay_out(vectors: Floats, labels: Sequence[str]) -> list[Point]:
    """Each label takes the nearest place where it covers no point and no earlier label."""
    size, places = np.array([WIDTH, height_for(len(labels))]), flattened(vectors)
    places -= places.min(axis=0)
    places = _MARGINS + places / places.max(axis=0).clip(1e-9) * (size - 2 * _MARGINS)
    grid = np.mgrid[0 : size[0] : _LINE_HEIGHT, 0 : size[1] : _LINE_HEIGHT / 2].reshape(2, -1).T
    boxes = [np.array([*place, 5, 5]) for place in places]  # a middle and two half sizes
    points = []
    for place, label in zip(places, labels, strict=True):
        letters = sum(1 + (east_asian_width(each) in "WF") for each in label)
        half = np.array([letters * _LETTER_WIDTH, _LINE_HEIGHT]) / 2
        further = grid[np.argsort(np.linalg.norm(grid - place, axis=1))]
        middles, taken = np.vstack([place + _WAYS * (half + _CLEARANCE), further]), np.array(boxes)
        is_free = (np.abs(middles - size / 2) + half <= size / 2).all(axis=1)
        for x, y, half_width, half_height in taken:
            is_apart = np.abs(middles[:, 0] - x) >= half[0] + half_width
            is_free &= is_apart | (np.abs(middles[:, 1] - y) >= half[1] + half_height)
        chosen = int(is_free.argmax())
        boxes.append(np.array([*middles[chosen], *half]))
        x, y, label_x, label_y = np.round([*place, *middles[chosen]], 1).tolist()
        points.append(Point(x, y, label_x, label_y, chosen >= len(_WAYS)))
    return points


def flattened(vectors: Floats) -> np.ndarray:
    """Points whose distances are near the vectors': stress majorisation from the principal axes."""
    centred = vectors.astype(np.float64) - vectors.mean(axis=0)
    wanted = np.linalg.norm(centred[:, None] - centred, axis=2)
    u, s, _ = np.linalg.svd(centred, full_matrices=False)
    places = np.pad(u * s, ((0, 0), (0, 2)))[:, :2]
    for _ in range(_STRESS_STEPS):
        offsets = places[:, None] - places
        stretch = wanted / np.linalg.norm(offsets, axis=2).clip(1e-9)
        places = (stretch[:, :, None] * offsets).mean(axis=1)
    return places
