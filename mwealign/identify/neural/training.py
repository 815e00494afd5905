"""Fine-tuning the tagger."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from mwealign.corpus.cupt import Annotated
from mwealign.errors import MwealignError
from mwealign.identify.neural.network import TaggerNetwork, Window, batches_of, padded
from mwealign.identify.neural.roles import roles_of
from mwealign.identify.neural.tagger import Tagger
from mwealign.parallel.devices import current_device
from mwealign.parallel.progress import progress
from mwealign.settings.tasks import TaggerSettings

_SUBWORDS_PER_STEP = 384
_PLAIN_PER_ANNOTATED = 2  # an epoch draws so many sentences without an MWE for each with one
_ROLE_WEIGHT, _CATEGORY_WEIGHT, _SYNTAX_WEIGHT = 3.0, 0.5, 0.05
_HEAD_RATE, _WARM_UP = 1e-3, 0.1
_IGNORED = -100


class _Labels(NamedTuple):
    """What the network is to predict for each word of a sentence."""

    roles: np.ndarray
    categories: np.ndarray
    heads: np.ndarray
    relations: np.ndarray


def train_tagger(
    annotated: Sequence[Annotated], settings: TaggerSettings, threads: int | None
) -> Tagger:
    categories = sorted({mention.category for _, mentions in annotated for mention in mentions})
    relations = sorted({name for sentence, _ in annotated for name in sentence.column("DEPREL")})
    if settings.parse and not any(sentence.heads for sentence, _ in annotated):
        raise MwealignError("parsing cannot be a second task: no training sentence has heads")
    Tagger.use_threads(threads)
    torch.manual_seed(settings.seed)
    network = TaggerNetwork(settings.encoder, len(categories), len(relations))
    network.to(current_device()).train()
    targets = [_targets(each, categories, relations) for each in annotated]
    steps = _steps(list(network.windows([s.forms for s, _ in annotated])), annotated, settings)

    # The subwords' own vectors are half the weights, and a small corpus has little to teach them.
    network.encoder.get_input_embeddings().requires_grad_(False)
    heads = [*network.mwes.parameters(), *network.syntax.parameters()]
    tuned = [weights for weights in network.encoder.parameters() if weights.requires_grad]
    optimizer = torch.optim.AdamW(
        [{"params": tuned}, {"params": heads, "lr": _HEAD_RATE}], settings.lr, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda n: min((n + 1) / (_WARM_UP * len(steps)), 1 - n / len(steps))
    )
    with progress("training the tagger", len(steps)) as advance:
        for batch in steps:
            loss = _loss(network, batch, targets, settings.parse)
            if not loss.isfinite():
                raise MwealignError(f"training diverged at learning rate {settings.lr:g}")
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tuned + heads, 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            advance(1)
    return Tagger(network, categories, settings.threshold)


def _targets(annotated: Annotated, categories: list[str], relations: list[str]) -> _Labels:
    sentence, mentions = annotated
    labels = np.full(len(sentence), _IGNORED)
    for places, category in mentions:
        labels[list(places)] = categories.index(category)
    heads = np.array(sentence.heads or [-1] * len(sentence))
    named = np.array(list(map(relations.index, sentence.column("DEPREL"))))
    return _Labels(roles_of(len(sentence), mentions), labels, heads, named)


def _steps(
    windows: list[Window], annotated: Sequence[Annotated], settings: TaggerSettings
) -> list[list[Window]]:
    """The batches of all epochs, in order."""
    with_mwes = [window for window in windows if annotated[window.sentence][1]]
    plain = [window for window in windows if not annotated[window.sentence][1]]
    shuffler, steps = random.Random(settings.seed), []
    for _ in range(settings.epochs):
        drawn = with_mwes + shuffler.sample(
            plain, min(len(plain), _PLAIN_PER_ANNOTATED * len(with_mwes))
        )
        shuffler.shuffle(drawn)
        batches = list(batches_of(drawn, _SUBWORDS_PER_STEP))
        steps += shuffler.sample(batches, len(batches))
    return steps


def _loss(
    network: TaggerNetwork, batch: list[Window], targets: Sequence[_Labels], parse: bool
) -> torch.Tensor:
    def column(index: int) -> torch.Tensor:
        rows = [targets[n][index][start : start + len(words)] for n, start, words in batch]
        return padded(rows, _IGNORED)

    def choice(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(logits.flatten(0, 1), right.flatten(), reduction="sum")

    roles, categories, heads, relations = map(column, range(len(_Labels._fields)))
    real, states = relations != _IGNORED, network(batch)
    role_scores, category_scores = network.mwe_scores(states)
    loss = functional.binary_cross_entropy_with_logits(
        role_scores[real], roles[real], reduction="sum", pos_weight=states.new_tensor(_ROLE_WEIGHT)
    )
    loss += _CATEGORY_WEIGHT * choice(category_scores, categories)
    if parse:
        heads -= heads.new_tensor([window.start for window in batch])[:, None]
        heads[(heads < 0) | (heads >= real.sum(1, keepdim=True))] = _IGNORED
        arcs, labels = network.syntax_scores(states)
        arcs = arcs.masked_fill(~real[:, None], -torch.inf)
        loss += _SYNTAX_WEIGHT * (choice(arcs, heads) + choice(labels, relations))
    return loss / _SUBWORDS_PER_STEP
