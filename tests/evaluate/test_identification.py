import pytest
from samples import cupt

from mwealign import MwealignError, api


def coded(codes):
    return " ".join(f"w{n}/w{n}/X/{code}" for n, code in enumerate(codes.split()))


def counts(agreement):
    return agreement.right, agreement.predicted, agreement.gold


def test_worked_by_hand(write):
    gold = write("g.cupt", cupt(coded("1:VID 1 1 2:IRV * 2"), coded("1:VID *")))
    # The same words twice count once, and each found MWE is paired with one gold one at most.
    found = write("p.cupt", cupt(coded("1:VID 1 2:VID 3:LVC;4:LVC 2 3;4"), coded("_ _")))
    scores = api.identify_score(gold, found, train=write("t.cupt", cupt(coded("1:VID 1 1"))))
    assert (counts(scores.mwe), counts(scores.token)) == ((1, 3, 3), (4, 6, 6))
    assert (scores.mwe.f1, scores.token.recall) == pytest.approx((100 / 3, 200 / 3))
    assert {name: counts(part.mwe) for name, part in scores.category.items()} == {
        "IRV": (0, 0, 1),
        "LVC": (0, 1, 0),
        "VID": (0, 2, 2),
    }
    assert counts(scores.continuity["discontinuous"].mwe) == (1, 2, 1)
    assert counts(scores.length["single-token"].mwe) == (0, 0, 1)
    assert (counts(scores.seen["seen"].mwe), counts(scores.seen["unseen"].mwe)) == (
        (0, 0, 1),
        (1, 3, 2),
    )


def test_a_seen_mwe_is_identical_only_with_the_same_forms_and_gap(write):
    same = "took/take/V/1:LVC a/a/D/* walk/walk/N/1"
    gapped = same.replace("a/a", "no/no")
    inflected, other = same.replace("took", "takes"), same.replace("walk", "nap")
    gold = write("g.cupt", cupt(same, gapped, inflected, other))
    scores = api.identify_score(gold, gold, train=write("t.cupt", cupt(same)))
    assert {name: part.mwe.gold for name, part in scores.variation.items()} == {
        "identical": 1,
        "variant": 2,
    }


def test_a_blind_file_is_no_gold_but_one_without_mwes_is(write):
    found = write("p.cupt", cupt(coded("1:VID 1")))
    with pytest.raises(MwealignError, match=r"g\.cupt: the file is blind"):
        api.identify_score(write("g.cupt", cupt(coded("_ _"))), found)
    assert counts(api.identify_score(write("g.cupt", cupt(coded("* *"))), found).mwe) == (0, 1, 0)


def test_tokens_are_paired_for_the_best_total(write):
    gold = write("g.cupt", cupt(coded("1:A 1 1 1 1 2:A 2")))
    found = write("p.cupt", cupt(coded("1:A 1 2:A 2 2 2 2")))
    assert api.identify_score(gold, found).token.right == 4


def test_layouts_and_repeated_categories_read_alike(write):
    gold = write("g.cupt", cupt(coded("1:VID;2:IRV 1 2")))
    saved = cupt(coded("2:VID;1:IRV 2:VID 1:IRV"), columns="PARSEME:MWE FORM ID LEMMA")
    scores = api.identify_score(gold, write("p.cupt", "\ufeff" + saved.replace("\n", "\r\n")))
    assert [part.mwe.f1 for part in (scores, *scores.category.values())] == [100] * 3


@pytest.mark.parametrize(
    ("found", "message"),
    [
        (cupt(coded("* *")), r"p\.cupt: the file ends before the sentence at .*g\.cupt:5"),
        (cupt(coded("* *"), coded("*")), r"p\.cupt:5: the sentence has 1 words"),
        (cupt(coded("* B-VID"), coded("* *")), r"p\.cupt:3: 'B-VID' is not an MWE code"),
        (cupt(coded("* *"), columns="ID FORM"), r"p\.cupt:2: there is no PARSEME:MWE column"),
        ("", "no sentence"),
    ],
)
def test_files_that_do_not_match(write, found, message):
    with pytest.raises(MwealignError, match=message):
        api.identify_score(
            write("g.cupt", cupt(coded("* *"), coded("* *"))), write("p.cupt", found)
        )
