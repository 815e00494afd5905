"""A trained tagger, and its stored form."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from mwealign.corpus.cupt import Mention
from mwealign.corpus.sentence import Sentence
from mwealign.files.records import conforming
from mwealign.identify.neural import ENCODER, HEAD
from mwealign.identify.neural.network import TaggerNetwork, batches_of
from mwealign.identify.neural.roles import ROLES, mentions_from
from mwealign.kernels.arrays import Floats
from mwealign.parallel.devices import current_device
from mwealign.parallel.threads import thread_count

_SUBWORDS_AT_ONCE = 2048


@dataclass(frozen=True)
class Tagger:
    """A fine-tuned network, which finds MWEs that training never showed as well."""

    network: TaggerNetwork
    categories: list[str]
    threshold: float
    origin: tuple[Path, dict[str, Any]] | None = None  # what it was loaded from
    # One call at a time, since torch uses every core itself.
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __reduce__(self) -> tuple[Any, ...]:
        """The weights are too large to send, so another machine reads them from the same path."""
        return self.load, self.origin

    @staticmethod
    def use_threads(threads: int | None) -> None:
        torch.set_num_threads(thread_count(threads))

    def mentions(self, chances: Floats) -> list[Mention]:
        """The MWEs of one sentence, from its `chances`."""
        return mentions_from(chances, self.categories, self.threshold)

    def chances(self, sentences: Sequence[Sentence]) -> list[Floats]:
        """For each word, the chances of the roles and then of the categories."""
        width = len(ROLES) + len(self.categories)
        found = [np.zeros((len(sentence), width), np.float32) for sentence in sentences]
        with self._lock, torch.no_grad():
            self.network.to(current_device()).eval()
            windows = list(self.network.windows([sentence.forms for sentence in sentences]))
            for batch in batches_of(windows, _SUBWORDS_AT_ONCE):
                roles, categories = self.network.mwe_scores(self.network(batch))
                chances = torch.cat([roles.sigmoid(), categories.softmax(-1)], -1).cpu().numpy()
                for (number, start, words), rows in zip(batch, chances, strict=True):
                    found[number][start : start + len(words)] = rows[: len(words)]
        return found

    def save(self, folder: Path) -> dict[str, Any]:
        """Store the weights in `folder`, and return the settings for the identifier's record."""
        self.network.encoder.save_pretrained(folder / ENCODER)
        self.network.tokenizer.save_pretrained(folder / ENCODER)
        head = torch.column_stack([self.network.mwes.weight, self.network.mwes.bias])
        np.save(folder / HEAD, head.detach().cpu().numpy(), allow_pickle=False)
        return {"categories": self.categories, "threshold": self.threshold}

    @classmethod
    def load(cls, folder: Path, record: dict[str, Any]) -> Self:
        head = torch.from_numpy(np.load(folder / HEAD, allow_pickle=False))
        network = TaggerNetwork((folder / ENCODER).resolve(strict=True), len(record["categories"]))
        network.mwes.load_state_dict({"weight": head[:, :-1], "bias": head[:, -1]})
        categories = conforming(record["categories"], list[str])
        return cls(
            network, categories, conforming(record["threshold"], float), (folder.resolve(), record)
        )
