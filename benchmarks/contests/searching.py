"""Aligning, searching and looking up, beside VecMap, MUSE, faiss and gensim."""

import json
import sys
import time

import numpy as np
from contests.results import Result
from measuring import MWEALIGN, measure, median, mwealign_json, peer

import mwealign

_LOOKUPS = 500


def align(inputs):
    """The peers take only the steps that we do, and VecMap does not even refine."""
    work, threads, (languages, vectors) = inputs.work, inputs.threads, _sides(inputs)
    seed, test = inputs.dictionaries
    evaluate = ["eval", work / "paper", "--from", languages[0], "--to", languages[1]]
    evaluate += ["--dictionary", test, "--json"]
    ours = measure(
        [*MWEALIGN, *_aligning(inputs, "paper")], [*MWEALIGN, *evaluate], threads=threads
    )
    remark = f"{ours.peak_gb:.1f} GB, P@1 {json.loads(ours.output)['precision']['1']:.1f}"
    if inputs.vecmap:
        mapped = [work / f"{language}.vecmap.vec" for language in languages]
        mapping = [inputs.vecmap / "map_embeddings.py", "--supervised", seed, *vectors, *mapped]
        scoring = [
            inputs.vecmap / "eval_translation.py",
            *mapped,
            "-d",
            test,
            "--retrieval",
            "csls",
        ]
        theirs = measure([sys.executable, *mapping], [sys.executable, *scoring], threads=threads)
        yield Result("align and eval", ours.seconds, {"VecMap": theirs.seconds}, 10, remark)
    if inputs.muse:
        theirs = measure(
            [*peer("muse_align"), inputs.muse, *vectors, seed, test, 1], threads=threads
        )
        remark += f"; MUSE {json.loads(theirs.output)['1']:.1f}"
        yield Result("align and eval", ours.seconds, {"MUSE": theirs.seconds}, 15, remark)


def csls(inputs):
    space, found, seconds = _space(inputs, "paper"), [], []
    sides = [inputs.work / f"{language}.npy" for language in space.languages]
    for path in sides:
        np.save(path, space.side(path.stem).vectors)
    for engine in ("cpu", "faiss"):
        command = [*peer("csls_search"), engine, *sides, inputs.work / "rows.npy"]
        seconds.append(measure(command, threads=inputs.threads).seconds)
        found.append(np.load(inputs.work / "rows.npy"))
    remark = f"{_agreement(*found):.3f}% the same neighbours"
    yield Result("exact CSLS top 10", seconds[0], {"faiss flat": seconds[1]}, 2.5, remark)


def reading(inputs):
    path = _sides(inputs)[1][1]
    script = f"from mwealign.embed.loading import load_vectors; load_vectors({str(path)!r})"
    ours = _typical([sys.executable, "-c", script], inputs)
    theirs = measure([*peer("gensim_lookup"), path], threads=inputs.threads)
    yield Result("read the larger `.vec`", ours, {"gensim": theirs.seconds}, 5)


def lookup(inputs):
    (source, target), vectors = _sides(inputs)
    spaces = {"CSLS": _space(inputs, "paper"), "reranked": _space(inputs, "default")}
    words = [word for word in spaces["CSLS"].side(source).vocabulary.words if word.isalpha()]
    words = words[:: max(len(words) // _LOOKUPS, 1)]
    gensim = [*peer("gensim_lookup"), vectors[1], vectors[0]]
    peers = {"gensim": float(measure([*gensim, *words], threads=inputs.threads).output)}
    for name, space in spaces.items():
        space.translate(words[0], source=source, target=target)
        start = time.perf_counter()
        answers = [space.translate(word, source=source, target=target) for word in words]
        seconds = (time.perf_counter() - start) / len(words)
        exact = space.translate_many(words, source=source, target=target, exact=True)
        tokens = ([[t.token for t in answer] for answer in each] for each in (answers, exact))
        remark = f"{_agreement(*tokens):.1f}% of the exact top 10"
        yield Result(f"one lookup, {name}", seconds, peers, 5, remark)

    command = [*MWEALIGN, "translate", spaces["reranked"].path, "--from", source, "--to", target]
    peers = {"gensim": measure([*gensim, words[1]], threads=inputs.threads).seconds}
    remark = f"{_typical([*command, 'gave up'], inputs):.2f} s for an inflected MWE"
    ours = _typical([*command, words[1]], inputs)
    yield Result("`translate` from the shell", ours, peers, 30, remark)


def starting(inputs):
    numpy = {"`import numpy`": _typical([sys.executable, "-c", "import numpy"], inputs)}
    yield Result("`--help`", _typical([*MWEALIGN, "--help"], inputs), numpy, 0.5)


def _sides(inputs):
    return tuple(zip(*inputs.vectors, strict=True))


def _aligning(inputs, name):
    models = [f"{language}={path}" for language, path in inputs.vectors]
    options = ["--dictionary", inputs.dictionaries[0], "--threads", inputs.threads]
    return [
        "align",
        *models,
        "-o",
        inputs.work / name,
        *options,
        *["--preset=paper"] * (name == "paper"),
    ]


def _space(inputs, name):
    if not (inputs.work / name).exists():
        mwealign_json(*_aligning(inputs, name))
    return mwealign.load(inputs.work / name)


def _typical(command, inputs):
    return median([measure(command, threads=inputs.threads) for _ in range(5)]).seconds


def _agreement(ours, theirs):
    return 100 * np.mean([len({*a} & {*b}) / len(b) for a, b in zip(ours, theirs, strict=True)])
