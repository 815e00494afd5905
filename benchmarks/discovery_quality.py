"""`discover` by each measure: its time and memory, and how many candidates a wordnet knows."""

import json

from measuring import MWEALIGN, measure, parser_for, print_table

from mwealign.settings.choices import Measure

parser = parser_for(__doc__)
parser.add_argument("corpus", nargs="+")
parser.add_argument("--lang", required=True)
arguments = parser.parse_args()

rows = []
for name in Measure:
    command = [*MWEALIGN, "discover", *arguments.corpus, "--lang", arguments.lang, "--json"]
    options = ["--measure", name, "--known", "bundled", "--threads", arguments.threads]
    timing = measure([*command, *options], threads=arguments.threads)
    thresholds = json.loads(timing.output)["thresholds"]
    thousand = min(thresholds, key=lambda row: abs(row["candidates"] - 1000))
    shares = (thousand["precision"], thresholds[-1]["precision"], thresholds[-1]["recall"])
    rows.append([name, *(f"{s:.1f}" for s in (*shares, timing.seconds)), f"{timing.peak_gb:.2f}"])
print_table(["", "precision, 1,000", "precision, all", "recall, all", "seconds", "peak GB"], rows)
