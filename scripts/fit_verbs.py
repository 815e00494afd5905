"""Fit the ranker of verbal queries, mwealign/translate/verbal/weights.json, on development data.

python scripts/fit_verbs.py SPACE --terms FOLDER

SPACE is from a default run. The gold is the development part of its languages' bundled wordnets.
EuroVoc's development terms add expressions that are no verbs. The figures are cross-validated.
"""

import argparse
import json
import sys
import zlib
from itertools import pairwise, permutations
from pathlib import Path

import numpy as np
from development_data import grouped
from perceptron import as_record, fit_network

import mwealign
from mwealign.dictionary.pairing import link_senses
from mwealign.evaluate.development import is_development
from mwealign.kernels.perceptron import stacked
from mwealign.lexicon.wordnet import bundled_senses
from mwealign.settings.choices import Kind
from mwealign.text.spelling import JOINT
from mwealign.translate.confidence import chances_of, phrase_evidence
from mwealign.translate.grouping import best_groups
from mwealign.translate.queries import queries_for
from mwealign.translate.verbal.description import SHORTLIST, described
from mwealign.translate.verbal.inventory import Inventory
from mwealign.translate.verbal.networks import WEIGHTS
from mwealign.translate.verbal.reading import Reader

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

from fit_ranker import named
from terms import read_gold

FOLDS, CALIBRATED_RANKS, MWE_WEIGHT = 4, 4, 3
EVIDENCE = (
    *("share", "log_share", "cosine", "short_of_best", "close_spelling"),
    *("own_trust", "query_alone"),
)


def labels_of(speller, terms):
    """Whether each development MWE is verbal in some sense."""
    labels = dict.fromkeys(map(speller.key, terms), False)
    for _, lemma, pos in bundled_senses(speller.language, "SPACE"):
        if is_development(key := speller.key(lemma)):
            labels[key] = labels.get(key) or pos == "verb"
    return labels


def verbal_gold(spellers):
    """Verbal MWEs, single verbs, and those that translate the other language's verbal MWEs."""
    senses = [
        [s for s in bundled_senses(each.language, "SPACE") if s.pos == "verb"] for each in spellers
    ]
    words = grouped(
        (each.source, each.target) for each in link_senses(*senses, *spellers, Kind.WORDS)
    )
    gold = {left: rights for left, rights in words.items() if is_development(left)}
    for link in link_senses(*senses[::-1], *spellers[::-1], Kind.MWE):
        if is_development(link.source) and JOINT not in link.target:
            gold.setdefault(link.target, words[link.target]).append(link.source)
    mwes = link_senses(*senses, *spellers, Kind.MWE)
    return gold | grouped(
        (each.source, each.target) for each in mwes if is_development(each.source)
    )


def gate_rows(direction, reader, terms):
    """The keys that can be read as verbal, their evidence, and whether they are."""
    labels = labels_of(direction.sides[0].vocabulary.speller, terms)
    readings = {key: reading for key in labels if (reading := reader.read(key))}
    readings = {key: reading for key, reading in readings.items() if len(reading.words) > 1}
    evidence = reader.evidence([*readings.values()], reader.table.locate([*readings])[1])
    return [*readings], evidence, np.array([labels[key] for key in readings])


def ranking_rows(direction, inventories):
    """The verbal keys, their candidates' features, and their grades: 1, 0, or -1 for unknown."""
    gold = verbal_gold([side.vocabulary.speller for side in direction.sides])
    target, table = inventories[1], inventories[1].table
    readings = {key: reading for key in gold if (reading := inventories[0].reader.read(key))}
    queries = queries_for(direction, [*readings])
    items, found, features = described(
        queries, [*readings.values()], inventories, direction, SHORTLIST
    )
    identities = table.identities(found.rows, found.entries)
    is_right = [
        np.isin(own, table.find(gold[k])) for own, k in zip(identities, readings, strict=True)
    ]
    # A word's gold has only the development part's MWEs, so no other phrase counts as wrong.
    is_judged = [
        item < len(target.verbs) or is_development(target.citation(item)[0])
        for item in range(len(target.rows))
    ]
    is_usable = np.array(is_judged)[items] | np.array([[JOINT in key] for key in readings])
    return [*readings], features, np.where(is_right, 1, is_usable - 1)


