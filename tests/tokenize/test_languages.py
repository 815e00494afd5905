import sys

import needs
import numpy as np
import pytest
from samples import cupt
from worlds import write_vectors

import mwealign
from mwealign import MwealignError, Tokenizer, api
from mwealign.text import segmenters


@pytest.mark.parametrize("segmenter", ["ipadic", "unidic"])
def test_japanese_is_segmented_and_matched_in_any_inflection(write, segmenter):
    needs.segmenter_of("ja")
    tokenizer = Tokenizer("ja", write("l.txt", "気を付ける\n"), segmenter=segmenter)
    assert tokenizer.tokenize("ＡＢＣに気を付けた。") == ["abc", "に", "気_を_付ける", "た", "。"]
    assert tokenizer.key("気_を付_ける") == "気_を_付ける"


def test_chinese_meets_in_either_script(write):
    needs.segmenter_of("zh")
    tokenizer = Tokenizer("zh", write("l.txt", "機器 翻譯 系統\n"))
    token = tokenizer.key("机_器_翻译_系统")
    assert tokenizer.tokenize("這是機器翻譯系統。")[-2:] == [token, "。"]
    assert token.replace("_", "") == "机器翻译系统" != token


def test_a_treebanks_own_word_boundaries_meet_the_entry(write, tmp_path):
    needs.segmenter_of("zh")
    corpus = write("c.conllu", cupt("機/機 器翻/_ 譯系統/_ 好/好", "机器翻译/_ 系统化/_"))
    lexicon = write("l.txt", "机器翻译系统\n")
    api.tokenize(corpus, lang="zh", lexicon=lexicon, output=tmp_path / "out.txt")
    token = Tokenizer("zh", lexicon).key("机器翻译系统")
    assert (tmp_path / "out.txt").read_text() == f"{token} 好\n机器翻译 系统化\n"


def test_segmented_text_with_a_segmented_lexicon_needs_no_segmenter(write, monkeypatch):
    segmenters.word_finder.cache_clear()
    monkeypatch.setitem(sys.modules, "rjieba", None)
    tokenizer = Tokenizer("zh", write("l.txt", "下 丘腦\n"), pretokenized=True)
    assert tokenizer.tokenize("在 下 丘腦") == ["在", "下_丘腦"]
    with pytest.raises(MwealignError, match="pip install rjieba opencc"):
        Tokenizer("zh")


def test_one_long_line_of_japanese_is_streamed(write, tmp_path):
    needs.segmenter_of("ja")
    corpus, lexicon = write("c.txt", "気を付けた。" * 200_000), write("l.txt", "気を付ける\n")
    report = api.tokenize(corpus, lang="ja", lexicon=lexicon, output=tmp_path / "out.txt")
    assert (report.tokens, report.merged) == (600_000, 200_000)
    assert len((tmp_path / "out.txt").read_text().split(" ")) == 600_000


def test_a_space_spells_queries_with_its_own_segmenter(write, tmp_path):
    needs.segmenter_of("ja")
    corpus = write("ja.txt", "犬が気を付ける。猫が走る。\n" * 20)
    api.tokenize(corpus, lang="ja", segmenter="unidic", output=tmp_path / "ja.tokens")
    api.train(tmp_path / "ja.tokens", output=tmp_path / "ja.vec", dim=2, threads=1)
    english = write_vectors(tmp_path / "en.vec", ["dog", "cat", "take_care"], np.eye(3, 2) + 1)
    seed = write("seed.txt", "犬 dog\n猫 cat\n")
    api.align({"ja": tmp_path / "ja.vec", "en": english}, output=tmp_path / "s", dictionary=seed)
    space = mwealign.load(tmp_path / "s")
    assert space.side("ja").vocabulary.speller.segmenter == "unidic"
    assert space.translate("気を付ける", source="ja", target="en").token == "気_を_付ける"
    assert "気を付ける" in [t.text for t in space.translate("dog", source="en", target="ja")]


@pytest.mark.parametrize(
    ("language", "marked", "plain"),
    [
        ("ar", "عَمُود فَقْرِيّ", "عمود فقري"),
        ("he", "בֵּית סֵפֶר", "בית ספר"),
        ("ru", "желе́зная доро́га", "железная дорога"),
    ],
)
def test_optional_marks_do_not_hide_an_entry(write, language, marked, plain):
    for entry, text in ((marked, plain), (plain, marked)):
        assert Tokenizer(language, write("l.txt", entry)).tokenize(text) == [
            "_".join(entry.split())
        ]


def test_an_overlong_token_is_refused_with_its_line(write, tmp_path):
    options = {"lang": "en", "mwe": False, "output": tmp_path / "out.txt"}
    assert api.tokenize(write("c.txt", f"a\nb {'x' * 1_000_000} c\n"), **options).tokens == 4
    with pytest.raises(MwealignError, match=r"c\.txt:2: over 1 MB without a space"):
        api.tokenize(write("c.txt", f"a\nb {'x' * 1_100_000} c\n"), **options)
