"""Fit the built-in ranker, mwealign/translate/ranker.json, on the development part of some gold.

python scripts/fit_ranker.py SPACE... --corpora en=en.txt de=de.txt \\
    --terms FOLDER --muse FOLDER --work DIR

Each SPACE has phrases, and English as its first language. Its two directions are learnt from the
term lists `NAME.SOURCE-TARGET.tsv.xz`, from the bundled wordnets' MWEs, and from MUSE's seed
words, and from those lists turned round, where a word is translated by several.
No test word of MUSE is read, and of the rest only the development part.
Each space is also adapted to small corpora, cut from its own around the EuroVoc terms, so that
the ranker knows spaces whose vocabulary is mostly absent from their corpora.
An English and Spanish one is adapted to the bundled Bibles too: see bible_gold.py.
"""

import argparse
import json
from importlib import import_module
from itertools import chain
from pathlib import Path

import numpy as np
from development_data import FOLDS, DataSet, data_sets
from perceptron import as_record, fit_network

from mwealign.kernels.perceptron import stacked
from mwealign.translate.confidence import chances_of, phrase_evidence
from mwealign.translate.grouping import best_groups
from mwealign.translate.network import WEIGHTS

FEATURE_KINDS = "cosine frequency inflection spelling context usage counterparts quotation"
# In fitting the scores, and the confidence. Reversed gold lacks too many right answers for that.
WEIGHTS_BY_GOLD = {
    "eurovoc": (1, 1),
    "wikipedia-titles": (0.35, 0.35),
    "wordnet": (0.4, 0.2),
    "words": (0.5, 0.15),
    "reversed": (0.5, 0),
    "bible": (0.7, 0.5),
}
WIDTHS, EPOCHS, KEPT_CANDIDATES, CALIBRATED_RANKS = (64, 32), 20, 56, 4
# Which evidence is sound differs between language pairs, so the ranker must do without any of it.
DROPOUT = 0.25
SURE = 0.8


def weights_of(name):
    return WEIGHTS_BY_GOLD[name.rpartition(".")[2]]


def training_rows(names, sets):
    """The queries that have a right candidate, with their weights.

    Most candidates are too easy to teach much. Those are kept that a first, quick ranker likes.
    """
    kept = {name: each.grades.max(axis=1) > 0 for name, each in sets.items()}
    parts = [DataSet(*(array[kept[name]] for array in each)) for name, each in sets.items()]
    rows = DataSet(*map(np.concatenate, zip(*parts, strict=True)))
    weights = np.repeat([weights_of(name)[0] for name in sets], [len(p.folds) for p in parts])
    scores = scores_of(fit_scores(names, rows, weights, widths=(16,), epochs=1), rows)
    scores += np.random.default_rng(0).gumbel(0, 1.5, scores.shape)
    columns = np.argsort(-np.where(rows.grades > 0, np.inf, scores))[:, :KEPT_CANDIDATES]
    chosen = np.arange(len(columns))[:, None], columns
    return DataSet(*(array[chosen] for array in rows[:-1]), rows.folds), weights


def fit_scores(names, rows, weights, without_fold=None, widths=WIDTHS, epochs=EPOCHS):
    kept = slice(None) if without_fold is None else rows.folds != without_fold
    grades = rows.grades[kept]
    options = grades == grades.max(axis=1, keepdims=True), grades >= 0
    return fit_network(names, rows.features[kept], *options, weights[kept], widths, epochs, DROPOUT)


def named(network, features):
    return dict(zip(network.names, np.moveaxis(features, -1, 0), strict=True))


def scores_of(network, data):
    batches = np.array_split(data.features, len(data.features) // 50 + 1)
    scores = np.concatenate([network(named(network, batch)) for batch in batches])
    return np.where(data.grades < 0, -np.inf, scores)


def best_answers(network, data):
    """The evidence for each query's best answers, and whether they are right."""
    features, scores = named(network, data.features), scores_of(network, data)
    order, shares = best_groups(scores, data.identities, CALIBRATED_RANKS)
    is_right = np.take_along_axis(data.grades, order, 1) > 0
    return phrase_evidence(features, scores, order, shares), is_right


def fit_logits(answers):
    """`answers` are lists of `best_answers`, by the name of their set."""
    parts = [(weights_of(name)[1], *each) for name, folds in answers.items() for each in folds]
    names = list(parts[0][1])
    evidence = np.concatenate(
        [stacked(each, names).reshape(len(names), -1).T for _, each, _ in parts]
    )
    is_right = np.concatenate([right.ravel() for _, _, right in parts])
    weights = np.concatenate([np.full(right.size, weight) for weight, _, right in parts])
    return fit_network(names, evidence[:, None], is_right[:, None], None, weights, (32,), 20, 0.1)


def allowance(answers, logits):
    """What is added to the log odds, since a termbase lists only one of several right answers.

    It is the most with which `SURE` of the EuroVoc answers that reach `SURE` are still the gold.
    """
    names = [name for name in answers if name.endswith("eurovoc") and ".small." not in name]
    parts = list(chain.from_iterable(answers[name] for name in names))
    odds = np.concatenate([logits(evidence)[:, 0] for evidence, _ in parts])
    order = np.argsort(-odds)
    hits = np.concatenate([right[:, 0] for _, right in parts])[order].cumsum()
    last = np.flatnonzero(hits >= SURE * np.arange(1, len(odds) + 1))[-1]
    return max(np.log(SURE / (1 - SURE)) - odds[order[last]], 0)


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
    record = {"scores": as_record(scores), "logits": as_record(logits)}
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
    rows, weights = training_rows(names, sets)
    networks = [fit_scores(names, rows, weights, fold) for fold in range(FOLDS)]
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
    save(arguments.output, fit_scores(names, rows, weights), logits)


if __name__ == "__main__":
    main()
