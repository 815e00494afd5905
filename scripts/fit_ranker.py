"""Fit the built-in ranker, mwealign/translate/ranker.json, on the development part of some gold.

python scripts/fit_ranker.py SPACE... --corpora en=en.txt de=de.txt \\
    --terms FOLDER --muse FOLDER --work DIR

Each SPACE has phrases, and English as its first language. Its two directions are learnt from the
term lists `NAME.SOURCE-TARGET.tsv.xz`, from the bundled wordnets' MWEs, and from MUSE's seed
words. No test word of MUSE is read, and of the rest only the development part.
Each space is also adapted to small corpora, cut from its own around the EuroVoc terms, so that
the ranker knows spaces whose vocabulary is mostly absent from their corpora.
"""

import argparse
import json
from importlib import import_module
from itertools import chain
from pathlib import Path

import numpy as np
from development_data import FOLDS, DataSet, data_sets
from perceptron import fit_network

from mwealign.translate.confidence import chances_of, phrase_evidence
from mwealign.translate.grouping import best_groups
from mwealign.translate.network import WEIGHTS, stacked

FEATURE_KINDS = "cosine frequency inflection spelling context usage counterparts"
WEIGHTS_BY_GOLD = {"eurovoc": 1.0, "wikipedia-titles": 0.35, "wordnet": 0.4, "words": 0.5}
WIDTHS, EPOCHS, CALIBRATED_RANKS, SURE = (64, 32), 12, 4, 0.8


def weight_of(name):
    return WEIGHTS_BY_GOLD[name.rpartition(".")[2]]


def fit_scores(names, sets, without_fold=None):
    """On the queries that have a right candidate."""
    kept = {n: (s.grades.max(axis=1) > 0) & (s.folds != without_fold) for n, s in sets.items()}
    features = np.concatenate([each.features[kept[name]] for name, each in sets.items()])
    grades = np.concatenate([each.grades[kept[name]] for name, each in sets.items()])
    weights = np.concatenate([np.full(rows.sum(), weight_of(name)) for name, rows in kept.items()])
    is_right = grades == grades.max(axis=1, keepdims=True)
    return fit_network(names, features, is_right, grades >= 0, weights, WIDTHS, EPOCHS)


def best_answers(network, data):
    """The evidence for each query's best answers, and whether they are right."""
    features = dict(zip(network.names, np.moveaxis(data.features, -1, 0), strict=True))
    scores = np.where(data.grades < 0, -np.inf, network(features))
    order, shares = best_groups(scores, data.identities, CALIBRATED_RANKS)
    return phrase_evidence(features, scores, order, shares), np.take_along_axis(
        data.grades, order, 1
    ) > 0


def fit_logits(answers):
    """`answers` are lists of `best_answers`, by the name of their set."""
    parts = [(weight_of(name), *each) for name, folds in answers.items() for each in folds]
    names = list(parts[0][1])
    evidence = np.concatenate(
        [stacked(each, names).reshape(len(names), -1).T for _, each, _ in parts]
    )
    is_right = np.concatenate([right.ravel() for _, _, right in parts])
    weights = np.concatenate([np.full(right.size, weight) for weight, _, right in parts])
    return fit_network(names, evidence[:, None], is_right[:, None], None, weights, (16,), 8)


def allowance(answers, logits):
    """What is added to the log odds, since a termbase lists only one of several right answers.

    It is the most with which `SURE` of the EuroVoc answers that reach `SURE` are still the gold.
    """
    parts = [
        each
        for name, folds in answers.items()
        if name.endswith("eurovoc") and ".small." not in name
        for each in folds
    ]
    odds = np.concatenate([logits(evidence)[:, 0] for evidence, _ in parts])
    order = np.argsort(-odds)
    precisions = np.concatenate([right[:, 0] for _, right in parts])[order].cumsum() / np.arange(
        1, len(odds) + 1
    )
    return max(np.log(SURE / (1 - SURE)) - odds[order[np.flatnonzero(precisions >= SURE)[-1]]], 0)


def report(sets, answers, logits):
    print("held out: reachable, % right first, % sure; of all that are sure, % right")
    for name, folds in answers.items():
        is_right = np.concatenate([right[:, 0] for _, right in folds])
        is_sure = np.concatenate([chances_of(logits(each))[:, 0] >= SURE for each, _ in folds])
        reachable = sets[name].grades[np.argsort(sets[name].folds, kind="stable")].max(axis=1) > 0
        shares = (is_right[reachable], is_sure[reachable], is_right[is_sure])
        print(
            name,
            reachable.sum(),
            *(f"{100 * each.sum() / max(len(each), 1):.1f}" for each in shares),
        )


def save(path, scores, logits):
    rounded = np.vectorize(lambda value: float(f"{value:.5g}"))
    record = {
        name: {
            "names": each.names,
            "layers": [[rounded(a).tolist() for a in layer] for layer in each.layers],
        }
        for name, each in {"scores": scores, "logits": logits}.items()
    }
    path.write_text(json.dumps(record, separators=(",", ":")) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spaces", nargs="+", type=Path)
    parser.add_argument("--corpora", nargs="+", metavar="LANG=TEXT", required=True)
    for name in ("terms", "muse", "work"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--without", default="", help="kinds of features to leave out")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    kinds = {
        k: import_module(f"mwealign.translate.features.{k}").NAMES for k in FEATURE_KINDS.split()
    }
    names = list(chain(*kinds.values()))
    sets = dict(data_sets(arguments, names))
    for kind in arguments.without.split():
        for each in sets.values():
            each.features[..., np.isin(names, kinds[kind])] = 0

    # Confidence is learnt from the answers of rankers that had not seen the queries.
    networks = [fit_scores(names, sets, fold) for fold in range(FOLDS)]
    answers = {
        name: [
            best_answers(network, DataSet(*(array[each.folds == fold] for array in each)))
            for fold, network in enumerate(networks)
        ]
        for name, each in sets.items()
    }
    logits = fit_logits(answers)
    logits.layers[-1][1][:] += allowance(answers, logits)
    report(sets, answers, logits)
    save(arguments.work / "ranker.without-fold-0.json", networks[0], logits)
    save(arguments.output, fit_scores(names, sets), logits)


if __name__ == "__main__":
    main()
