"""Exact search and the tagger on a torch device, beside the CPU: their times, and their agreement.

All runs in this process, after a small run that loads the libraries and compiles the kernels.
"""

import csv
import sys
import time
from pathlib import Path

import numpy as np
import torch
from measuring import parser_for, print_table, processor
from synthetic import write_languages

from mwealign import api
from mwealign.corpus.cupt import read_annotated
from mwealign.kernels.arrays import normalize
from mwealign.parallel.devices import CPU, computing_on
from mwealign.search.nearest import nearest

parser = parser_for(__doc__)
parser.add_argument("--device", default="cuda")
parser.add_argument("--words", type=int, default=200_000, help="of each made-up vocabulary")
parser.add_argument("--cupt", type=Path, help="annotated text, to time the tagger on")
parser.add_argument("--identifier", type=Path, help="one with a tagger, to tag that text with")
parser.add_argument("--encoder", help="a transformer, to train on that text for one epoch")
arguments = parser.parse_args()
if (arguments.identifier or arguments.encoder) and not arguments.cupt:
    parser.error("--identifier and --encoder need --cupt")
work, threads, devices = arguments.work, arguments.threads, (CPU, arguments.device)
work.mkdir(parents=True, exist_ok=True)


def compared(name, task, outcomes=None):
    """A row of the table. `outcomes` turns what the task returned into a set of its answers."""
    seconds, answers = [], []
    for device in devices:
        start = time.perf_counter()
        result = task(device)
        seconds.append(time.perf_counter() - start)
        answers.append(outcomes(result) if outcomes else None)
    same = (
        f"{len(answers[0] & answers[1]):,} of {len(answers[0] | answers[1]):,}" if outcomes else ""
    )
    print(name, seconds, same, file=sys.stderr)
    return name, *(f"{each:.2f}" for each in seconds), f"{seconds[0] / seconds[1]:.1f}", same


def searching(words):
    vectors = normalize(np.random.default_rng(0).standard_normal((2 * words, 300), np.float32))
    models, (seed, test) = write_languages(work, [words] * 2)
    sources = [line.split()[0] for line in test.read_text(encoding="utf-8").splitlines()]
    pair = {"source": "en", "target": "de"}

    def search(device):
        with computing_on(device):
            return nearest(vectors[:words], vectors[words:], 10, threads=threads)[1]

    def align(device):
        space = work / f"space-{devices.index(device)}"
        api.align(dict(models), output=space, dictionary=seed, threads=threads, device=device)
        return space

    def translate(device, space=work / "space-0"):
        return api.translate(space, sources, **pair, device=device)

    def evaluate(device):
        table = work / "predictions.tsv"
        api.eval(work / "space-0", **pair, dictionary=test, predictions=table, device=device)
        return table

    def neighbours(rows):
        return {(query, row) for query, found in enumerate(rows.tolist()) for row in found}

    def translations(answers):
        return {(n, each.text) for n, answer in enumerate(answers) for each in answer.translations}

    def predictions(table):
        with table.open(encoding="utf-8") as stream:
            rows = csv.DictReader(stream, delimiter="\t")
            return {(row["source"], row["rank"], row["prediction"]) for row in rows}

    return [
        compared(f"the 10 nearest of {words:,}, for as many", search, neighbours),
        compared("`align`", align, lambda space: translations(translate(CPU, space))),
        compared(f"`eval`, {len(sources):,} words", evaluate, predictions),
        compared(f"`translate`, {len(sources):,} words", translate, translations),
    ]


def tag(device):
    options = {"output": work / "tagged.cupt", "threads": threads, "device": device}
    api.identify_tag(arguments.identifier, arguments.cupt, use="tagger", **options)
    return options["output"]


def mentions(tagged):
    annotated = enumerate(read_annotated([tagged], "utf-8"))
    return {(number, mention) for number, (_, found) in annotated for mention in found}


def train(device):
    options = {"encoder": arguments.encoder, "epochs": 1, "threads": threads, "device": device}
    api.identify_train(arguments.cupt, output=work / "identifier", unseen=False, **options)


searching(min(arguments.words, 20_000))
rows = searching(arguments.words)
if arguments.cupt:
    tokens = sum(len(sentence) for sentence, _ in read_annotated([arguments.cupt], "utf-8"))
    if arguments.identifier:
        tag(arguments.device)
        rows.append(compared(f"`identify tag`, {tokens:,} tokens", tag, mentions))
    if arguments.encoder:
        rows.append(compared("`identify train`, one epoch of them", train))

is_gpu = arguments.device.startswith("cuda")
name = torch.cuda.get_device_name(arguments.device) if is_gpu else arguments.device
print(f"{processor()}, threads: {threads}; {name}; torch {torch.__version__}\n")
print_table(["", "CPU, seconds", "device, seconds", "times as fast", "answers shared"], rows)
