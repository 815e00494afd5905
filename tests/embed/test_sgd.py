"""The kernel against fastText's update rule, written out plainly."""

import numpy as np
import pytest

from mwealign.embed import sgd
from mwealign.embed.batches import plan_visits
from mwealign.embed.negatives import NegativeSampler
from mwealign.runtime.lanes import as_storage, storage_type

WORDS, WIDTH, WINDOW, TOKENS = 12, 64, 3, 300


def plain_update(inputs, outputs, rows, predicted, rate):
    hidden = inputs[rows].mean(axis=0)
    gradient = np.zeros(WIDTH)
    for place, row in enumerate(predicted):
        logit = np.round(outputs[row] @ hidden * 32) / 32  # the steps of the sigmoid's table
        error = rate * ((place == 0) - 1 / (1 + np.exp(-logit)))
        gradient += error * outputs[row]
        outputs[row] += error * hidden
    np.add.at(inputs, rows, gradient)


def train_both_ways(dtype, skipgram, span, rate, negatives=3):
    random = np.random.default_rng(0)
    counts = random.integers(1, 5, WORDS)
    offsets = np.append(0, counts.cumsum())
    inputs = random.normal(0, 0.3, (offsets[-1], WIDTH)).astype(dtype)
    outputs = random.normal(0, 0.3, (WORDS, WIDTH)).astype(dtype)
    start, expected = outputs.astype(float), (inputs.astype(float), outputs.astype(float))

    words = random.integers(WORDS, size=TOKENS, dtype=np.int32)
    radius, centres = random.integers(1, WINDOW + 1, TOKENS), np.arange(TOKENS)
    first, last = np.maximum(centres - radius, 0), np.minimum(centres + radius, TOKENS - 1)
    steps = []
    for centre in centres:
        context = [words[p] for p in range(first[centre], last[centre] + 1) if p != centre]
        given, targets = ([words[centre]], context) if skipgram else (context, [words[centre]])
        rows = [row for word in given for row in range(offsets[word], offsets[word + 1])]
        for target in targets:
            steps.append(
                [target, *random.choice(np.delete(range(WORDS), target), negatives, replace=False)]
            )
            plain_update(*expected, rows, steps[-1], rate)

    slots, *visits = plan_visits(words, WORDS, span, WINDOW)
    batch = sgd.Batch(
        first, last, offsets[words], counts[words], slots, *visits, np.array(steps, np.int32)
    )
    model = sgd.Parameters(
        as_storage(inputs), as_storage(outputs), np.arange(offsets[-1], dtype=np.int32), offsets
    )
    work = sgd.Workspace.allocate(slots.max() + 1, WIDTH, negatives, WINDOW)
    sgd.train_batch(model, batch, work, skipgram, WINDOW, np.float32(rate))
    return (inputs, outputs), expected, start


@pytest.mark.parametrize("skipgram", [False, True])
@pytest.mark.parametrize("negatives", [3, 4])
def test_updates_are_fasttexts(skipgram, negatives):
    found, expected, _ = train_both_ways(np.float32, skipgram, TOKENS, 0.05, negatives)
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=5e-4)


@pytest.mark.parametrize("span", [0, 10])
def test_short_visits_stay_close(span):
    found, expected, _ = train_both_ways(storage_type(), False, span, rate=0.01)
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=0.01)


def test_updates_too_small_for_16_bits_still_add_up():
    (_, outputs), (_, expected), start = train_both_ways(storage_type(), True, 10, rate=2e-4)
    large = np.abs(start) > 0.25  # where every single update is under half a unit in the last place
    moved, should_move = (outputs - start)[large], (expected - start)[large]
    assert moved @ should_move / (should_move @ should_move) == pytest.approx(1, abs=0.15)


def test_negatives_follow_the_root_of_the_counts_and_avoid_the_target():
    counts = np.array([10_000, 900, 400, 100, 25, 1])
    targets = np.full(100_000, 1, np.int32)
    random = np.random.default_rng(0)
    drawn = NegativeSampler(counts, 0.5, random).beside(targets, 5, random)
    expected = np.sqrt(counts) * (np.arange(6) != 1)
    shares = np.bincount(drawn[:, 1:].ravel()) / 500_000
    np.testing.assert_allclose(shares, expected / expected.sum(), atol=0.003)
    assert shares[1] == 0
