"""Fit the term extractor, mwealign/phrases/terms/weights.json, on annotated corpora.

python scripts/fit_terms.py FOLDER --domains corp equi

FOLDER has ACTER's corpora as `DOMAIN.LANG.txt.xz`, and their terms as `DOMAIN.LANG.terms.txt.xz`.
"""

import argparse
import json
import lzma
from pathlib import Path

import numpy as np
from perceptron import as_record, fit_network

from mwealign.kernels.perceptron import stacked
from mwealign.parallel.executors import Executor
from mwealign.phrases.terms.extraction import WEIGHTS, candidates_in
from mwealign.phrases.terms.features import term_features
from mwealign.text.spelling import Speller

WIDTHS, EPOCHS, DROPOUT, DECAY = (48, 16), 6, 0.25, 1
KEPT_SHARE = 0.15  # of the rare long phrases that are no terms, which are most of all


def examples_in(terms, listed):
    """The features' names, and each candidate's features, whether it is a term, and its weight."""
    gold = set(lzma.decompress(terms.read_bytes()).decode().lower().splitlines())
    corpus, language = terms.with_name(terms.name.replace(".terms", "")), terms.name.split(".")[1]
    with candidates_in([corpus], Speller(language), None, "utf-8", Executor(None)) as candidates:
        features, counted = term_features(candidates, listed), candidates.counted
        spellings = candidates.spellings(np.arange(len(counted.keys)))
    is_term = np.array([any(text.lower() in gold for text in each) for each in spellings])
    shares = np.where(~is_term & (counted.counts == 1) & (counted.lengths > 1), KEPT_SHARE, 1)
    kept = np.random.default_rng(0).random(len(shares)) < shares
    return (
        list(features),
        stacked(features, list(features)).T[kept],
        is_term[kept],
        1 / shares[kept],
    )


def fit(examples):
    names, *columns = zip(*examples, strict=True)
    features, is_term, weights = map(np.concatenate, columns)
    options = features[:, None], is_term[:, None], None
    return fit_network(names[0], *options, weights, WIDTHS, EPOCHS, DROPOUT, DECAY)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--domains", nargs="+", required=True)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    files = sorted(f for d in arguments.domains for f in arguments.folder.glob(f"{d}.*.terms.*"))
    record = {
        name: as_record(fit([examples_in(file, name == "listed") for file in files]))
        for name in ("listed", "unlisted")
    }
    arguments.output.write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
