"""A pretrained multilingual sentence encoder, such as LaBSE, as a further view of phrases."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import batched, groupby
from pathlib import Path

import numpy as np

from mwealign.extras import require_neural_extra
from mwealign.files.pretrained import load_pretrained
from mwealign.kernels.arrays import Floats, normalize
from mwealign.parallel.devices import current_device, fast_products

_TEXTS_AT_ONCE, _MAX_TOKENS, _MAX_REMEMBERED = 256, 48, 50_000


class Encoder:
    """Its name is one on the Hugging Face hub, or a folder."""

    def __init__(self, name: str) -> None:
        require_neural_extra("an encoder")
        import transformers

        self._tokenizer, self._model = load_pretrained(name)
        pooling = transformers.utils.cached_file(
            name, "1_Pooling/config.json", _raise_exceptions_for_missing_entries=False
        )
        self._is_pooled = bool(
            pooling and json.loads(Path(pooling).read_bytes()).get("pooling_mode_cls_token")
        )
        self._lock = threading.Lock()
        self._remembered: dict[str, Floats] = {}

    def __call__(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        vectors = np.empty((len(texts), self._model.config.hidden_size), np.float32)
        if not texts:
            return vectors
        tokens = self._tokenizer(list(texts), truncation=True, max_length=_MAX_TOKENS)["input_ids"]
        # Texts of one length need no padding.
        for _, alike in groupby(
            sorted(range(len(texts)), key=lambda n: len(tokens[n])), lambda n: len(tokens[n])
        ):
            for batch in batched(alike, _TEXTS_AT_ONCE, strict=False):
                vectors[list(batch)] = self._encoded([tokens[n] for n in batch])
        return normalize(vectors)

    def remembering(self, texts: Sequence[str]) -> Floats:
        """The same, for texts that may come again."""
        with self._lock:  # torch uses every core itself
            known = self._remembered if len(self._remembered) < _MAX_REMEMBERED else {}
            new = [text for text in dict.fromkeys(texts) if text not in known]
            known.update(zip(new, self(new), strict=True))
            self._remembered = known
        return np.array([known[text] for text in texts]) if texts else self([])

    def _encoded(self, tokens: list[list[int]]) -> Floats:
        import torch

        device = torch.device(current_device())
        with torch.no_grad(), fast_products(device):
            output = self._model.to(device)(input_ids=torch.tensor(tokens, device=device))
        pooled = output.pooler_output if self._is_pooled else output.last_hidden_state.mean(dim=1)
        return np.asarray(pooled.float().cpu().numpy())


@lru_cache(maxsize=1)
def load_encoder(name: str) -> Encoder:
    return Encoder(name)
