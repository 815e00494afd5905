import lzma
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from worlds import write_vectors

import mwealign
from mwealign import MwealignError, api
from mwealign.corpus.language_check import check_corpus_language

BIBLES = Path(mwealign.__file__).parent / "pipeline/bibles"
EN, ES = (
    lzma.decompress((BIBLES / f"{code}.txt.xz").read_bytes()).decode() for code in ("en", "es")
)


def test_swapped_corpora_are_refused_before_any_work(cli, tmp_path):
    result = cli("run", f"en={BIBLES}/es.txt.xz", f"es={BIBLES}/en.txt.xz", "-o", "out")
    assert result.returncode == 1
    assert "es.txt.xz: this looks like Spanish (es), not English (en)" in result.stderr
    assert "--no-check-language" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [api.tokenize, api.discover])
def test_the_user_may_know_better(write, tmp_path, command):
    corpus, options = write("c.txt", EN[:20_000]), {"lang": "es", "output": tmp_path / "out.txt"}
    with pytest.raises(MwealignError, match="looks like English"):
        command(corpus, **options)
    assert command(corpus, check_language=False, **options).tokens > 4000


@pytest.mark.parametrize(
    ("parts", "language"),
    [
        ([ES[:2_000_000], EN[:500_000]], "en"),
        ([EN[:5000] + ES[:15_000]], "en"),
        ([ES[:50_000]], "ast"),
        ([ES[:300]], "en"),
        ([" ".join(f"w{number}" for number in range(5000))], "de"),
    ],
    ids=["mixed, ours last", "mixed", "no list", "too short", "unknown words"],
)
def test_what_is_not_plainly_foreign_passes(write, parts, language):
    files = [write(f"{number}.txt", part) for number, part in enumerate(parts)]
    assert check_corpus_language(files, language, "utf-8") is None


def test_a_licence_in_our_language_does_not_hide_the_rest(write):
    with pytest.raises(MwealignError, match="looks like Spanish"):
        check_corpus_language([write("c.txt", EN[:10_000] + ES)], "en", "utf-8")


def test_swapped_vectors_are_refused(tmp_path):
    def vectors(name, text):
        words = [word for word, _ in Counter(text.lower().split()).most_common(1000)]
        return write_vectors(tmp_path / name, words, np.ones((1000, 2)))

    with pytest.raises(MwealignError, match=r"es\.vec: this looks like Spanish"):
        api.align({"en": vectors("es.vec", ES), "es": vectors("en.vec", EN)}, output=tmp_path / "s")
