import lzma

import pytest

from mwealign.dictionary.pairing import bundled_seed, bundled_test
from mwealign.lexicon.wordnet import (
    bundled_languages,
    bundled_table,
    clean_lemmas,
    read_table,
    synset_of_ili,
)
from mwealign.text.languages import language_code
from mwealign.text.spelling import Speller


def test_tables_cover_the_papers_languages_within_8_mb():
    languages = bundled_languages()
    assert {"ar", "bg", "de", "en", "es", "he", "hi", "ja", "ru", "tr", "zh"} <= set(languages)
    assert sum(bundled_table(code, "").stat().st_size for code in languages) < 8_000_000


def test_every_table_holds_only_its_own_language():
    for code in bundled_languages():
        rows = lzma.decompress(bundled_table(code, "").read_bytes()).decode().split("\n")[1:-1]
        tags = {row.split("\t")[1].removesuffix(":lemma") for row in rows}
        assert {language_code(tag) for tag in tags} == {code}
        assert len(rows) >= 3000


def test_rows_of_another_language_are_skipped(write):
    table = write(
        "a.tab", "# x\n1-n\tspa:lemma\tperro\n1-n\tals:lemma\tqen\n1-n\tspa:def\t0\tun can\n"
    )
    assert list(read_table(table, [table.read_bytes()], "es")) == [("1-n", "perro", "noun")]


def test_the_arabic_tables_wrong_tag_is_forgiven():
    rows = ["1-n\tarn:lemma\tكلب\n".encode()]
    assert [sense.lemma for sense in read_table("wn-wikt-arb.tab", rows, "ar")] == ["كلب"]
    assert not list(read_table("wn-wikt-arn.tab", rows, "ar"))


@pytest.mark.parametrize(
    ("ili", "synset"), [("i1", "00001740-a"), ("i46360", "02084071-n"), ("i117660", "i117660")]
)
def test_interlingual_ids(ili, synset):
    assert synset_of_ili(ili) == synset


@pytest.mark.parametrize(
    ("cell", "lemmas"),
    [
        ("", []),
        ("'''cardi'''", ["cardi"]),
        ("''tout de suite''", ["tout de suite"]),
        ("get into a '''fistfight'''", ["get into a fistfight"]),
        ("hinderlich, lästig,", ["hinderlich", "lästig"]),
        ("note pad ''or'' notepad", ["note pad", "notepad"]),
        ("snog ''UK''", ["snog"]),
        ("1,000,000th", ["1,000,000th"]),
    ],
)
def test_cleaning(cell, lemmas):
    assert clean_lemmas(cell) == lemmas


def test_the_bundled_seed_shares_no_mwe_or_synset_with_the_tests():
    seed, test = (f(Speller("en"), Speller("de")).pairs for f in (bundled_seed, bundled_test))
    assert all("_" in source for source, _ in test)
    assert len(seed) > 10_000
    assert not any("_" in word for pair in seed for word in pair)
    assert ("give_up", "aufgeben") in test
    assert ("forsake", "aufgeben") not in seed
