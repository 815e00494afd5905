"""`diversity` with every measure, on made-up types whose vectors lie in clusters."""

import numpy as np
from measuring import MWEALIGN, measure, parser_for, print_table, processor

from mwealign.embed.text_format import write_vec
from mwealign.embed.vectors import Vectors

parser = parser_for(__doc__)
parser.add_argument("--types", nargs="+", type=int, default=[2000, 50_000])
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
corpus, model = arguments.work / "types.cupt", arguments.work / "types.vec"

rows = []
for size in arguments.types:
    random = np.random.default_rng(0)
    matrix = random.normal(size=(200, 100))[random.integers(200, size=size)]
    matrix += random.normal(size=matrix.shape)
    with model.open("wb") as stream:
        words = [f"_MWE_n{n}_v{n}" for n in range(size)]
        write_vec(Vectors(words, matrix.astype(np.float32)), stream, arguments.threads)
    sentences = (f"1\tv{n}\t1:VID\n2\tn{n}\t1\n\n" * (1 + 500 // (n + 1)) for n in range(size))
    corpus.write_text("# global.columns = ID FORM PARSEME:MWE\n" + "".join(sentences))
    timing = measure(
        [*MWEALIGN, "diversity", corpus, "--vectors", model], threads=arguments.threads
    )
    rows.append([f"{size:,}", f"{timing.seconds:.1f}", f"{timing.peak_gb:.2f}"])
print(processor(), end="\n\n")
print_table(["types", "seconds", "peak GB"], rows)
