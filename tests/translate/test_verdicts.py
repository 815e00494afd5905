"""Approved and rejected pairs, in the made-up languages."""

import pytest

import mwealign
from mwealign import MwealignError, api
from mwealign.dictionary.review import load_verdicts

PAIR = {"source": "en", "target": "de"}


@pytest.fixture(scope="module")
def corpora(world):
    return {language: world / f"{language}.txt" for language in ("en", "de")}


@pytest.fixture(scope="module")
def judged(finished_run, corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("judged")
    (folder / "reviewed.csv").write_text(
        "source,target,verdict\ne30,Mein Wort,accepted\ne31,d31,rejected\ne32,d99,\n"
    )
    api.adapt(
        finished_run / "space", corpora, output=folder / "space", approved=folder / "reviewed.csv"
    )
    return mwealign.load(folder / "space")


def test_an_approved_pair_comes_first_in_both_directions(judged):
    own, next_best, *_ = judged.translate("E30", **PAIR)
    assert (own.text, own.approved, own.confidence) == ("Mein Wort", True, 1)
    assert (next_best.text, next_best.approved) == ("d30", False)
    assert "yours" in str(own)
    assert judged.translate("mein wort", source="de", target="en")[0].text == "e30"


def test_a_rejected_pair_never_returns_and_an_open_one_means_nothing(judged, tmp_path):
    rejected, untouched = judged.translate_many(["e31", "e32"], k=50, **PAIR)
    assert len(rejected) == 50 and "d31" not in [found.text for found in rejected]
    assert untouched[0].text == "d32"
    terms, output = mwealign.Texts(["e30", "e31"]), tmp_path / "induced.tsv"
    api.induce(judged, terms=terms, confidence=0, output=output, **PAIR)
    pairs = [tuple(line.split("\t")[:2]) for line in output.read_text().splitlines()]
    assert ("e30", "Mein Wort") in pairs and ("e31", "d31") not in pairs


def test_eval_scores_no_approved_pair(judged):
    result = api.eval(judged, dictionary=[("e30", "Mein Wort"), ("e33", "d33")], **PAIR)
    assert (result.sources, result.left_out) == (1, 1)


def test_verdicts_outlast_another_adaptation_and_the_later_holds(judged, corpora, tmp_path):
    api.adapt(judged, corpora, output=tmp_path / "space", approved=[("e31", "d31")])
    kept, changed = api.translate(tmp_path / "space", ["e30", "e31"], **PAIR)
    assert [(a[0].text, a[0].approved) for a in (kept, changed)] == [
        ("Mein Wort", True),
        ("d31", True),
    ]


def test_an_approved_pair_speaks_for_terms_that_share_its_words(finished_run):
    space = mwealign.load(finished_run / "space")

    def scores():
        answers = space.translate_many(["e30", "e35"], k=200, **PAIR)
        return [{found.text: found.score for found in answer} for answer in answers]

    before, verdicts = scores(), space.verdicts(space.direction("en", "de"))
    verdicts.record(("e30 e50", "d30 d50"), True)
    sharing, unrelated = scores()
    raised = {text for text, score in sharing.items() if score > before[0].get(text, score) + 0.1}
    assert "d30" in raised and all("d30" in text.split() for text in raised)
    assert unrelated == before[1]
    verdicts.record(("e30 e50", "d30 d50"), None)
    assert scores() == before


def test_several_seeds_of_one_pair_add_up(finished_run, write, tmp_path):
    models = {language: finished_run / f"models/{language}.bin" for language in ("en", "de")}
    halves = [
        write(f"{first}.tsv", "".join(f"e{n}\td{n}\n" for n in range(first, first + 20)))
        for first in (60, 80)
    ]
    api.align(models, output=tmp_path / "space", dictionary=[*halves, "bundled"])
    seed = set(mwealign.load(tmp_path / "space").side("en").seed_words)
    assert seed >= {f"e{n}" for n in range(60, 100)}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("e30,d30,maybe\n", r"r\.csv:2: the verdict 'maybe' is unclear"),
        ("e30,,accepted\n", r"r\.csv:2: the row has no target"),
        ("e30,d30,\n", "no row has a verdict"),
    ],
)
def test_unclear_reviews_are_refused(finished_run, corpora, write, rows, message):
    review = write("r.csv", "source,target,verdict\n" + rows)
    with pytest.raises(MwealignError, match=message):
        api.adapt(finished_run / "space", corpora, output=review.with_name("s"), approved=review)


def test_renamed_columns_do_not_approve_the_open_rows(write):
    review = write("r.csv", "English,German,verdict\ne30,d30,ok\ne31,d77,\n")
    with pytest.raises(MwealignError, match=r"r\.csv: beside a verdict, head the terms `source`"):
        load_verdicts([review], "en", "de", "utf-8")
    plain = write("d.tsv", "verdict\tUrteil\n")
    assert load_verdicts([plain], "en", "de", "utf-8") == {("verdict", "Urteil"): True}
