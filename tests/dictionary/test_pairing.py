import csv
from collections import defaultdict

import needs
import numpy as np
import pytest
from samples import lmf
from worlds import write_vectors

from mwealign import MwealignError, Tokenizer, api
from mwealign.dictionary.reading import read_dictionary

TABLE = """\
02084071-n\tfra:lemma\tchien
02084071-n\tfra:lemma\tMeilleur Ami, toutou
02084071-n\tita:lemma\tcane
02084071-n\tita:lemma\tmiglior amico
00001740-s\tfra:lemma\tcapable
00001740-a\tita:lemma\tcapace
00001740-a\tita:lemma\tè
"""


def pairs(**options):
    return {(link.source, link.target) for link in api.dictionary(**options).pairs}


def test_kinds_and_labels(write, tmp_path):
    options = {"source": "fr", "target": "it", "wordnet": write("t.tab", TABLE)}
    api.dictionary(output=tmp_path / "d.txt", **options)
    assert (tmp_path / "d.txt").read_text() == "meilleur_ami cane\nmeilleur_ami miglior_amico\n"
    assert (tmp_path / "d.labels.tsv").read_text().splitlines()[1:] == [
        "meilleur_ami\tcane\tnoun\tmwe-word\t02084071-n\t",
        "meilleur_ami\tmiglior_amico\tnoun\tmwe-mwe\t02084071-n\t",
    ]
    words = {("chien", "cane"), ("toutou", "cane"), ("capable", "capace")}
    assert pairs(kind="words", **options) == words
    assert pairs(kind="words", disjoint=True, **options) == {("capable", "capace")}


def test_wordnets_are_paired_by_ili(write):
    basque = write(
        "eu.xml", lmf("a", "eu", [("txakur etxe", "n", "i46360"), ("a b", "n", "i120000")])
    )
    welsh = write("cy.xml", lmf("b", "cy", [("ci", "n", "i46360"), ("newydd", "n", "i120000")]))
    both = pairs(source="eu", target="cy", wordnet=[basque, welsh])
    assert both == {("txakur_etxe", "ci"), ("a_b", "newydd")}
    assert ("txakur_etxe", "hund") in pairs(source="eu", target="de", wordnet=basque)


def test_a_table_without_a_language_needs_one(write):
    table = write("t.tab", "02084071-n\tlemma\ttxakur etxe\n")
    with pytest.raises(MwealignError, match="give it as LANG="):
        pairs(source="eu", target="en", wordnet=table)
    assert ("txakur_etxe", "dog") in pairs(source="eu", target="en", wordnet=f"eu={table}")


def test_only_what_the_vectors_cover(tmp_path):
    english = write_vectors(tmp_path / "en.vec", ["give_up", "hot_dog"], np.eye(2))
    german = write_vectors(tmp_path / "de.vec", ["Aufgeben", "katze"], np.eye(2))
    found = pairs(source="en", target="de", vectors={"en": english, "de": german})
    assert found == {("give_up", "aufgeben")}


@pytest.mark.parametrize("kind", ["mwe", "words"])
def test_splits_share_no_source_and_no_synset(tmp_path, kind):
    options = {"source": "en", "target": "de", "kind": kind, "split": (80, 10, 10)}
    report = api.dictionary(output=tmp_path / "d.txt", **options)
    parts = {
        name: read_dictionary(tmp_path / f"d.{name}.txt", "en", "de").pairs
        for name in report.splits
    }
    whole = read_dictionary(tmp_path / "d.txt", "en", "de").pairs
    assert sorted(whole) == sorted(pair for part in parts.values() for pair in part)
    assert whole == [(link.source, link.target) for link in report.pairs]

    split_of = {pair: name for name, part in parts.items() for pair in part}
    homes = defaultdict(set)
    with (tmp_path / "d.labels.tsv").open() as labels:
        for row in csv.DictReader(labels, delimiter="\t"):
            for shared in (row["source"], *row["synsets"].split("|")):
                homes[shared].add(split_of[row["source"], row["target"]])
    assert set(map(len, homes.values())) == {1}
    shares = [size / report.sources for size in report.splits.values()]
    assert shares == pytest.approx([0.8, 0.1, 0.1], abs=0.01)
    assert (
        api.dictionary(**options).pairs == report.pairs != api.dictionary(seed=1, **options).pairs
    )


@pytest.mark.parametrize(
    "name", ["ar", "bg", "de", "en", "es", "he", "hi", "ja", "ja-unidic", "ru", "tr", "zh"]
)
def test_raw_text_becomes_the_token_that_the_dictionary_has(name):
    language, _, segmenter = name.partition("-")
    needs.segmenter_of(language)
    options = {"segmenter": segmenter or None}
    other = "de" if language == "en" else "en"
    sources = {source for source, _ in pairs(source=language, target=other, **options)}
    texts = [entry.expression for entry in api.lexicon(lang=language, **options).entries]
    tokens = Tokenizer(language, **options).tokenize_many(texts)
    whole = {found[0] for found in tokens if len(found) == 1}
    assert len(sources) > 400
    assert len(sources & whole) >= 0.99 * len(sources)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "eng"}, "both en"),
        ({"target": "gsw"}, "--wordnet is needed"),
        ({"split": (1, 1)}, "three shares"),
        ({"split": (8, 1, 1), "output": "-"}, "-o"),
        ({"segmenter": "unidic"}, "the segmenter for en must be rules"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(MwealignError, match=message):
        api.dictionary(**{"source": "en", "target": "de"} | options)


@pytest.mark.parametrize("name", ["d.txt", "d.txt.gz"])
def test_splitting_again_leaves_no_earlier_split(tmp_path, name):
    def files(split):
        api.dictionary(source="de", target="fr", output=tmp_path / name, split=split)
        return {path.name.split(".")[1] for path in tmp_path.iterdir()}

    assert files((80, 10, 10)) == {"txt", "labels", "train", "dev", "test"}
    assert files((50, 0, 50)) == {"txt", "labels", "train", "test"}
    assert files(None) == {"txt", "labels"}


@pytest.mark.parametrize("name", ["d.dev.txt", "d.test.txt", "d.labels.tsv"])
def test_a_file_that_the_user_changed_is_neither_deleted_nor_replaced(write, tmp_path, name):
    options = {"source": "de", "target": "fr", "output": tmp_path / "d.txt"}
    api.dictionary(split=(80, 10, 10), **options)
    write(name, "my own\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(MwealignError, match=f"{name}: this file is not as dictionary wrote it"):
        api.dictionary(split=(50, 0, 50), **options)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
