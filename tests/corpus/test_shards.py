import gzip
import random

import pytest
from samples import PARSED, cupt, light_verb

from mwealign import MwealignError
from mwealign.corpus import sections
from mwealign.corpus.blocks import never, read_parts
from mwealign.corpus.conllu import sentences
from mwealign.corpus.sections import Section, cut, placed
from mwealign.corpus.shards import shards_of
from mwealign.parallel.executors import Executor

PLAIN = cupt(*[light_verb()] * 120, columns=PARSED)
ASIDES = "\n# text = global.columns = ID\n\n1-2\t_\t_\t_\t_\t_\n1\t"
TEXTS = {
    "plain": PLAIN,
    "comments": PLAIN.replace("\n1\t", ASIDES),
    "no blank lines": PLAIN.replace("\n\n", "\n# next\n"),
    "spaces on blank lines": PLAIN.replace("\n\n", "\n \n"),
    "changing columns": PLAIN + "\n" + cupt(*["a b c"] * 90, columns="FORM ID") + PLAIN,
    "closing comment": PLAIN + "\n" + "# end\n" * 200,
}


def chunks(text, size):
    return (text[start : start + size].encode() for start in range(0, len(text), size))


def contents(found):
    return [(s.layout, s.fields, list(s.numbers), s.asides) for s in found]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("size", [37, 500, 4500])
def test_shards_parse_as_the_whole_does(name, size):
    shards = list(shards_of("f", chunks(TEXTS[name], size)))
    parsed = [contents(shard.sentences()) for shard in shards]
    assert len(shards) > 1
    assert all(parsed)
    whole = contents(sentences("f", [TEXTS[name].encode()]))
    assert [sentence for part in parsed for sentence in part] == whole


def test_the_first_fault_is_reported_with_its_line():
    text = PLAIN + "\n" + "1\tshort\n\n" * 900
    with pytest.raises(MwealignError, match=f"f:{PLAIN.count(chr(10)) + 2}: expected 6"):
        [list(shard.sentences()) for shard in shards_of("f", chunks(text, 3000))]


def parts_of(path, **options):
    found = list(placed(cut(Section(path, **options)), Executor(1)))
    return len(found), [part for section in found for part in read_parts(section, never)]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_sections_parse_as_the_whole_does(name, newline, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "_SECTION_BYTES", 2500)
    (path := tmp_path / "f").write_text(TEXTS[name], "utf-8-sig", newline=newline)
    count, shards = parts_of(path)
    parsed = [contents(shard.sentences()) for shard in shards]
    assert count > 1 or name not in ("plain", "closing comment") or newline == "\r"
    assert all(parsed)
    whole = contents(sentences(path, [TEXTS[name].encode()]))
    assert [sentence for part in parsed for sentence in part] == whole


@pytest.mark.parametrize("saved", ["utf-8", "utf-16", "gzip"])
def test_only_plain_utf8_is_cut(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "_SECTION_BYTES", 100)
    text = "".join(random.Random(0).choices(["a", "\ufeff", "ਊ", " ", "\n"], k=5000)).strip()
    encoding, text = saved.replace("gzip", "utf-8"), f"a{text}\n"
    data = text.encode(encoding)
    (path := tmp_path / "f").write_bytes(gzip.compress(data) if saved == "gzip" else data)
    count, blocks = parts_of(path, encoding=encoding)
    assert (count > 1) == (saved == "utf-8")
    assert b"".join(block.text for block in blocks).decode() == text


def test_a_long_line_is_cut_alike_whatever_comes_before(write):
    line = "some words of a line " * 125_000 + "\n"
    paths = [write(f"{n}.txt", "short\n" * n + line) for n in (1, 70_001)]
    first, second = (
        [len(b.text.replace(b"short\n", b"")) for b in read_parts(Section(path), never)][1:]
        for path in paths
    )
    assert len(first) == 3
    assert first == second
