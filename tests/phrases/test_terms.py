"""Term extraction, on the first books of the bundled Bibles."""

import lzma
from pathlib import Path

import pytest

import mwealign
from mwealign import MwealignError, Tokenizer, api
from mwealign.files.tables import read_table

BIBLES = Path(mwealign.__file__).parent / "pipeline" / "bibles"


@pytest.fixture(scope="module")
def texts():
    return {
        language: lzma.decompress((BIBLES / f"{language}.txt.xz").read_bytes())
        .decode()
        .splitlines()[2200:3600]
        for language in ("en", "es")
    }


@pytest.fixture(scope="module")
def terms(texts):
    return api.discover(mwealign.Texts(texts["en"]), lang="en", words=True).candidates


def test_terms_are_whole_and_of_the_domain(terms):
    best = [term.expression for term in terms[:150]]
    assert {"burnt offering", "sin offering", "altar"} <= set(best)
    edges = {word.lower() for text in best for word in (text.split()[0], text.split()[-1])}
    assert edges.isdisjoint({"of", "the", "and", "shall", "his", "in"})


def test_a_term_has_its_count_variants_and_example(terms, texts):
    term, text = next(t for t in terms if t.expression == "holy convocation"), " ".join(texts["en"])
    assert (term.count, term.variants) == (text.count("holy convocation"), ["holy convocations"])
    for each in terms:
        marked = each.example.text[each.example.start : each.example.end]
        assert marked.lower() in map(str.lower, [each.expression, *each.variants])


def test_a_noun_first_language_and_no_single_words_by_default(texts):
    report = api.discover(mwealign.Texts(texts["es"]), lang="es", top=60)
    found = [term.expression for term in report.candidates]
    assert "flor de harina" in found
    assert (len(found), all(" " in text or "-" in text for text in found)) == (60, True)


def test_a_table_groups_variants_and_a_list_does_not(texts, tmp_path):
    for name in ("terms.xlsx", "terms.txt"):
        api.discover(mwealign.Texts(texts["en"]), lang="en", top=50, output=tmp_path / name)
        tokenizer = Tokenizer("en", tmp_path / name)
        assert len(tokenizer.tokenize("holy convocations")) == 1
    header, *rows = (row.cells for row in read_table(tmp_path / "terms.xlsx"))
    row = dict(zip(header, next(row for row in rows if row[0] == "holy convocation"), strict=True))
    assert (len(rows), row["variants"]) == (50, "holy convocations")
    assert "holy convocation" in row["example"]
    listed = (tmp_path / "terms.txt").read_text().splitlines()
    assert {"holy convocation", "holy convocations"} <= set(listed)


def test_known_terms_are_scored_by_lowercased_spelling(texts, write, tmp_path):
    known = write("known.txt", "Holy Convocation\nholy convocations\nwind farm\nrotor\n")
    options = {"lang": "en", "top": 50, "known": known, "output": tmp_path / "terms.txt"}
    score = api.discover(mwealign.Texts(texts["en"]), **options).score
    listed = len(set((tmp_path / "terms.txt").read_text().lower().splitlines()))
    expected = (listed, 4, 200 / listed, 50, 400 / (listed + 4))
    assert tuple(vars(score).values()) == pytest.approx(expected)


def test_refusals():
    with pytest.raises(MwealignError, match="found no term in its 1 tokens"):
        api.discover(mwealign.Texts(["word"]), lang="en")
    with pytest.raises(MwealignError, match="leave out --words"):
        api.discover(mwealign.Texts(["word"]), lang="en", words=True, measure="pmi")
