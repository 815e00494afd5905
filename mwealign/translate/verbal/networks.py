"""The three small networks of verbal queries, which a script fits."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwealign.kernels.perceptron import Perceptron, read_perceptrons

WEIGHTS = Path(__file__).with_name("weights.json")


class VerbalNetworks(NamedTuple):
    gate: Perceptron  # the log odds that an MWE is verbal, from `Reader.evidence`
    scores: Perceptron
    logits: Perceptron  # of a translation being right, from `confidence.phrase_evidence`


@cache
def verbal_networks() -> VerbalNetworks:
    return VerbalNetworks(**read_perceptrons(WEIGHTS))
