"""Every mapping method on the same vectors, and VecMap's own beside ours."""

import re
import sys
import time
from pathlib import Path

from measuring import measure, parser_for, print_table

from mwealign import api
from mwealign.embed.loading import load_vectors
from mwealign.embed.text_format import write_vec
from mwealign.settings.choices import Method

SMALL_SEED = 25

parser = parser_for(__doc__)
parser.add_argument("models", nargs=2, metavar="LANG=MODEL")
parser.add_argument("--seed", type=Path, required=True)
parser.add_argument("--test", type=Path, required=True)
parser.add_argument("--vecmap", type=Path, required=True, help="a checkout of artetxem/vecmap")
parser.add_argument("--max-vocab", type=int, default=50_000)
parser.add_argument("--unsupervised-vocab", type=int, default=4000, help="for both tools")
arguments = parser.parse_args()
work, threads = arguments.work, arguments.threads
work.mkdir(parents=True, exist_ok=True)

vectors = {}
for language, model in (model.split("=", 1) for model in arguments.models):
    vectors[language] = work / f"{language}.vec"
    with vectors[language].open("wb") as stream:
        write_vec(load_vectors(model, max_words=arguments.max_vocab), stream, threads)
source, target = vectors
lines = arguments.seed.read_text(encoding="utf-8").splitlines(keepends=True)
small_seed = work / "small-seed.txt"
small_seed.write_text("".join(lines[:: len(lines) // SMALL_SEED][:SMALL_SEED]), encoding="utf-8")


def ours(method):
    options = {
        Method.SELF_LEARNING: {"dictionary": small_seed},
        Method.IDENTICAL: {},
        Method.UNSUPERVISED: {"learning_vocab": arguments.unsupervised_vocab},
    }.get(method, {"dictionary": arguments.seed})
    options |= {"method": method, "views": False, "compose": False, "rerank": False}
    start = time.perf_counter()
    api.align(vectors, output=work / "space", threads=threads, **options)
    found = api.eval(work / "space", source=source, target=target, dictionary=arguments.test)
    return [f"`{method}`", f"{found.precision['1']:.1f}", f"{time.perf_counter() - start:.0f}"]


def vecmap(name, *options):
    mapped = [work / f"{language}.vecmap.vec" for language in vectors]
    align, score = (
        [sys.executable, arguments.vecmap / script]
        for script in ("map_embeddings.py", "eval_translation.py")
    )
    timing = measure(
        [*align, f"--{name}", *options, *vectors.values(), *mapped],
        [*score, *mapped, "-d", arguments.test, "--retrieval", "csls"],
        threads=threads,
    )
    accuracy = float(re.search(r"Accuracy: *([\d.]+)", timing.output)[1])
    return [f"VecMap, {name}", f"{accuracy:.1f}", f"{timing.seconds:.0f}"]


rows = [ours(method) for method in Method]
rows.append(vecmap("supervised", arguments.seed))
rows.append(vecmap("unsupervised", "--vocabulary_cutoff", arguments.unsupervised_vocab))
print_table(["", "P@1", "seconds"], rows)
