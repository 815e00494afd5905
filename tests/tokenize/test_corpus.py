import gzip
import json
import tracemalloc

import pytest

from mwealign import MwealignError, api


def conllu(*rows):
    return "".join("\t".join([*row.split("|"), *"_" * 7]) + "\n" if row else "\n" for row in rows)


@pytest.fixture
def tokenize(tmp_path):
    def tokenize(corpus, lang="en", **options):
        api.tokenize(corpus, lang=lang, output=tmp_path / "out.txt", **options)
        return (tmp_path / "out.txt").read_text(encoding="utf-8")

    return tokenize


def test_output_is_line_for_line_with_a_sidecar(write, tokenize, tmp_path):
    text = tokenize(write("c.txt", "He gave up.\n\n  snake_case gives up"))
    assert text == "he give_up .\n\nsnake_case give_up\n"
    sidecar = json.loads((tmp_path / "out.txt.mwealign.json").read_text(encoding="utf-8"))
    assert (sidecar["mwes"], sidecar["tokens"]) == ({"give_up": 2}, 5)


def test_a_folder_is_its_visible_files_in_order(write, tokenize, tmp_path):
    write("c/b.txt.gz", gzip.compress(b"school two"))
    write("c/a.txt", "one high")
    write("c/.hidden", b"\xff")
    assert tokenize(tmp_path / "c") == "one high\nschool two\n"


def test_conllu_gives_each_word_once_and_its_own_lemmas(write, tokenize):
    sentences = conllu(
        *("1-2|gonna|_", "1|gon|go", "2|na|to", "2.1|ghost|ghost", "3|New York|New York", ""),
        *("1|gived|give", "2|up|up", "3|hot|_", "4|dogs|_", "5|_|_"),
    )
    corpus = write("c.txt", "# sent_id = 1\n" + sentences)
    assert tokenize(corpus) == "gon na new_york\ngive_up hot_dog _\n"


def test_a_treebanks_split_contraction_meets_the_entry(write, tokenize):
    corpus = write("c.conllu", conllu("1-2|zum|_", "1|zu|zu", "2|dem|der", "3|Beispiel|Beispiel"))
    assert tokenize(corpus, "de") == "zum_beispiel\n"


def test_reordered_columns(write, tokenize):
    text = "# global.columns = ID LEMMA FORM PARSEME:MWE\n1\tgive\tgived\t1:VID\n2\tup\tup\t1\n"
    assert tokenize(write("c.cupt", text)) == "give_up\n"


def test_one_long_line_is_streamed_and_loses_no_match(write, tmp_path):
    lexicon = write("l.txt", "a b c\nb c a d\n")
    corpus, output = write("c.txt", "x a b c yy " * 2_000_000), tmp_path / "out.txt"
    api.tokenize(write("small.txt", "a b c"), lang="en", lexicon=lexicon, output=output)
    tracemalloc.start()
    api.tokenize(corpus, lang="en", lexicon=lexicon, output=output, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert output.read_text() == ("x a_b_c yy " * 2_000_000)[:-1] + "\n"
    assert peak < 80_000_000


def test_threads_do_not_change_the_output(write, tokenize):
    corpus = write("c.txt", "".join(f"Word{i % 70_001}, gave up {i}\n" for i in range(200_000)))
    expected = "".join(f"word{i % 70_001} , give_up {i}\n" for i in range(200_000))
    assert tokenize(corpus, threads=1) == tokenize(corpus, threads=4) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.txt", " \n\n", r"c\.txt: the corpus is empty"),
        ("c.txt", b"fine\n\xe9\n", r"c\.txt:2: "),
        ("c.conllu", conllu("1|a|a") + "2\tb\n", r"c\.conllu:2: expected 10"),
    ],
)
def test_bad_corpus_leaves_no_output(write, tokenize, tmp_path, name, content, message):
    corpus = write(name, content)
    with pytest.raises(MwealignError, match=message):
        tokenize(corpus)
    assert list(tmp_path.iterdir()) == [corpus]
