"""`compositionality` against people's judgements: Spearman's correlation on NCTTI's compounds."""

import argparse
import csv
from pathlib import Path

from measuring import print_table
from scipy.stats import spearmanr

from mwealign import api
from mwealign.evaluate.development import is_development

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("run", type=Path, help="a default run's folder")
parser.add_argument("judgements", type=Path, help="data/data_en.tsv of marcospln/nctti")
arguments = parser.parse_args()

with arguments.judgements.open(encoding="utf-8") as stream:
    judged = {
        row["compound"]: float(row["CompType"])
        for row in csv.DictReader(stream, delimiter="\t")
        if row["CompType"][:1].isdigit() and not is_development(row["compound"].replace(" ", "_"))
    }
scores = {
    name: {
        found.text: found.score
        for found in api.compositionality(arguments.run / name, judged, lang="en")
        if found.score is not None
    }
    for name in ("models/en.bin", "space")
}
shared = set.intersection(*map(set, scores.values()))


def correlation(own, compounds):
    return f"{spearmanr([(own[text], judged[text]) for text in compounds]).statistic:.2f}"


print_table(
    ["", f"scored, of {len(judged)}", "Spearman", f"on the {len(shared)} that both score"],
    [[n, len(own), correlation(own, own), correlation(own, shared)] for n, own in scores.items()],
)
