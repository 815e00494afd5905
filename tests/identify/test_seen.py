import json
from pathlib import Path

import pytest
from samples import PARSED, coincidence, cupt, light_verb

from mwealign import MwealignError, api
from mwealign.corpus.cupt import read_annotated
from mwealign.identify.identifier import Identifier
from mwealign.identify.seen.candidates import CandidateFinder
from mwealign.identify.seen.filters import Filter, survivors
from mwealign.identify.seen.model import SeenIdentifier


@pytest.fixture
def annotated(write):
    return lambda *lines: list(
        read_annotated([write("a.cupt", cupt(*lines, columns=PARSED))], "utf-8")
    )


@pytest.fixture
def model(write, tmp_path):
    corpus = write("train.cupt", cupt(*[light_verb(), coincidence()] * 10, columns=PARSED))
    report = api.identify_train(corpus, output=tmp_path / "model")
    assert (report.mwes, report.types, report.f1) == (10, 1, 100)
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("POS", "take/take/NOUN/*/0 walks/walk/NOUN/*/1"),
        ("POS_ORDER", "walks/walk/NOUN/*/2 took/take/VERB/*/0"),
        ("WORD_ORDER", "walks/walk/NOUN/*/2 took/take/VERB/*/0"),
        ("GAP_POS", "took/take/VERB/*/0 long/long/ADJ/*/3 walks/walk/NOUN/*/1"),
        ("GAP_LENGTH", "took/take/VERB/*/0 a/a/DET/*/4 a/a/DET/*/4 walks/walk/NOUN/*/1"),
        ("OWN_GAP", "took/take/VERB/*/0" + " a/a/DET/*/5" * 3 + " walks/walk/NOUN/*/1"),
        ("CONNECTED", coincidence()),
        ("NOUN_FORM", "took/take/VERB/*/0 a/a/DET/*/3 walk/walk/NOUN/*/1"),
    ],
)
def test_each_filter_stops_what_training_never_showed(annotated, name, sentence):
    seen, other = annotated(light_verb(), sentence)
    model = SeenIdentifier.learn([seen])
    assert [candidate.failed for candidate in model.candidates(seen[0])] == [0]
    (candidate,) = model.candidates(other[0])
    assert candidate.failed & Filter[name]


def test_tightest_nesting_and_literal_use(annotated):
    *training, (text, _) = annotated(
        "let/let/VERB/1:VPC/0 out/out/ADP/1/1",
        "let/let/VERB/1:VID/0 cat/cat/NOUN/1/1 out/out/ADP/1/1",
        "be/be/VERB/1:VID/0 it/it/PRON/1/1",
        *["be/be/VERB/*/0 it/it/PRON/*/1"] * 3,
        "let/let/X/*/0 cat/cat/X/*/1 out/out/X/*/1 out/out/X/*/1 be/be/X/*/1 it/it/X/*/1",
    )
    model = SeenIdentifier.learn(training)

    def found(filters):
        return sorted(
            c.mention.places for c in survivors(model.candidates(text), model.known, filters)
        )

    assert found(Filter.TIGHTEST) == [(0, 1, 2), (0, 2), (4, 5)]
    assert found(Filter.NESTING | Filter.IDIOMATIC) == [(0, 1, 2), (0, 1, 3)]


def test_repeated_words_give_few_candidates():
    key = ("a", "a", "a", "b", "b", "c", "d", "e")
    found = CandidateFinder({key: "c"}).find(list(key) * 300)
    assert len(found) <= 40 * 300
    assert tuple(range(8)) in found


def test_a_derived_word_has_its_stems_lemma(annotated):
    seen, (derived, _) = annotated(
        "dua/dua/Noun/1:LVC/2 etti/et/Verb/1/0",
        "dua/dua/Noun/*/3 _/et/Verb/*/3 ederek/_/Adverb/*/0",
    )
    assert SeenIdentifier.learn([seen]).find(derived) == [((0, 2), "LVC")]


def test_tagging_keeps_all_but_the_mwe_column(model, write, cli):
    rows = [
        "# text = Took'em walks",
        "1-2\tTook'em" + "\t_" * 8,
        "1\tTook\ttake\tVERB\t_\t_\t0\troot\t_\tNote=x",
        "2\t'em\tthey\tPRON\t_\t_\t1\tiobj\t_\t_",
        "2.1\t_" + "\t_" * 8,
        "3\twalks\twalk\tNOUN\t_\t_\t1\tobj\t_\t_",
    ]
    tagged = cli("identify", "tag", model, write("in.conllu", "\r\n".join(rows))).stdout
    codes = ["", "\t*", "\t1:LVC.full", "\t*", "\t*", "\t1"]
    header, *lines = tagged.split("\n")
    assert header.endswith("DEPS MISC PARSEME:MWE")
    assert lines == [*map(str.__add__, rows, codes, strict=True), "", ""]
    scored = cli("identify", "score", write("g.cupt", tagged), "-", "--json", stdin=tagged)
    assert json.loads(scored.stdout)["mwe"]["f1"] == 100


def test_the_chosen_filters_tell_an_mwe_from_a_coincidence(model, annotated):
    sentences = [sentence for sentence, _ in annotated(light_verb(), coincidence())]
    assert Identifier.load(model).find(sentences) == [[((1, 3), "LVC.full")], []]


def test_a_stored_model_of_format_1_opens(annotated):
    model = Identifier.load(Path(__file__).parent / "stored/format-1")
    sentences = [sentence for sentence, _ in annotated(light_verb(), coincidence())]
    assert model.find(sentences) == [[((1, 3), "LVC.full")], []]


def test_refusals(model, write, tmp_path):
    plain = write("plain.cupt", cupt(coincidence()))
    with pytest.raises(MwealignError, match="no MWE is annotated"):
        api.identify_train(plain, output=tmp_path / "other")
    with pytest.raises(MwealignError, match="no tagger"):
        api.identify_tag(model, plain, use="tagger")
    with pytest.raises(MwealignError, match="not an identifier"):
        api.identify_tag(tmp_path, plain)
    with pytest.raises(MwealignError, match="would replace the input"):
        api.tokenize(plain, lang="en", identifier=model, output=model / "identifier.json")
    write("model/encoder/notes.txt", "mine")
    with pytest.raises(MwealignError, match="no part of an identifier"):
        api.identify_train(tmp_path / "train.cupt", output=model)
