import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import binomtest
from worlds import reference_csls, rotated_pair, write_vectors

from mwealign import MwealignError, api
from mwealign.evaluate.significance import interval, paired_bootstrap

SIZE = 400
PAIR = {"source": "en", "target": "de"}


def german(row):
    return f"d_{row}" if row % 4 == 0 else f"d{row}"


@pytest.fixture(scope="module")
def setting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("precision")
    source, target = rotated_pair(SIZE, 16, noise=0.25)
    models = {
        "en": write_vectors(folder / "en.vec", [f"e{i}" for i in range(SIZE)], source),
        "de": write_vectors(folder / "de.vec", list(map(german, range(SIZE))), target),
    }
    (folder / "seed.txt").write_text("".join(f"e{i} {german(i)}\n" for i in range(100)))
    api.align(
        models,
        output=folder / "space",
        dictionary=folder / "seed.txt",
        preset="paper",
        refinements=0,
    )
    return folder / "space", source @ orthogonal_procrustes(source[:100], target[:100])[0], target


@pytest.mark.parametrize("candidates", ["all", "words"])
@pytest.mark.parametrize("retrieval", ["csls", "cosine"])
def test_same_as_ranking_the_full_matrix(setting, write, retrieval, candidates):
    space, source, target = setting
    gold = {row: {row, (row * 7) % SIZE} for row in range(100, SIZE)}
    lines = [f"e{row} {german(column)}\n" for row in gold for column in gold[row]]
    test = write("t.txt", "".join([*lines, "unseen d5\n", "e101 unseen\n", "E5 d5\n"]))
    result = api.eval(space, dictionary=test, retrieval=retrieval, candidates=candidates, **PAIR)

    scores = reference_csls(source, target) if retrieval == "csls" else source @ target.T
    allowed = [column for column in range(SIZE) if candidates == "all" or column % 4]
    ranked = {
        row: sorted(allowed, key=lambda c: -scores[row, c])
        for row in gold
        if gold[row] & set(allowed)
    }
    assert (result.sources, result.covered, result.left_out) == (301, len(ranked), 1)
    for k in (1, 5, 10):
        hits = sum(bool(gold[row] & set(best[:k])) for row, best in ranked.items())
        assert 0 < hits < len(ranked)
        assert result.precision[str(k)] == pytest.approx(100 * hits / len(ranked))
        assert result.precision_all[str(k)] == pytest.approx(100 * hits / 301)
    ranks = [1 + min(map(best.index, gold[row] & set(best))) for row, best in ranked.items()]
    assert result.mrr == pytest.approx(np.mean([100 / rank * (rank <= 100) for rank in ranks]))
    assert f"retrieval:{retrieval}|candidates:{candidates}" in result.signature


def test_a_composed_source_counts_only_over_all_sources(setting, write):
    best = api.translate(setting[0], ["e200 e201", "e300"], k=SIZE, **PAIR)
    test = write("t.txt", f"e200 e201\t{best[0][0].token}\ne300\t{best[1][-1].token}\n")
    result = api.eval(setting[0], dictionary=test, **PAIR)
    assert (result.covered, result.precision["1"], result.precision_all["1"]) == (1, 0, 50)


def test_the_seed_is_left_out_in_either_direction(setting, write):
    with pytest.raises(MwealignError, match="in the seed"):
        api.eval(setting[0], source="de", target="en", dictionary=write("t.txt", "d5 e5\n"))


@pytest.mark.parametrize(("wins", "losses"), [(60, 40), (110, 100), (30, 70), (50, 50)])
def test_bootstrap_agrees_with_the_sign_test(wins, losses):
    outcomes = np.repeat([[1, 0], [0, 1], [1, 1], [0, 0]], [wins, losses, 300, 500], axis=0) == 1
    expected = binomtest(wins, wins + losses).pvalue
    assert paired_bootstrap(*outcomes.T) == pytest.approx(expected, abs=0.04)


def test_the_interval_is_the_binomial_one():
    expected = binomtest(300, 1000).proportion_ci()
    found = interval(np.repeat([1.0, 0.0], [300, 700]))
    assert found == pytest.approx([expected.low, expected.high], abs=0.005)
