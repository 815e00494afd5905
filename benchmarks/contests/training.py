"""`train` beside the fastText library and gensim: their time, and how their vectors translate."""

import json
import shutil
from dataclasses import asdict, replace
from itertools import islice

from contests.results import Result
from measuring import MWEALIGN, measure, mwealign_json, peer

from mwealign.corpus.sidecar import combined_sidecar, write_sidecar
from mwealign.settings.stages import TrainSettings

# The peers need hours for the last two on a whole corpus, hence two epochs, and a third of it.
CBOW = TrainSettings.resolve("paper")
SKIPGRAM = replace(CBOW, model="skipgram", dim=100, minn=3, maxn=6, epochs=2)
WORD2VEC = TrainSettings.resolve("esteve")
_ALIGNED_WORDS = 100_000  # Estève's settings keep every word, however rare


def cbow(inputs):
    yield _contest("train CBOW, the paper's settings", CBOW, 1, ["gensim", "fastText"], 10, inputs)


def skipgram(inputs):
    yield _contest("train skip-gram with subwords", SKIPGRAM, 1, ["gensim", "fastText"], 10, inputs)


def word2vec(inputs):
    yield _contest("train word2vec, Estève's settings", WORD2VEC, 3, ["gensim"], 10, inputs)


def _contest(work, settings, fraction, peers, target, inputs):
    if inputs.quick:
        settings = replace(settings, epochs=max(settings.epochs // 3, 1), buckets=100_000)
    peers = peers[:1] if inputs.gensim_only else peers
    folder = inputs.work / "models"
    folder.mkdir(exist_ok=True)

    def train(trainer, side):
        corpus = _tokenized(*inputs.corpora[side], fraction, inputs.work)
        model = folder / f"{trainer}.{side}.bin"
        if trainer == "mwealign":
            given = asdict(settings).items()
            options = [f"--{k.replace('_', '-')}={v}" for k, v in given if type(v) in (int, float)]
            command = [*MWEALIGN, "train", corpus, "-o", model, "--model", settings.model]
            command.append("--no-views")
            return measure(
                [*command, *options, "--threads", inputs.threads], threads=inputs.threads
            )
        command = [*peer(f"{trainer.lower()}_train"), corpus, model, inputs.threads]
        timing = measure([*command, json.dumps(asdict(settings))], threads=inputs.threads)
        write_sidecar(model, combined_sidecar([corpus]))  # so that its MWEs are read as ours are
        return timing

    # A shared machine's pace drifts over the peers' long runs, so ours is timed on both sides.
    before = train("mwealign", 0)
    times = {name: train(name, 0).seconds for name in peers}
    seconds = (before.seconds + train("mwealign", 0).seconds) / 2
    # Quality is held against the last peer, whose vectors translate best.
    remarks = [f"{before.peak_gb:.1f} GB"]
    for trainer in ("mwealign", peers[-1]) if inputs.parity else ():
        train(trainer, 1)
        models = [folder / f"{trainer}.{side}.bin" for side in (0, 1)]
        remarks.append(f"{trainer} {_quality(models, inputs)}")
    shutil.rmtree(folder)
    return Result(work, seconds, times, target, "; ".join(remarks))


def _tokenized(language, corpus, fraction, work):
    path = work / f"{language}.{fraction}.tokens"
    if not path.exists():
        lines = corpus.read_bytes().splitlines(keepends=True)
        (work / "part.txt").write_bytes(b"".join(islice(lines, len(lines) // fraction)))
        mwealign_json(
            "tokenize", work / "part.txt", "--lang", language, "--preset=paper", "-o", path
        )
    return path


def _quality(models, inputs):
    (source, _), (target, _), space = *inputs.corpora, inputs.work / "parity"
    sides = f"{source}={models[0]}", f"{target}={models[1]}"
    seed, words, mwes = inputs.parity
    limit = ["--max-vocab", _ALIGNED_WORDS]
    mwealign_json("align", *sides, "-o", space, "--preset", "paper", "--dictionary", seed, *limit)
    evaluate = ["eval", space, "--from", source, "--to", target, "--dictionary"]
    first = mwealign_json(*evaluate, words, "--candidates", "words")["precision"]["1"]
    tenth = mwealign_json(*evaluate, mwes)["precision"]["10"]
    return f"P@1 {first:.1f}, MWE P@10 {tenth:.1f}"
