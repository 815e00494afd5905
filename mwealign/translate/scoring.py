"""The ways to score candidates and to say how sure that is. Ranking is the same with any."""

from collections.abc import Callable, Set
from typing import NamedTuple

from mwealign.kernels.arrays import Floats, Ints
from mwealign.settings.choices import Retrieval
from mwealign.space.direction import Direction, PhraseDirection, Reranker, Weights
from mwealign.translate import confidence
from mwealign.translate.candidates import Candidates
from mwealign.translate.encoder_scores import (
    encoder_evidence,
    encoder_weights,
    rescored,
    second_look,
)
from mwealign.translate.features import Features
from mwealign.translate.grouping import without_repeats
from mwealign.translate.loglinear import weighted_sum
from mwealign.translate.network import built_in_ranker
from mwealign.translate.queries import Queries

SHORTLIST = 200  # candidates that a reranker chooses among

_PLAIN_WEIGHTS: dict[Retrieval, Weights] = {
    Retrieval.COSINE: {"cosine": 1},
    Retrieval.CSLS: {"cosine": 2, "hubness": -1, "query_hubness": -1},
}

# From the queries, the features, all scores, the best columns and their shares.
type Calibrate = Callable[[Queries, Features, Floats, Ints, Floats], Floats]


class Scorer(NamedTuple):
    names: Set[str]  # of the features that it reads
    score: Callable[[Queries, Candidates, Features], Floats]  # it may add features
    logits: Calibrate | None = None  # of the best candidates being right


def scorer_for(direction: Direction, retrieval: Retrieval) -> Scorer:
    if phrases := direction.ranked_phrases(retrieval):
        return _with_encoder(_built_in(), phrases) if phrases.tables[1].encoded else _built_in()
    if retrieval is Retrieval.BEST and direction.reranker and not direction.phrases:
        return _fitted(direction.reranker)
    return _linear(_PLAIN_WEIGHTS.get(retrieval, _PLAIN_WEIGHTS[Retrieval.CSLS]))


def _linear(weights: Weights) -> Scorer:
    return Scorer(weights.keys(), lambda _, __, features: weighted_sum(features, weights))


def _fitted(reranker: Reranker) -> Scorer:
    """That of a space without phrases, which was fitted to its seed."""

    def logits(
        queries: Queries, features: Features, scores: Floats, order: Ints, _: Floats
    ) -> Floats:
        evidence = confidence.evidence_for(queries, features, scores, order)
        return weighted_sum(evidence, reranker.calibration)

    return Scorer(
        reranker.ranking.keys() | confidence.READS, _linear(reranker.ranking).score, logits
    )


def _built_in() -> Scorer:
    ranker = built_in_ranker()
    return Scorer(
        set(ranker.scores.names),
        lambda _, __, features: ranker.scores(features),
        lambda _, *outcome: ranker.logits(confidence.phrase_evidence(*outcome)),
    )


def _with_encoder(first: Scorer, phrases: PhraseDirection) -> Scorer:
    weights = encoder_weights()

    def score(queries: Queries, candidates: Candidates, features: Features) -> Floats:
        scores = without_repeats(first.score(queries, candidates, features), candidates)
        if not scores.size:
            return scores
        features.update(second_look(queries, candidates, scores, phrases))
        return rescored(scores, features, weights["ranking"])

    def logits(
        queries: Queries, features: Features, scores: Floats, order: Ints, shares: Floats
    ) -> Floats:
        assert first.logits
        own = first.logits(queries, features, scores, order, shares)
        return weighted_sum(encoder_evidence(own, features, order), weights["calibration"])

    return Scorer(first.names, score, logits)
