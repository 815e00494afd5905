"""How time and memory grow, the machine's limits, and the time to compile."""

import os
import random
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
parser.add_argument("--corpus", metavar="LANG=TEXT", help="to take once and ten times over")
parser.add_argument("--words", type=int, help="of each of two made-up vocabularies to align")
parser.add_argument("--space", help="to adapt to the corpus, and to a little of --other")
parser.add_argument("--other", metavar="LANG=TEXT")
arguments = parser.parse_args()
work, threads = arguments.work, arguments.threads
work.mkdir(parents=True, exist_ok=True)


def row(name, *commands):
    timing = measure(*([*MWEALIGN, *command] for command in commands), threads=threads)
    return name, f"{timing.seconds:.1f}", f"{timing.peak_gb:.2f}"


def endless_lines(path):
    while True:
        with Path(path).open("rb") as stream:
            yield from stream


def longer_corpora(language, corpus):
    text, tokens = work / "text.txt", work / "tokens.txt"
    with Path(corpus).open("rb") as stream:
        lines = sum(1 for _ in stream)
    for name, tenths in (("a tenth", 1), ("all", 10), ("10 times all", 100)):
        with text.open("wb") as stream:
            stream.writelines(islice(endless_lines(corpus), lines * tenths // 10))
        yield row(f"tokenize {name}", ["tokenize", text, "--lang", language, "-o", tokens])
        # Repeated text keeps its vocabulary only if the least count grows with it.
        options = ["--preset", "paper", "--epochs", 1, "--min-count", max(tenths // 2, 5)]
        yield row(f"train {name}", ["train", tokens, "-o", work / "model.vec", *options])
        if arguments.space:
            corpora = f"{language}={text}", arguments.other
            options = ["-o", work / "adapted", "--phrase-count", max(3 * tenths // 10, 3)]
            yield row(f"adapt {name}", ["adapt", arguments.space, *corpora, *options])


def large_vocabularies(words):
    # A child's peak memory counts this process's, so that must stay low.
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        vectors, (seed, test) = pool.submit(write_languages, work, [words] * 2).result()
    models, space = [f"{language}={path}" for language, path in vectors], work / "space"
    return row(
        f"align and eval, {words:,} words a side",
        ["align", *models, "-o", space, "--preset", "paper", "--dictionary", seed],
        ["eval", space, "--from", "en", "--to", "de", "--dictionary", test],
    )


def large_lexicon(language, corpus):
    """A million made-up entries, of the corpus's words."""
    with Path(corpus).open(encoding="utf-8") as stream:
        words = sorted({word for word in stream.read(1 << 23).split() if word.isalpha()})
    text, lexicon, choose = work / "line.txt", work / "lexicon.txt", random.Random(0).choices
    text.write_text(" ".join(words[:10]), encoding="utf-8")
    with lexicon.open("w", encoding="utf-8") as stream:
        stream.writelines(" ".join(choose(words, k=2 + n % 3)).lower() + "\n" for n in range(10**6))
    command = ["tokenize", text, "--lang", language, "-o", work / "tokens.txt", "--lexicon"]
    row("compile the kernels and the word list", [*command, text])
    yield row("tokenize a line with a million entries", [*command, lexicon])
    yield row("the same again", [*command, lexicon])


def billions_a_second(amount, multiply):
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        multiply()
        seconds.append(time.perf_counter() - start)
    return round(amount / min(seconds) / 1e9)


with tempfile.TemporaryDirectory() as cache:
    os.environ["NUMBA_CACHE_DIR"] = os.environ["MWEALIGN_CACHE"] = cache
    warm_up = [sys.executable, Path(__file__).parent / "warm_up.py"]
    first, later = (measure(warm_up, threads=threads).output.splitlines() for _ in range(2))
    corpus = arguments.corpus and arguments.corpus.split("=", 1)
    rows = [*large_lexicon(*corpus), *longer_corpora(*corpus)] if corpus else []
    rows += [large_vocabularies(arguments.words)] if arguments.words else []

print(f"{processor()}, threads: {threads}\n")
print_table(["", "seconds", "peak GB"], rows)
print_table(["first use", "in later processes"], zip(first, later, strict=True))
tall = np.ones((1 << 16, 4096), np.float32)
left, right = tall[:4096], tall[4096:8192]
print(f"float32 multiply-adds: {billions_a_second(4096**3, lambda: left @ right)} G/s")
print(f"reading memory: {billions_a_second(tall.nbytes, lambda: tall @ left[0])} GB/s")
