import math
import random
from collections import Counter

import numpy as np
import pytest
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures, TrigramAssocMeasures
from samples import cupt

from mwealign import MwealignError, Tokenizer, api
from mwealign.phrases import counting


def found(corpus, **options):
    report = api.discover(corpus, **{"lang": "en", "min_count": 2, "measure": "dice"} | options)
    return {candidate.expression: candidate for candidate in report.candidates}


def test_scores_are_nltks(write):
    rng = random.Random(0)
    words = " ".join(rng.choices(["aa", "bb", "cc dd", "ee", "dd ee ff", ","], k=3000)).split()
    ours = found(write("c.txt", " ".join(words)), lemmas=False)
    finder = BigramCollocationFinder.from_words(words)
    finder.apply_word_filter(lambda word: word == ",")
    finder.apply_freq_filter(2)
    assert {tuple(text.split()) for text in ours if text.count(" ") == 1} == set(finder.ngram_fd)
    measures = BigramAssocMeasures
    for pair in finder.ngram_fd:
        dice, pmi, ratio, frequency = (
            finder.score_ngram(measure, *pair)
            for measure in (
                measures.dice,
                measures.pmi,
                measures.likelihood_ratio,
                measures.raw_freq,
            )
        )
        expected = [dice, pmi, math.copysign(ratio, pmi), frequency]
        assert list(ours[" ".join(pair)].scores.values()) == pytest.approx(expected, abs=1e-6)

    triple, singles = ours["dd ee ff"], tuple(map(words.count, ("dd", "ee", "ff")))
    assert triple.count == words.count("ff")
    pmi = TrigramAssocMeasures.pmi(triple.count, None, singles, len(words))
    assert triple.scores["pmi"] == pytest.approx(pmi)
    assert triple.scores["dice"] == pytest.approx(3 * triple.count / sum(singles))


def test_inflections_count_together_under_a_spelling_that_occurs(write, tmp_path):
    corpus = write("c.txt", "Hot dogs. A hot dog! United States, united states; hot\ndog 1 2 1 2\n")
    candidates = found(corpus, output=tmp_path / "l.tsv", unwrap=False)
    assert {text: c.count for text, c in candidates.items()} == {"hot dog": 2, "united states": 2}
    assert Tokenizer("en", tmp_path / "l.tsv").tokenize("hot dogs") == ["hot_dog"]


def test_tags_select_noun_phrases_and_verbs_with_particles(write):
    sentences = [
        "gave/give/VERB the/the/DET big/big/ADJ plans/plan/NOUN up/up/RP",
        "point/point/NOUN of/of/ADP view/view/NOUN",
        "ran/run/VERB a/a/X b/b/X c/c/X d/d/X e/e/X off/off/RP",
        "went/go/VERB",
        "out/out/RP",
    ]
    text = cupt(*sentences * 2, columns="ID FORM LEMMA UPOS XPOS").replace("RP\t_", "ADP\tRP")
    corpus = write("c.conllu", text)
    assert set(found(corpus)) == {"give up", "big plans"}
    assert set(found(corpus, pattern="noun ADP ADJ* NOUN")) == {"point of view"}


def test_precision_and_recall_by_threshold(write):
    pairs = [f"a{letter}x b{letter}x" for letter in "abcdefghijkl"]
    lines = [pair for k, pair in enumerate(pairs) for _ in range(20 - k)] + ["rare one"]
    known = write("known.txt", "\n".join([pairs[0], pairs[3], pairs[11], "rare one", "not here"]))
    report = api.discover(
        write("c.txt", "\n".join(lines)), lang="en", measure="frequency", known=known
    )
    rows = [value for row in report.thresholds for value in vars(row).values()]
    ten, twelve = (11 / 350, 10, 20, 200 / 3, 40), (9 / 350, 12, 25, 100, 60)
    assert rows == pytest.approx([*ten, *twelve])


def test_top_and_threshold_cut_the_same_ranking(write):
    rng = random.Random(1)
    corpus = write("c.txt", " ".join(f"w{rng.randrange(30)}" for _ in range(20_000)))
    ranking = list(found(corpus, measure="pmi", threads=2).values())
    assert list(found(corpus, measure="pmi", top=50, threads=1).values()) == ranking[:50]
    bar = ranking[99].scores["pmi"]
    above = [candidate for candidate in ranking if candidate.scores["pmi"] >= bar]
    assert list(found(corpus, measure="pmi", threshold=bar).values()) == above


def test_counts_stay_exact_when_parts_are_spread_again(monkeypatch):
    monkeypatch.setattr(counting, "_MAX_PART_BYTES", 2400)
    rows = np.random.default_rng(0).integers(0, 100, (20_000, 2), dtype=np.int32)
    with counting.RowCounter(2, keyed=2) as counter:
        for block in np.split(rows, 4):
            counter.add(counter.partition(block, np.ones(len(block), np.int32)))
        parts = list(counter.parts())
    assert len(parts) > 64
    counted = [(tuple(row), n) for part in parts for row, n in zip(*part, strict=True)]
    assert sorted(counted) == sorted(Counter(map(tuple, rows)).items())


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n", {}, "the corpus is empty"),
        ("a b c\n", {}, "no candidate occurs 2 times"),
        ("a b\n", {"pattern": "ADJ NOUN"}, "needs CoNLL-U"),
        ("a b\n", {"pattern": "(ADJ"}, "bad pattern"),
    ],
)
def test_refusals(write, text, options, message):
    with pytest.raises(MwealignError, match=message):
        found(write("c.txt", text), **options)