class Rows:
    """Those of all directions."""

    def __init__(self, parts):
        keys = [key for own, _, _ in parts.values() for key in own]
        self.names = list(next(iter(parts.values()))[1])
        tables = [np.moveaxis(stacked(each, self.names), 0, -1) for _, each, _ in parts.values()]
        self.features = np.concatenate(tables)
        grades = np.concatenate([each for _, _, each in parts.values()]).astype(int)
        self.is_right, self.is_usable = grades > 0, grades >= 0
        self.folds = np.array([zlib.adler32(key.encode()) % FOLDS for key in keys])
        self.is_mwe = np.array([JOINT in key for key in keys])
        directions = np.repeat(list(parts), list(map(len, tables)))
        self.kinds = np.char.add(directions, np.where(self.is_mwe, " MWEs", " words"))

    def held_out(self, fit):
        """Each row's output from a network that was fitted without its fold."""
        found = np.zeros(self.is_right.shape, np.float32)
        for fold in range(FOLDS):
            network, own = fit(self, self.folds != fold), self.folds == fold
            found[own] = network(named(network, self.features[own]))
        return found


def fit_gate(rows, kept):
    data = rows.features[kept, None], rows.is_right[kept, None], None
    return fit_network(rows.names, *data, np.ones(kept.sum()), (16,), 150, 0.1, 0.3)


def fit_scores(rows, kept):
    """A query that a phrase translates is learnt again without the words that do so too.

    Otherwise a word would nearly always do, and no phrase would ever come first.
    """
    is_phrase = rows.features[..., rows.names.index("is_phrase")] > 0
    first, again = kept & rows.is_right.any(axis=1), kept & (rows.is_right & is_phrase).any(axis=1)
    parts = (
        (rows.features[first], rows.features[again]),
        (rows.is_right[first], (rows.is_right & is_phrase)[again]),
        (rows.is_usable[first], (rows.is_usable & (is_phrase | ~rows.is_right))[again]),
        (np.where(rows.is_mwe, MWE_WEIGHT, 1)[first], np.full(again.sum(), MWE_WEIGHT)),
    )
    return fit_network(rows.names, *map(np.concatenate, parts), (48,), 30, 0.35)


def fit_logits(rows):
    """From the answers of rankers that had not seen the queries."""
    scores = rows.held_out(fit_scores)
    order, shares = best_groups(scores, np.indices(scores.shape)[1], CALIBRATED_RANKS)
    evidence = phrase_evidence(named(rows, rows.features), scores, order, shares)
    table = stacked(evidence, EVIDENCE).reshape(len(EVIDENCE), -1, 1).transpose(1, 2, 0)
    is_right = np.take_along_axis(rows.is_right, order, 1)
    weights = np.take_along_axis(rows.is_usable, order, 1).ravel()
    logits = fit_network(EVIDENCE, table, is_right.reshape(-1, 1), None, weights, (), 60, 0, 0.01)
    chances, first = chances_of(logits(evidence))[:, 0], is_right[:, 0]
    print("ranker: queries, right first, expected by confidence")
    for kind in np.unique(rows.kinds):
        own = rows.kinds == kind
        print(f"  {kind}: {own.sum()} {first[own].sum()} {chances[own].sum():.0f}")
    for least, most in pairwise((0, 0.2, 0.5, 0.8, 1)):
        own = (least <= chances) & (chances < most)
        print(f"  from {least}: {own.sum()} {first[own].sum()} {chances[own].sum():.0f}")
    return logits


def report_gate(rows):
    is_taken = rows.held_out(fit_gate) > 0
    print("gate: taken of the verbal, and of the others that have a verb's form")
    for kind in np.unique(rows.kinds):
        parts = (is_taken[(rows.kinds == kind) & (rows.is_right == each)] for each in (True, False))
        print(f"  {kind}:", *(f"{each.sum()}/{len(each)}" for each in parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("space", type=mwealign.load)
    parser.add_argument("--terms", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments, gate, ranking = parser.parse_args(), {}, {}
    for source, target in permutations(arguments.space.languages):
        name, direction = f"{source}-{target}", arguments.space.direction(source, target)
        inventories = [Inventory(Reader(table)) for table in direction.phrases.tables]
        terms = read_gold(arguments.terms / f"eurovoc.{name}.tsv.xz", source, target)[0]
        gate[name] = gate_rows(direction, inventories[0].reader, terms)
        ranking[name] = ranking_rows(direction, inventories)
    gate, ranking = Rows(gate), Rows(ranking)
    report_gate(gate)
    networks = {
        "gate": fit_gate(gate, gate.folds >= 0),
        "scores": fit_scores(ranking, ranking.folds >= 0),
        "logits": fit_logits(ranking),
    }
    record = {name: as_record(network) for name, network in networks.items()}
    arguments.output.write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
