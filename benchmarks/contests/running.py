"""The whole `run` beside an earlier version, and translating terms beside a sentence encoder."""

import random
import shutil
import sys
import time
from contextlib import chdir

from contests.results import Result
from measuring import MWEALIGN, measure

import mwealign
from mwealign.embed.encoder import load_encoder
from mwealign.search.nearest import nearest
from mwealign.space.vocabulary import ABSENT

_TERMS, _ENCODED, _ENCODER = 1000, 2000, "sentence-transformers/LaBSE"


def run(inputs):
    if not inputs.earlier:
        return
    ours = _run(inputs, "run")
    with chdir(inputs.earlier):  # `python -m` looks in the current folder first
        measure([sys.executable, "-m", "benchmarks.warm_up"], threads=1)
        theirs = _run(inputs, "earlier")
    now, before = (_megabytes(inputs.work / name / "space") for name in ("run", "earlier"))
    remark = f"{ours.peak_gb:.1f} GB; the space's words take {now:.0f} MB, and took {before:.0f}"
    yield Result("the default `run`", ours.seconds, {"earlier": theirs.seconds}, 1.43, remark)


def terms(inputs):
    """From a space's words and the raw corpora. The encoder's time is scaled up from a sample."""
    (source, _), (target, _) = inputs.corpora
    if not (general := inputs.work / "run/space").exists():
        _run(inputs, "run")
    tables = mwealign.load(general).direction(source, target).phrases.tables
    queries, phrases = (
        [table.spelling(ABSENT, n) for n in random.Random(0).sample(range(len(table.lengths)), k)]
        for table, k in zip(tables, (_TERMS, _ENCODED), strict=True)
    )
    adapted = inputs.work / "adapted"
    adapt = [*MWEALIGN, "adapt", general, *_corpora(inputs), "-o", adapted]
    translate = [*MWEALIGN, "translate", adapted, "--from", source, "--to", target, "--", *queries]
    ours = measure(adapt, translate, threads=inputs.threads).seconds

    encoder = load_encoder(_ENCODER)
    asked, start = encoder(queries), time.perf_counter()
    nearest(asked, encoder(phrases), 10)
    theirs = (time.perf_counter() - start) * (len(tables[1].lengths) + _TERMS) / _ENCODED
    yield Result(f"{_TERMS:,} terms, phrase tables included", ours, {"LaBSE": theirs}, 10)


def _corpora(inputs):
    return [f"{language}={path.resolve()}" for language, path in inputs.corpora]


def _run(inputs, name):
    shutil.rmtree(output := inputs.work / name, ignore_errors=True)
    return measure([*MWEALIGN, "run", *_corpora(inputs), "-o", output], threads=inputs.threads)


def _megabytes(space):
    return sum(f.stat().st_size for f in space.glob("*/*") if "phrases" not in f.name) / 1e6
