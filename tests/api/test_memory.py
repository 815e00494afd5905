"""What is given from memory must give what the same does from a file."""

import gc
from pathlib import Path

import pytest
import samples

import mwealign
from mwealign import MwealignError, Texts, Tokenizer, api

PAIR = {"source": "en", "target": "de"}
TEXT = ["Two Wind-Farms gave up.", "", "A café\nby the wind farm.\n"]
MWES = ["wind farm", "give up"]
FAST = {"dim": 12, "epochs": 1, "sample": 1, "threads": 1, "views": False}


def lines_of(path):
    return path.read_text().splitlines()


def pairs_of(path):
    return [tuple(line.split("\t")) for line in lines_of(path)]


def arrays_of(space):
    arrays = {path.relative_to(space): path.read_bytes() for path in Path(space).rglob("*.npy")}
    assert arrays
    return arrays


@pytest.fixture
def tokenized(tmp_path):
    def tokenized(corpus, **options):
        report = api.tokenize(corpus, lang="en", output=tmp_path / "tokens", **options)
        return report, (tmp_path / "tokens").read_text(encoding="utf-8")

    return tokenized


def test_texts_are_tokenised_as_a_file_is(tokenized, write):
    corpus = write("c.txt", "Two Wind-Farms gave up.\n\nA café\nby the wind farm.\n")
    expected = tokenized(corpus, lexicon=write("mwes.txt", "\n".join(MWES)))
    assert expected[1] == "two wind_farm give_up .\n\na café\nby the wind_farm .\n"
    assert tokenized(Texts(TEXT), lexicon=Texts(MWES)) == expected
    assert tokenized([Texts(iter(TEXT[:2])), Texts(TEXT[2])], lexicon=Texts(MWES)) == expected


def test_the_encoding_is_that_of_files_alone(tokenized, write):
    corpora = [write("c.txt", "café\n".encode("latin-1")), Texts(["café"])]
    assert tokenized(corpora, encoding="latin-1")[1] == "café\ncafé\n"


def test_texts_are_trained_on_as_a_file_is(world, tmp_path):
    api.train(world / "de.txt", output=tmp_path / "file.vec", **FAST)
    api.train(Texts(lines_of(world / "de.txt")), output=tmp_path / "memory.vec", **FAST)
    assert (tmp_path / "memory.vec").read_bytes() == (tmp_path / "file.vec").read_bytes()


def test_texts_give_the_candidates_of_a_file(world):
    expected = api.discover(world / "en.txt", lang="en", known=world / "mwes.txt")
    corpus, known = (Texts(lines_of(world / name)) for name in ("en.txt", "mwes.txt"))
    assert expected.candidates
    assert api.discover(corpus, lang="en", known=known) == expected


def test_a_run_from_memory_is_that_from_files_and_resumes(world, finished_run, tmp_path):
    def run():
        return api.run(
            {lang: Texts(lines_of(world / f"{lang}.txt")) for lang in ("en", "de")},
            output=tmp_path,
            lexicon={"en": Texts(lines_of(world / "mwes.txt"))},
            dictionary=iter(pairs_of(world / "seed.txt")),
            **{"dim": 12, "epochs": 5, "sample": 1, "threads": 1},
        )

    assert arrays_of(run().space) == arrays_of(finished_run / "space")
    assert run().made == []


def test_an_identifier_learns_tags_and_is_scored_from_memory(write, tmp_path):
    text = samples.cupt(*[samples.light_verb(), samples.coincidence()] * 5, columns=samples.PARSED)
    outcomes = []
    for name, corpus in (("file", write("train.cupt", text)), ("memory", Texts(text))):
        model, tagged = tmp_path / name, tmp_path / f"{name}.cupt"
        api.identify_train(corpus, output=model)
        assert api.identify_tag(model, corpus, output=tagged).mwes == 5
        scores = api.identify_score(corpus, tagged, train=corpus)
        measures = api.diversity(corpus).systems[0].measures
        stored = (model / "identifier.json").read_text()
        outcomes.append((stored, tagged.read_text(), scores, measures))
    assert outcomes[0] == outcomes[1]


def test_annotated_texts_are_tokenised_as_a_file_is(tokenized, write):
    text = samples.cupt(samples.light_verb(), columns=samples.PARSED)
    expected = tokenized(write("c.cupt", text), identifier="gold")
    assert expected[1] == "she take_walk a\n"
    assert tokenized(Texts(text), identifier="gold") == expected


def test_a_lexicons_entries_are_a_lexicon(tokenized, write):
    table = "term\tpos\tvariants\nwind farm\tnoun\twindmill park\ngive up\tverb\t\n"
    path, text = write("mwes.tsv", table), "Windmill parks gave it up."
    entries = api.lexicon(path, lang="en").entries
    expected = tokenized(Texts(text), lexicon=path, gapped=True)
    assert expected[1] == "wind_farm give_up it .\n"
    assert tokenized(Texts(text), lexicon=entries, gapped=True) == expected
    assert tokenized(Texts(text), lexicon=Texts(table), gapped=True) == expected
    assert api.lexicon(entries, lang="en").entries == entries
    for given in ({"lexicon": entries}, {"entries": entries}):
        assert Tokenizer("en", gapped=True, **given).tokenize(text) == expected[1].split()


