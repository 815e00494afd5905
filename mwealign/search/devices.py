"""Top-k on a torch device, such as a GPU."""

import numpy as np
import torch

from mwealign.kernels.arrays import Floats, Ints

_CANDIDATES_AT_ONCE = 1 << 16
_QUERIES_AT_ONCE, _QUERIES_ON_CPU = 1 << 12, 1 << 8


def top_k(
    queries: Floats, candidates: Floats, k: int, bias: Floats, device: str
) -> tuple[Floats, Ints]:
    """The k best `query · candidate + bias`, and their rows. The device holds a block at a time."""
    step = _QUERIES_ON_CPU if torch.device(device).type == "cpu" else _QUERIES_AT_ONCE
    best = np.full((len(queries), k), -np.inf, np.float32)
    rows = np.zeros((len(queries), k), np.int64)

    def placed(array: np.ndarray) -> torch.Tensor:
        return torch.tensor(array, device=device)

    for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
        part = slice(start, start + _CANDIDATES_AT_ONCE)
        their_vectors, their_bias = placed(candidates[part]), placed(bias[part])
        for first in range(0, len(queries), step):
            block = slice(first, first + step)
            scores = torch.addmm(their_bias, placed(queries[block]), their_vectors.T)
            scores, found = scores.topk(min(k, len(their_bias)), sorted=False)
            scores, winners = torch.cat([placed(best[block]), scores], 1).topk(k, sorted=False)
            found = torch.cat([placed(rows[block]), found + start], 1).gather(1, winners)
            best[block], rows[block] = scores.cpu().numpy(), found.cpu().numpy()
    return best, rows
