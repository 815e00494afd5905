"""Placing vectors, and their labels, on a plane."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats

WIDTH, HEIGHT = 960, 480

_MARGINS = np.array([110, 36])
_STRESS_STEPS = 200
_LETTER_WIDTH, _LINE_HEIGHT, _CLEARANCE = 7.4, 16, 8


class Point(NamedTuple):
    x: float
    y: float
    label_x: float  # of the label's middle
    label_y: float


def lay_out(vectors: Floats, labels: Sequence[str]) -> list[Point]:
    places = flattened(vectors)
    places -= places.min(axis=0)
    places = _MARGINS + places / places.max(axis=0).clip(1e-9) * ([WIDTH, HEIGHT] - 2 * _MARGINS)
    boxes = [np.array([*place, 5, 5]) for place in places]  # a middle and two half sizes
    points = []
    for place, label in zip(places, labels, strict=True):
        half = np.array([len(label) * _LETTER_WIDTH, _LINE_HEIGHT]) / 2
        ways = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]
        middles = place + np.array(ways) * (half + _CLEARANCE)
        taken = np.array(boxes)
        overlaps = (taken[:, 2:] + half - np.abs(middles[:, None] - taken[:, :2])).clip(0)
        outside = (np.abs(middles - [WIDTH / 2, HEIGHT / 2]) + half > [WIDTH / 2, HEIGHT / 2]).any(
            1
        )
        middle = middles[np.argmin(overlaps.prod(axis=2).sum(axis=1) + 1e6 * outside)]
        boxes.append(np.array([*middle, *half]))
        points.append(Point(*np.round([*place, *middle], 1).tolist()))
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
