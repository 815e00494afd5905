"""The exact CSLS top 10 of the first 10,000 sources: ENGINE SOURCES.npy TARGETS.npy OUTPUT.npy.

The engine is faiss, or a device of mwealign's.
"""

import sys

import numpy as np

engine, sources, targets, output = sys.argv[1:]
sources, targets = np.load(sources), np.load(targets)
queries = sources[:10_000]
if engine == "faiss":
    import faiss

    def search(asked, among):
        index = faiss.IndexFlatIP(among.shape[1])
        index.add(among)
        return index.search(asked, 10)

    crowding = search(targets, sources)[0].mean(axis=1)
    weights = np.full(len(queries), -0.5, np.float32)
    _, rows = search(np.column_stack([queries, weights]), np.column_stack([targets, crowding]))
else:
    from mwealign.parallel.devices import computing_on
    from mwealign.search.csls import hubness, nearest_by_csls

    with computing_on(engine):
        _, rows = nearest_by_csls(queries, targets, hubness(targets, sources), 10)
np.save(output, rows)
