"""The three small networks of verbal queries, which a script fits."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mwealign.kernels.perceptron import Perceptron

WEIGHTS = Path(__file__).with_name("weights.json")


class VerbalNetworks(NamedTuple):
    gate: Perceptron  # the log odds that an MWE is verbal, from `Reader.evidence`
    scores: Perceptron
    logits: Perceptron  # of a translation being right, from `confidence.phrase_evidence`


@cache
def verbal_networks() -> VerbalNetworks:
    record = json.loads(WEIGHTS.read_bytes())
    return VerbalNetworks(*(Perceptron.from_record(record[n]) for n in VerbalNetworks._fields))
