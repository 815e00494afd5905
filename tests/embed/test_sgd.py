"""The kernels against fastText's update rule, written out plainly."""

import numpy as np
import pytest

from mwealign.embed.batches import lay_out
from mwealign.embed.negatives import NegativeSampler
from mwealign.embed.sgd import Batch, train_batch
from mwealign.embed.steps import GROUP
from mwealign.embed.weights import ONE, Parameters

WORDS, DIM, WIDTH, WINDOW, TOKENS = 12, 43, 64, 3, 301


def plain_step(inputs, outputs, examples, negatives, rate):
    """Each example is its input rows and its target. All see the weights as they were before."""
    changes = np.zeros_like(inputs), np.zeros_like(outputs)
    for rows, target in examples:
        hidden = inputs[rows].mean(axis=0)
        for row in (target, *(row for row in negatives if row != target)):
            error = rate * ((row == target) - 1 / (1 + np.exp(-outputs[row] @ hidden)))
            np.add.at(changes[0], rows, error * outputs[row])
            changes[1][row] += error * hidden
    inputs += changes[0]
    outputs += changes[1]


def train_both_ways(skipgram, span, rate, negatives=3, repeats=1):
    """Our weights, as the mean of some `repeats` that round differently; theirs; and the first."""
    random = np.random.default_rng(0)
    counts = random.integers(1, 5, WORDS)
    offsets = np.append(0, counts.cumsum())
    inputs, outputs = (
        np.pad(random.normal(0, 0.3 * ONE, (rows, DIM)), [(0, 0), (0, WIDTH - DIM)]).astype("i2")
        for rows in (offsets[-1], WORDS)
    )
    start = inputs / ONE, outputs / ONE
    expected = inputs / ONE, outputs / ONE
    words = random.integers(WORDS, size=TOKENS, dtype=np.int32)
    laid = lay_out(words, np.array([20, 21, 150]), skipgram, WINDOW, random)
    draws = len(laid[0]) // (1 if skipgram else GROUP) + 1
    distinct = np.argsort(random.random((draws, WORDS)))[:, :negatives].astype(np.int32)
    model = Parameters(inputs, outputs, np.arange(offsets[-1], dtype=np.int32), offsets)
    batch = Batch.of(*laid, distinct, model, span, skipgram, WINDOW)

    def context(centre, stride):
        window = range(batch.first[centre], batch.last[centre] + 1, stride)
        return [range(*offsets[batch.words[p] :][:2]) for p in window if p != centre]

    for draw, drawn in enumerate(batch.negatives[:-1]):
        if skipgram:
            examples = [(list(rows), batch.words[draw]) for rows in context(draw, 1)]
        else:
            centres = range(draw * GROUP, (draw + 1) * GROUP)
            examples = [
                ([r for w in context(c, GROUP) for r in w], batch.words[c]) for c in centres
            ]
        examples = [example for example in examples if example[0]]
        for first in range(0, len(examples), GROUP):
            plain_step(*expected, examples[first : first + GROUP], drawn, rate)

    found = np.zeros(inputs.shape), np.zeros(outputs.shape)
    for _ in range(repeats):
        trained = model._replace(inputs=inputs.copy(), outputs=outputs.copy())
        train_batch(trained, batch, skipgram, DIM, rate, random)
        for mean, rows in zip(found, trained, strict=False):
            assert not rows[:, DIM:].any()
            mean += rows / ONE / repeats
    return found, expected, start


def assert_close(found, expected, start, share):
    """To within a share of how far the weights moved."""
    for ours, theirs, before in zip(found, expected, start, strict=True):
        assert np.linalg.norm(ours - theirs) < share * np.linalg.norm(theirs - before)


@pytest.mark.parametrize("skipgram", [False, True])
@pytest.mark.parametrize("negatives", [1, 3, 6])
def test_updates_are_fasttexts(skipgram, negatives):
    # CBOW hands its gradients out a little later, which shows unless the rate is low.
    rate, share = (0.05, 3e-3) if skipgram else (2e-3, 3e-2)
    assert_close(*train_both_ways(skipgram, TOKENS + 9, rate, negatives, 2000), share)


@pytest.mark.parametrize("skipgram", [False, True])
@pytest.mark.parametrize("span", [0, 10])
def test_short_cache_spans_stay_close(skipgram, span):
    assert_close(*train_both_ways(skipgram, span, rate=0.01, repeats=20), share=0.1)


def test_updates_of_less_than_a_unit_still_add_up():
    found, expected, start = train_both_ways(True, 10, rate=2e-4, repeats=20)
    for ours, theirs, before in zip(found, expected, start, strict=True):
        moved, should_move = (ours - before).ravel(), (theirs - before).ravel()
        assert moved @ should_move / (should_move @ should_move) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("skipgram", [False, True])
def test_a_window_is_the_neighbours_within_a_line(skipgram):
    random = np.random.default_rng(0)
    line_ends = np.unique(random.integers(TOKENS, size=30))
    laid, first, last = lay_out(np.arange(TOKENS), line_ends, skipgram, WINDOW, random)
    stride, sizes = 1 if skipgram else GROUP, set()
    assert set(laid) == set(range(TOKENS))
    for centre, word in enumerate(laid):
        window = laid[first[centre] : last[centre] + 1 : stride]
        assert word in window
        assert (np.diff(window) == 1).all()
        assert len(set(np.searchsorted(line_ends, window, "right"))) == 1
        sizes.add(len(window))
    assert max(sizes) == 2 * WINDOW + 1


def test_negatives_follow_the_root_of_the_counts():
    counts = np.array([10_000, 900, 400, 100, 25, 1])
    random = np.random.default_rng(0)
    drawn = NegativeSampler(counts, 0.5, random).draw(300_000, 5, random)
    shares = np.bincount(drawn.ravel()) / drawn.size
    np.testing.assert_allclose(shares, np.sqrt(counts) / np.sqrt(counts).sum(), atol=0.003)
