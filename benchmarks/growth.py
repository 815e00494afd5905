"""How time and memory grow, how near each stage is to the machine's limits, and compile time."""

import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from measuring import MWEALIGN, measure, parser_for, print_table, processor
from synthetic import write_languages

parser = parser_for(__doc__)
parser.add_argument("corpus", type=Path, help="raw text, not compressed")
parser.add_argument("--lang", required=True)
parser.add_argument("--words", type=int, default=600_000, help="of each aligned vocabulary")
arguments = parser.parse_args()
work, threads = arguments.work, arguments.threads
work.mkdir(parents=True, exist_ok=True)
rows = []


def record(name, *commands):
    timing = measure(*([*MWEALIGN, *command] for command in commands), threads=threads)
    rows.append([name, f"{timing.seconds:.1f}", f"{timing.peak_gb:.2f}"])


def endless_lines(path):
    while True:
        with path.open("rb") as stream:
            yield from stream


def best_rate(amount, work):
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return amount / min(seconds) / 1e9


with tempfile.TemporaryDirectory() as cache:
    os.environ["NUMBA_CACHE_DIR"] = cache
    warm_up = [sys.executable, Path(__file__).parent / "warm_up.py"]
    first, later = (measure(warm_up, threads=threads).output.splitlines() for _ in range(2))

    text, tokens = work / "text.txt", work / "tokens.txt"
    with arguments.corpus.open("rb") as stream:
        lines = sum(1 for _ in stream)
    for name, tenths in (("a tenth", 1), ("all", 10), ("10 times all", 100)):
        with text.open("wb") as stream:
            stream.writelines(islice(endless_lines(arguments.corpus), lines * tenths // 10))
        record(f"tokenize {name}", ["tokenize", text, "--lang", arguments.lang, "-o", tokens])
        # Repeated text keeps its vocabulary only if the least count grows with it.
        options = ["--preset", "paper", "--epochs", 1, "--min-count", max(tenths // 2, 5)]
        record(f"train {name}", ["train", tokens, "-o", work / "model.vec", *options])

    # A child's peak memory counts this process's, so that must stay low.
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        vectors, (seed, test) = pool.submit(write_languages, work, [arguments.words] * 2).result()
    models, space = [f"{language}={path}" for language, path in vectors], work / "space"
    record(
        f"align and eval, {arguments.words:,} words a side",
        ["align", *models, "-o", space, "--preset", "paper", "--dictionary", seed],
        ["eval", space, "--from", "en", "--to", "de", "--dictionary", test],
    )

print(f"{processor()}, threads: {threads}\n")
print_table(["", "seconds", "peak GB"], rows)
print_table(["first use", "in later processes"], zip(first, later, strict=True))
square, tall = np.ones((4096, 4096), np.float32), np.ones((1 << 18, 1024), np.float32)
print(f"float32 multiply-adds: {best_rate(4096**3, lambda: square @ square[::-1].copy()):.0f} G/s")
print(f"reading memory: {best_rate(tall.nbytes, lambda: tall @ square[0, :1024]):.0f} GB/s")
