"""Fit mwealign/translate/encoder_weights.json, which joins an encoder's cosine with the ranker.

python scripts/fit_encoder.py SPACE... --terms FOLDER --ranker FILE

Each SPACE was adapted with `--encoder`. The ranker is the one that fit_ranker.py leaves in its work
folder, which saw half of the development queries; these weights are fitted on the others.
"""

import argparse
import json
from itertools import permutations
from pathlib import Path

import numpy as np
from development_data import by_key, grades_of, unseen_gold

import mwealign
from mwealign.settings.tasks import RankSettings
from mwealign.translate import encoder_scores, network
from mwealign.translate.confidence import phrase_evidence
from mwealign.translate.encoder_scores import encoder_evidence, rescored, second_look
from mwealign.translate.features import describe
from mwealign.translate.grouping import best_columns, best_groups, without_repeats
from mwealign.translate.loglinear import fit_chances, fit_choices
from mwealign.translate.network import built_in_ranker
from mwealign.translate.queries import queries_for
from mwealign.translate.scoring import SHORTLIST
from mwealign.translate.sources import propose

RANKS = 4


def looks(direction, gold, ranker):
    """For each batch: the features with the second look, the scores, identities and hits."""

    def study(asked, candidates):
        features = describe(asked, candidates, direction, set(ranker.scores.names))
        scores = without_repeats(ranker.scores(features), candidates)
        features |= second_look(asked, candidates, scores, direction.phrases)
        identities, grades = grades_of(asked, candidates, direction, by_key(gold, direction))
        return features, scores, identities, grades > 0

    return propose(queries_for(direction, list(gold)), direction, RankSettings(k=SHORTLIST), study)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spaces", nargs="+", type=mwealign.load)
    parser.add_argument("--terms", type=Path, required=True)
    parser.add_argument("--ranker", type=Path, required=True)
    arguments = parser.parse_args()
    network.WEIGHTS = arguments.ranker
    ranker, batches = built_in_ranker(), []
    for space in arguments.spaces:
        for source, target in permutations(space.languages):
            gold = unseen_gold(arguments.terms, source, target)
            batches += looks(space.direction(source, target), gold, ranker)

    look = {
        name: np.concatenate([b[0][name] for b in batches])
        for name in ("looked_at", "ranker", "encoder")
    }
    is_right = np.concatenate([batch[3] for batch in batches]) & (look["looked_at"] > 0)
    found = is_right.any(axis=1)
    prior = {"looked_at": 50, "ranker": 1, "encoder": 10}
    ranking = fit_choices({name: look[name][found] for name in prior}, is_right[found], prior)
    del ranking["looked_at"]

    evidence, right, before = [], [], []
    for features, scores, identities, hits in batches:
        before.append(np.take_along_axis(hits, best_columns(scores, 1), 1))
        scores = rescored(scores, features, ranking)
        order, shares = best_groups(scores, identities, RANKS)
        logits = ranker.logits(phrase_evidence(features, scores, order, shares))
        evidence.append(encoder_evidence(logits, features, order))
        right.append(np.take_along_axis(hits, order, 1))
    print(
        "right first, without and with:", *(np.concatenate(x)[:, 0].sum() for x in (before, right))
    )
    columns = {name: np.concatenate([each[name] for each in evidence]) for name in evidence[0]}
    calibration = fit_chances(
        columns, np.concatenate(right), {"constant": -3, "logit": 1, "encoder": 4}
    )
    record = {"ranking": ranking, "calibration": calibration}
    encoder_scores.WEIGHTS.write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    main()
