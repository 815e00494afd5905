"""Wrapped lines are joined, and lines that are sentences are left alone."""

import lzma
import random
import textwrap
from importlib.resources import files
from itertools import batched

import pytest

from mwealign import Texts, api
from mwealign.corpus import sections
from mwealign.corpus.sections import Section, cut
from mwealign.corpus.sources import CorpusFile
from mwealign.corpus.unwrapping import unwrapped


def joined(text, language="en", size=1 << 20):
    data = text.encode()
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return b"".join(unwrapped(chunks, language)).decode()


@pytest.fixture(scope="module", params=["en", "es"])
def verses(request):
    packed = (files("mwealign.pipeline") / f"bibles/{request.param}.txt.xz").read_bytes()
    return lzma.decompress(packed).decode()


def wrapped(verses, width):
    paragraphs = [" ".join(some) for some in batched(verses.split("\n")[:1500], 5, strict=True)]
    lines = (textwrap.fill(text, width, break_on_hyphens=False) for text in paragraphs)
    return "\n\n".join(lines) + "\n"


def test_a_verse_on_each_line_is_read_as_it_is(verses):
    bare = "".join(c for c in verses[:300_000].lower() if c.isalpha() or c.isspace())
    for text in (verses, verses[:300_000].lower(), bare):
        assert joined(text) == text


@pytest.mark.parametrize("width", [40, 72, 110])
def test_wrapped_prose_has_its_sentences_whole(verses, width):
    def within_sentences(text):
        return sum(line[-1:].isalpha() for line in text.split("\n"))

    text = wrapped(verses, width)
    whole = joined(text)
    assert whole.split() == text.split()
    assert within_sentences(whole) < 0.03 * within_sentences(text)
    assert whole.count("\n\n") > 0.97 * text.count("\n\n")


def test_chunks_and_sections_change_nothing(verses, write, monkeypatch):
    text = wrapped(verses, 60).replace("a\n", "a-\n")
    for size in random.Random(0).sample(range(500, 40_000), 5):
        assert joined(text, size=size) == joined(text)
    monkeypatch.setattr(sections, "_SECTION_BYTES", 40_000)
    for content, is_cut in ((text, False), (verses[:200_000], True)):
        assert (len(cut(Section(CorpusFile(write("a.txt", content), unwrap=True)))) > 1) == is_cut


@pytest.mark.parametrize(
    ("language", "text", "whole"),
    [
        ("en", "The office build-\ning is big.", "The office building is big."),
        ("en", "The office build\xad\ning is big.", "The office building is big."),
        ("en", "It is a wind-\npowered pump.", "It is a wind-powered pump."),
        ("en", "It has aero-\nelastic flutter.", "It has aeroelastic flutter."),
        ("en", "They are short-\nand long-lived.", "They are short- and long-lived."),
        (
            "en",
            "They built a large wind\nfarm on the coast.",
            "They built a large wind farm on the coast.",
        ),
        (
            "en",
            "The turbines that were bought last year stand in a wind\n\n14\n\nfarm.",
            "The turbines that were bought last year stand in a wind farm.",
        ),
        (
            "en",
            "Is it aero-\nelastic? Aero-elastic, aero-elastic.",
            "Is it aero-elastic? Aero-elastic, aero-elastic.",
        ),
        ("de", "Das Forschungs-\nprojekt läuft.", "Das Forschungsprojekt läuft."),
        ("de", "Es gibt Wind-\nund Solarstrom.", "Es gibt Wind- und Solarstrom."),
        ("ru", "Это ветро-\nэнергетика.", "Это ветроэнергетика."),
        (
            "zh",
            "风很大。我们建了风力\n发电场。它每天都在发\n电。",
            "风很大。我们建了风力发电场。它每天都在发电。",
        ),
        ("en", "Power from the wind\nFarm work is hard.", None),
        ("en", "they like the strong wind\nfarm work is hard", None),
        ("en", "These are the main parts of it\n• the rotor and its blades.", None),
    ],
)
def test_short_texts(language, text, whole):
    assert joined(text, language) == (whole or text)


@pytest.mark.parametrize(
    ("options", "merged"), [({}, 1), ({"unwrap": False}, 0), ({"pretokenized": True}, 0)]
)
def test_tokenize_unwraps_raw_text_unless_told_not_to(tmp_path, options, merged):
    corpus = Texts(["They work in a new ofﬁce build-", "ing near the coast ."])
    options |= {"lang": "en", "lexicon": Texts(["office building"]), "output": tmp_path / "out"}
    assert api.tokenize(corpus, **options).merged == merged
