"""A pretrained encoder with a head for MWEs and one for dependencies."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from mwealign.files.pretrained import load_pretrained
from mwealign.identify.neural.roles import ROLES
from mwealign.parallel.devices import current_device, fast_products

_MAX_SUBWORDS, _MAX_PER_WORD = 256, 8
_ARC_DIMENSIONS = 128


class Window(NamedTuple):
    """As much of a sentence as the encoder reads at once."""

    sentence: int  # its index
    start: int  # the index of the first word in that sentence
    words: list[list[int]]  # each word's subword ids

    @property
    def subwords(self) -> int:
        return sum(map(len, self.words))


class TaggerNetwork(torch.nn.Module):  # type: ignore[misc]
    """The encoder, its tokeniser, and a linear layer for each task."""

    def __init__(self, encoder: str | Path, categories: int, relations: int = 0) -> None:
        super().__init__()
        self.tokenizer, self.encoder = load_pretrained(encoder)
        width = self.encoder.config.hidden_size
        self.mwes = torch.nn.Linear(width, len(ROLES) + categories)
        torch.nn.init.constant_(self.mwes.bias, -3)  # few words have a role
        self.syntax = torch.nn.Linear(width, 2 * _ARC_DIMENSIONS + relations)

    def windows(self, sentences: Sequence[Sequence[str]]) -> Iterator[Window]:
        """Cut each sentence, between words, into windows that fit the encoder."""
        distinct = list(dict.fromkeys(word for words in sentences for word in words))
        # Some tokenisers mark the start of a word by the space before it.
        spelled = self.tokenizer([f" {word}" for word in distinct], add_special_tokens=False)
        subwords = {
            word: ids[:_MAX_PER_WORD] or [self.tokenizer.unk_token_id or 0]
            for word, ids in zip(distinct, spelled["input_ids"], strict=True)
        }
        room = min(getattr(self.encoder.config, "max_position_embeddings", 512) - 4, _MAX_SUBWORDS)
        for number, words in enumerate(sentences):
            window, used = Window(number, 0, []), 0
            for place, word in enumerate(words):
                if used + len(subwords[word]) > room:
                    yield window
                    window, used = Window(number, place, []), 0
                window.words.append(subwords[word])
                used += len(subwords[word])
            yield window

    def forward(self, windows: Sequence[Window]) -> torch.Tensor:
        """The state of each word's first subword, by window and word."""
        tokenizer, rows, firsts = self.tokenizer, [], []
        opening, closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        for window in windows:
            row, starts = [] if opening is None else [opening], []
            for word in window.words:
                starts.append(len(row))
                row += word
            rows.append(row + ([] if closing is None else [closing]))
            firsts.append(starts)
        ids, mask = padded(rows, tokenizer.pad_token_id or 0), padded([[1] * len(r) for r in rows])
        with fast_products(ids.device):
            states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return states.float()[torch.arange(len(rows), device=ids.device)[:, None], padded(firsts)]

    def mwe_scores(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's logits of the roles, and of the categories."""
        scores = self.mwes(states)
        return scores[..., : len(ROLES)], scores[..., len(ROLES) :]

    def syntax_scores(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's logits of every word as its head, and of its relation."""
        scores = self.syntax(states)
        dependents, heads = scores[..., : 2 * _ARC_DIMENSIONS].chunk(2, dim=-1)
        return dependents @ heads.mT / _ARC_DIMENSIONS**0.5, scores[..., 2 * _ARC_DIMENSIONS :]


def padded(rows: Sequence[Any], filler: int = 0) -> torch.Tensor:
    """Rows of unequal length as one tensor on the current device."""
    tensors = [torch.as_tensor(row) for row in rows]
    table = torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=filler)
    return table.to(current_device())


def batches_of(windows: Sequence[Window], subwords: int) -> Iterator[list[Window]]:
    """Batches of at most so many `subwords`, of similar lengths so that little is padding."""
    batch: list[Window] = []
    for window in sorted(windows, key=lambda window: window.subwords):
        if batch and (len(batch) + 1) * window.subwords > subwords:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
