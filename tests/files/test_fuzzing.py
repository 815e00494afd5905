"""Damaged files give a result or a clear error, and never a traceback.

`FUZZ_ROUNDS` sets how many are tried for each sample.
"""

import io
import os
import random
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from packing import tarred, zipped
from samples import cupt

from mwealign import MwealignError
from mwealign.corpus.blocks import read_blocks
from mwealign.corpus.sources import corpus_files
from mwealign.dictionary.export import write_pairs
from mwealign.dictionary.reading import read_dictionary
from mwealign.embed.loading import load_vectors
from mwealign.lexicon.sources import load_lexicon
from mwealign.text.spelling import Speller

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
SPLICES = [bytes([byte]) for byte in b"\0\xff\xc3\n\r\t\"'\\,;|#<>&[]{}()-=9 "]
SPLICES += [b"null", b"[[", b"&#0;", b"\\ud800", b"9" * 30, b"sep=", "\ufeff²ſ".encode(), b"to "]
TEXT = "The office build-\ning has R&amp;D and a ﬁne wind\nfarm of its own.\n\n14\n\nmore.\n"
SAMPLES = {
    "a.txt": TEXT,
    "a.csv": 'sep=;\nterm;es;count;text\n"to go up [v]";subir (a)|b;1,200;"A ""b""."\n',
    "b.csv": "E_ID|L_CODE|T_TERM\n7|en|wind farm\n7|es|parque eólico\n",
    "b.txt": "# #\nwind farm -> parque\nde_el_todo -> a; b\n",
    "a.jsonl": '{"text": "A caf\\u00e9.", "token": "a b", "freq": 1, "en": "a b", "es": ["c"]}\n'
    * 2,
    "a.json": '[{"text": ["a"], "en": "a b", "es": "c"},\n ["a b", "c"], "a b"]',
    "a.po": 'msgid ""\nmsgstr "Language: es\\n"\n"Content-Type: a; charset=utf-8\\n"\n\n#, fuzzy\n'
    'msgid "a b"\nmsgstr "c"\n\nmsgid "c d"\nmsgid_plural "e"\nmsgstr[0] "f"\n',
    "a.tmx": '<?xml version="1.0" encoding="utf-8"?><tmx><tu><tuv lang="en"><seg>a <ph/>b</seg>'
    '</tuv><tuv lang="es"><seg>c</seg></tuv></tu></tmx>',
    "a.xml": '<dict><entry><w lemma="a"/><w surface="b" pos="n"/></entry></dict>',
    "b.xml": '<?xml version="1.0"?><TEI><p>a <hi>b</hi><lb/>&amp;</p></TEI>',
    "a.sgm": f'<doc id="1">\n<p>{TEXT}</p>\n</doc>\n',
    "a.vrt": "<text>\n<s>\na\tDT\n<g/>\nb\tNN\n</s>\n</text>\n",
    "a.cupt": cupt("sleeping/sleep/VERB/1:NID bags/bag/NOUN/1", "a/a/X/1:VID b/b/X/1"),
    "a.zip": zipped({"a.txt": TEXT, "b.tgz": tarred({"c": "a b\tc\n"})}),
    "a.tar": tarred({"a.txt": TEXT}, "w")[:2048],
    "a.vec": "2 2\na 1 2\nb 3 4\n",
    "a.bin": b"2 2\n" + (b"ab " + np.float32([1, 2]).tobytes() + b"\n") * 2,
    "a.tbx": None,
    "a.xlsx": None,
}


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        copied = data[(start := rng.randrange(len(data) + 1)) : start + rng.randrange(30)]
        insert = rng.choice([b"", rng.choice(SPLICES), rng.choice(SPLICES), copied])
        data[at : at + rng.choice([0, 1, len(insert), 8, len(data) * (rng.random() < 0.2)])] = (
            insert
        )
    return bytes(data)


def with_damaged_part(data, rng):
    """A checksum would catch damage to the packed bytes before any parser saw it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([name for name in parts if "sheet" in name or "workbook" in name])
    return zipped(parts | {name: damaged(parts[name], rng)})


@pytest.mark.parametrize("name", SAMPLES)
def test_only_clear_errors(write, tmp_path, name):
    if (sample := SAMPLES[name]) is None:
        write_pairs(tmp_path / name, "en", "es", ["pos"], [("a b", "c", "noun"), ("d e", "f", 1)])
        sample = (tmp_path / name).read_bytes()
    sample, rng = sample.encode() if isinstance(sample, str) else sample, random.Random(name)
    speller, read = Speller("en"), 0
    readers = (
        lambda path: list(read_blocks(corpus_files(path, None, "en"))),
        lambda path: read_dictionary(path, "en", "es"),
        lambda path: load_lexicon(speller, path),
        lambda path: load_vectors(path, threads=1),
    )
    for number in range(ROUNDS):
        damage = with_damaged_part if name == "a.xlsx" and number % 2 else damaged
        path = write(name, damage(sample, rng) if number else sample)
        for reader in readers:
            with suppress(MwealignError):
                reader(path)
                read += 1
        assert read, "no reader takes the sound sample"
