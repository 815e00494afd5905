"""A logistic model of which matches of a pattern are MWEs."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Self

import numpy as np

from mwealign.corpus.cupt import Annotated, Mention, lemma_multiset
from mwealign.corpus.sentence import Sentence
from mwealign.files.records import conforming
from mwealign.identify.overlaps import without_overlaps
from mwealign.identify.unseen.features import Knowledge, features_of
from mwealign.identify.unseen.patterns import Matcher, patterns_in
from mwealign.kernels.arrays import numbered, offsets_of

_PENALTY, _PRIOR_LOGIT, _LEAST_WEIGHT = 0.5, -3, 0.005

type Scored = tuple[float, Mention]


@dataclass(frozen=True)
class UnseenIdentifier:
    patterns: dict[str, str]  # each with its category
    weights: dict[str, float]  # by feature
    knowledge: Knowledge
    threshold: float = -math.inf  # the least log odds

    @classmethod
    def learn(cls, annotated: Sequence[Annotated], knowledge: Knowledge) -> Self:
        """Each set of lemmas weighs as one, since an unseen MWE is like the rare ones."""
        patterns = patterns_in(annotated)
        matcher, rows, is_mwe, keys = Matcher(patterns), list[list[str]](), list[bool](), []
        for sentence, mentions in annotated:
            matches, gold = matcher.find(sentence), {mention.places for mention in mentions}
            rows += features_of(sentence, matches, knowledge)
            is_mwe += [match.places in gold for match in matches]
            keys += [lemma_multiset(sentence, Mention(match.places, "")) for match in matches]
        counts = Counter(keys)
        return cls(patterns, _fitted(rows, is_mwe, [1 / counts[key] for key in keys]), knowledge)

    def scored(
        self,
        sentence: Sentence,
        found: Iterable[Mention],
        known: Container[tuple[str, ...]],
        slack: float = 0,
    ) -> list[Scored]:
        """The MWEs that are not `known`, among the words that were not `found`; the best first.

        Their log odds may be `slack` short of the threshold.
        """
        matches = self._matcher.find(sentence)
        if taken := {place for mention in found for place in mention.places}:
            matches = [match for match in matches if taken.isdisjoint(match.places)]
        if not matches:
            return []
        scored, weight_of = [], self.weights.get
        described = features_of(sentence, matches, self.knowledge)
        for match, features in zip(matches, described, strict=True):
            logit = sum(map(weight_of, features, repeat(0.0)), _PRIOR_LOGIT)
            if logit >= self.threshold - slack:
                mention = Mention(match.places, self.patterns[match.pattern])
                scored += [] if lemma_multiset(sentence, mention) in known else [(logit, mention)]
        return list(without_overlaps(sorted(scored, reverse=True), lambda each: each[1].places))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.patterns)

    def to_record(self) -> dict[str, Any]:
        record = {name: getattr(self, name) for name in ("patterns", "weights", "threshold")}
        return record | vars(self.knowledge) | {"listed": sorted(self.knowledge.listed)}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        knowledge = Knowledge(
            frozenset(conforming(record["listed"], list[str])),
            conforming(record["neighbours"], dict[str, list[int]]),
        )
        return cls(
            conforming(record["patterns"], dict[str, str]),
            conforming(record["weights"], dict[str, float]),
            knowledge,
            conforming(record["threshold"], float),
        )


def _fitted(rows: list[list[str]], is_mwe: list[bool], shares: list[float]) -> dict[str, float]:
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit

    if not rows:
        return {}
    columns, names = numbered(list(chain.from_iterable(rows)))
    table = csr_array((np.ones(len(columns)), columns, offsets_of(np.array(list(map(len, rows))))))
    labels, weighing = np.array(is_mwe), np.array(shares)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = table @ weights + _PRIOR_LOGIT
        value = weighing @ (np.logaddexp(0, logits) - labels * logits)
        slope = (weighing * (expit(logits) - labels)) @ table
        return value + _PENALTY * weights @ weights / 2, slope + _PENALTY * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-5).x
    kept = np.flatnonzero(np.abs(weights) >= _LEAST_WEIGHT).tolist()
    return {names[column]: round(float(weights[column]), 3) for column in kept}