def test_entries_stand_alone_or_beside_a_lexicon():
    text = "zork farms gave up"
    assert Tokenizer("en", entries=["zork farm"]).tokenize(text) == ["zork_farm", "gave", "up"]
    assert Tokenizer("en", entries="zork farm").tokenize(text) == ["zork_farm", "gave", "up"]
    both = Tokenizer("en", "bundled", entries=iter(["zork farm"]))
    assert both.tokenize(text) == ["zork_farm", "give_up"]
    assert Tokenizer("en", entries=[]).tokenize(text) == text.split()
    with pytest.raises(MwealignError, match="no en multiword expression"):
        Tokenizer("en", entries=["zork"])


def test_a_wordnet_may_be_texts(write):
    rows = ["00000001-n\teng:lemma\twind farm", "00000001-n\tdeu:lemma\tWindpark"]
    expected = api.dictionary(**PAIR, wordnet=write("wn.tab", "\n".join(rows))).pairs
    assert [(pair.source, pair.target) for pair in expected] == [("wind_farm", "windpark")]
    assert api.dictionary(**PAIR, wordnet=Texts(rows)).pairs == expected


FORMS = {
    "pairs": list,
    "lists": lambda pairs: list(map(list, pairs)),
    "generator": iter,
    "mapping": dict,
    "texts": lambda pairs: Texts(map("\t".join, pairs)),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_seed_from_memory_aligns_as_a_file_does(form, world, plain_run, tmp_path):
    models = {lang: plain_run / f"models/{lang}.bin" for lang in ("en", "de")}
    seeds = {"file": world / "seed.txt", "memory": form(pairs_of(world / "seed.txt"))}
    for name, seed in seeds.items():
        api.align(models, output=tmp_path / name, dictionary=seed, preset="paper")
    assert arrays_of(tmp_path / "memory") == arrays_of(tmp_path / "file")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_several_seeds_may_mix_files_and_memory(form, world, plain_run, tmp_path):
    models = {lang: plain_run / f"models/{lang}.bin" for lang in ("en", "de")}
    models["fr"] = tmp_path / "fr.vec"
    api.train(world / "de.txt", output=models["fr"], **FAST)
    path, pairs = world / "seed.txt", pairs_of(world / "seed.txt")
    seeds = {"files": [path, path], "mixed": [path, form(pairs)], "memory": [form(pairs), pairs]}
    for name, several in seeds.items():
        api.align(models, output=tmp_path / name, dictionary=several, preset="paper")
        assert arrays_of(tmp_path / name) == arrays_of(tmp_path / "files")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_test_from_memory_scores_as_a_file_does(form, world, finished_run, tmp_path):
    def scored(test):
        output = tmp_path / "predictions.tsv"
        scores = api.eval(finished_run / "space", **PAIR, dictionary=test, predictions=output)
        return vars(scores) | {"signature": None}, output.read_text()

    expected = scored(world / "test.txt")
    assert expected[0]["covered"] == 20
    assert scored(form(pairs_of(world / "test.txt"))) == expected


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ([], "the dictionary is empty"),
        ([("e1", "d1"), ("e2",)], "<pairs>:2: expected an expression and its translation"),
        ([("e1", " ")], "<pairs>:1: expected"),
        ({"e1": 1}, "<pairs>:1: expected"),
        (["e1", "d1"], "<pairs>:1: expected"),
    ],
)
def test_a_faulty_pair_is_named(finished_run, test, message):
    with pytest.raises(MwealignError, match=message):
        api.eval(finished_run / "space", **PAIR, dictionary=test)


def test_errors_and_origins_name_no_temporary_folder(tokenized):
    with pytest.raises(MwealignError, match=r"^<texts>: the corpus is empty"):
        tokenized(Texts([]))
    assert api.lexicon(Texts(MWES), lang="en").origins == {"memory": 2}


def test_a_sentence_given_as_a_path_points_to_texts(tokenized):
    for text in ("They gave it up.", "They gave it up. " * 500):
        with pytest.raises(MwealignError, match=r"mwealign\.Texts"):
            tokenized([text])


@pytest.mark.parametrize("item", [None, float("nan"), ["a", "b"], b"bytes"])
def test_texts_must_be_strings(item):
    with pytest.raises(MwealignError, match="<texts>:2: expected a string"):
        Texts(["a", item])


def test_texts_leave_no_file_behind():
    texts = Texts(["a"])
    path = Path(texts)
    assert path.read_text() == "a\n"
    del texts
    gc.collect()
    assert not path.parent.exists()


def test_one_string_is_one_text():
    tokenizer = mwealign.Tokenizer("en")
    assert tokenizer.tokenize_many("Gave up") == [["give_up"]]
    assert tokenizer.tokenize_many(iter(["Gave up", ""])) == [["give_up"], []]
