"""Compile every stage's kernels, and print how long each one's first use takes."""

import tempfile
import time
from pathlib import Path

import numpy as np

from mwealign import api
from mwealign.embed.loading import load_vectors
from mwealign.kernels.arrays import normalize
from mwealign.search.nearest import nearest

with tempfile.TemporaryDirectory() as folder:
    text, tokens, model = (Path(folder, name) for name in ("text.txt", "tokens.txt", "model.vec"))
    text.write_text("They gave up hot dogs.\n" * 9)
    vectors = normalize(np.random.default_rng(0).standard_normal((10_000, 16), np.float32))
    for name, use in {
        "tokenize": lambda: api.tokenize(text, lang="en", output=tokens),
        "train": lambda: api.train(tokens, output=model),
        "align": lambda: (load_vectors(model), nearest(vectors, vectors, 1)),
    }.items():
        start = time.perf_counter()
        use()
        print(f"{name} {time.perf_counter() - start:.1f} s")
