"""Counting phrases, against a plain count of every run of words."""

import re
from collections import defaultdict

import numpy as np
import pytest

from mwealign.parallel.executors import Executor
from mwealign.phrases import ngrams
from mwealign.phrases.keys import TAG_BITS, lemma_hash, phrase_key
from mwealign.phrases.ngrams import TokenTable, count_phrases
from mwealign.phrases.word_classes import BREAK, CONTENT, FUNCTION, RARE


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("most", [10_000, 50])
def test_counts_and_samples_are_those_of_a_plain_count(monkeypatch, threads, most):
    monkeypatch.setattr(ngrams, "_TOKENS_PER_JOB", 997)
    monkeypatch.setattr(ngrams, "_TOKENS_PER_RANGE", 3001)
    classes = np.uint8([BREAK, RARE, FUNCTION, FUNCTION, *[CONTENT] * 4])
    lemmas = [*"_?abcde", "e"]  # the last two tokens are forms of one word
    hashes = np.array(list(map(lemma_hash, lemmas)), np.uint64)
    ids = np.random.default_rng(0).integers(8, size=20_000, dtype=np.int32)

    starts = defaultdict(list)
    for start in range(len(ids)):
        for end in range(start + 1, min(start + 7, len(ids)) + 1):
            run = "".join(lemmas[token] for token in ids[start:end])
            if not re.search(r"[_?]|[ab]{4}|.[ab]$", run):
                starts[run].append(start)

    def least(run):
        return 18 if len(run) > 1 and run[0] in "ab" else 4.8 if len(run) > 4 else 3

    expected = {run: found for run, found in starts.items() if len(found) >= least(run)}
    counted = count_phrases(ids, TokenTable(hashes, classes), 3, most, Executor(threads), 10)
    assert len(counted.keys) == min(len(expected), 5 + most)
    for number, length in enumerate(counted.lengths):
        sample = counted.positions[counted.offsets[number] : counted.offsets[number + 1]]
        run = "".join(lemmas[token] for token in ids[sample[0] : sample[0] + length])
        every = expected.pop(run)
        assert int(counted.keys[number]) & ~TAG_BITS == phrase_key(map(lemma_hash, run))
        assert counted.counts[number] == len(every)
        assert len(set(sample) & set(every)) == min(len(every), 10)
    if expected:
        kept = counted.counts / ngrams._handicaps(counted.keys)
        assert (
            max(3 * len(found) / least(run) for run, found in expected.items()) <= kept.min() + 1e-9
        )
