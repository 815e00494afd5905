"""Fitting a `Perceptron` by AdamW, and storing it."""

from itertools import chain, pairwise

import numpy as np

from mwealign.kernels.perceptron import Perceptron
from mwealign.translate.loglinear import log_softmax

RATE, PAIRS_PER_STEP, MOST_ROWS_PER_STEP = 4e-3, 3000, 256


def fit_network(names, features, is_right, is_usable, weights, widths, epochs, dropout, decay=0.5):
    """`features` are by row, option and name.

    Each row is a softmax over its usable options, of which any right one will do. Without
    `is_usable`, each row is one option, and the loss is logistic.
    A row lacks each feature with the chance `dropout`.
    """
    random = np.random.default_rng(0)
    sample = features[:: max(len(features) * features.shape[1] // 200_000, 1)].astype(np.float32)
    means, spreads = sample.mean(axis=(0, 1), dtype=float), sample.std(axis=(0, 1), dtype=float)
    scales = np.where(spreads > 0, 1 / spreads.clip(0.03), 0).astype(np.float32)
    means, sizes = means.astype(np.float32), [len(names), *widths, 1]
    layers = [
        [
            random.normal(0, rows**-0.5, (rows, columns)).astype(np.float32),
            np.zeros(columns, np.float32),
        ]
        for rows, columns in pairwise(sizes)
    ]
    parameters = list(chain(*layers))
    firsts, seconds = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    size = min(PAIRS_PER_STEP // features.shape[1], MOST_ROWS_PER_STEP)
    batches = [
        rows
        for _ in range(epochs)
        for rows in np.array_split(random.permutation(len(features)), len(features) // size)
    ]
    for step, rows in enumerate(batches, 1):
        is_kept = random.random((len(rows), 1, len(names))) >= dropout
        inputs = (features[rows].astype(np.float32) - means) * (scales / (1 - dropout) * is_kept)
        values = [inputs.reshape(-1, len(names))]
        for number, (matrix, bias) in enumerate(layers, 1):
            found = values[-1] @ matrix + bias
            values.append(found if number == len(layers) else np.maximum(found, 0, out=found))
        usable = None if is_usable is None else is_usable[rows]
        slope = _slope(values.pop().reshape(len(rows), -1), is_right[rows], usable)
        slope = (slope * weights[rows, None]).astype(np.float32).reshape(-1, 1)
        slopes = []
        for (matrix, _), inputs in zip(layers[::-1], values[::-1], strict=True):
            slopes[:0] = inputs.T @ slope, slope.sum(axis=0)
            if inputs is not values[0]:
                slope = (slope @ matrix.T) * (inputs > 0)
        rate = RATE * min(step / 50, 1 - step / (len(batches) + 1))
        for each, slope, first, second in zip(parameters, slopes, firsts, seconds, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            each -= rate * (first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8) + decay * each)
    matrix = layers[0][0] * scales[:, None]
    return Perceptron(
        list(names), [(matrix, layers[0][1] - means @ matrix), *map(tuple, layers[1:])]
    )


def _slope(scores, is_right, is_usable):
    if is_usable is None:
        return 1 / (1 + np.exp(-scores.clip(-30, 30))) - is_right
    everyone, right = (
        log_softmax(np.where(kept, scores, -np.inf)) for kept in (is_usable, is_right)
    )
    return np.exp(everyone) - np.exp(right)


def as_record(network):
    """What `Perceptron.from_record` reads."""
    rounded = np.vectorize(lambda value: float(f"{value:.5g}"))
    layers = [[rounded(array).tolist() for array in layer] for layer in network.layers]
    return {"names": network.names, "layers": layers}
