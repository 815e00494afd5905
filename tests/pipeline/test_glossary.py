"""From documents to a glossary, and from a reviewed glossary to the next."""

import csv
import json

import openpyxl
import pytest

import mwealign
from mwealign import MwealignError, api
from mwealign.dictionary.glossary import read_glossary

TERMS = ["e30", "e31", "e3 e43"]


@pytest.fixture
def make(finished_run, world, tmp_path):
    def make(name, **changes):
        corpora = {language: world / f"{language}.txt" for language in ("en", "de")}
        options = {"space": finished_run / "space", "terms": mwealign.Texts(TERMS)} | changes
        api.glossary(corpora, output=tmp_path / name, **options)
        return tmp_path / name

    return make


def judgements(path):
    return [(row.source, *row.judgement) for row in read_glossary(path, "en", "de").rows]


def test_a_row_has_its_evidence(make, world):
    with make("g.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    assert list(rows[0])[:4] == ["source", "target", "confidence", "verdict"]
    assert [row["target"] for row in rows] == ["d30", "d31", "d103"]
    for side, language in (("source", "en"), ("target", "de")):
        word, text = rows[0][side], (world / f"{language}.txt").read_text()
        assert int(rows[0][f"{side}_count"]) == text.split().count(word)
        assert word in rows[0][f"{side}_context"] and rows[0][f"{side}_context"] in text
    assert float(rows[0]["confidence"]) > 0.5 and rows[0]["alternatives"].count("%") == 2


@pytest.mark.parametrize("suffix", [".tsv", ".tbx", ".v3.tbx"])
def test_corrections_in_a_workbook_stick_through_later_glossaries(make, suffix):
    book = openpyxl.load_workbook(first := make("first.xlsx"))
    sheet = book.active
    sheet["B2"], sheet["D2"], sheet["D3"] = "Mein Wort", "OK", "no"
    book.save(first)
    with pytest.raises(MwealignError, match="this glossary has verdicts"):
        make("first.xlsx")
    second = make(f"second{suffix}", approved=first)
    corrected, rejected, untouched = judgements(second)
    assert corrected == ("e30", "Mein Wort", "accepted", ())
    assert rejected[1] != "d31" and rejected[2:] == ("", ("d31",))
    assert untouched == ("e3 e43", "d103", "", ())
    assert judgements(make("third.csv", approved=second)) == judgements(second)


def test_the_command_extracts_terms_and_keeps_a_space(finished_run, world, cli, tmp_path):
    corpora = [f"{language}={world}/{language}.txt" for language in ("en", "de")]
    options = ["--space", finished_run / "space", "--top", 200, "--keep-space", "kept", "--json"]
    report = json.loads(cli("glossary", *corpora, "-o", "g.tsv", *options).stdout)
    pairs = [row[:2] for row in judgements(tmp_path / "g.tsv")]
    assert report["terms"] == len(pairs) == 200
    answers = api.translate(
        tmp_path / "kept", [left for left, _ in pairs], source="en", target="de"
    )
    assert [answer[0].text for answer in answers] == [right for _, right in pairs]


def test_without_a_space_it_learns_and_says_that_the_documents_are_small(world, tmp_path):
    corpora = {language: world / f"{language}.txt" for language in ("en", "de")}
    options = {"terms": mwealign.Texts(TERMS), "dictionary": world / "seed.txt", "threads": 1}
    report = api.glossary(corpora, output=tmp_path / "g.tsv", **options)
    assert "too few to learn the languages from" in report.warning and "--space" in report.warning
    assert [row[0] for row in judgements(tmp_path / "g.tsv")] == TERMS
    with pytest.raises(MwealignError, match="3 de words, too few"):
        api.glossary(corpora | {"de": mwealign.Texts(["d1 d2 d3"])}, output=tmp_path / "h.tsv")


def test_refusals_come_before_the_work(make, tmp_path):
    with pytest.raises(MwealignError, match=r"cannot be written as \.docx"):
        make("g.docx")
    with pytest.raises(MwealignError, match="inside the space"):
        make("kept/g.csv", keep_space=tmp_path / "kept")
    with pytest.raises(MwealignError, match="give two languages"):
        api.glossary({"en": __file__}, output=tmp_path / "g.csv")
    assert not list(tmp_path.iterdir())
