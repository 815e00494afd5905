"""`glossary` against a reference list: how many of its sources come early, and come out right."""

import statistics
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from measuring import MWEALIGN, measure, parser_for, print_table
from terms import has_lemmas_of, rank_of, read_gold

from mwealign.dictionary.glossary import read_glossary

FIRST_TERMS = 1000

parser = parser_for(__doc__)
parser.add_argument("space")
parser.add_argument("corpora", nargs=2, metavar="LANG=CORPUS")
parser.add_argument("reference", type=Path)
arguments = parser.parse_args()
source, target = (corpus.split("=")[0] for corpus in arguments.corpora)
output, kept = (arguments.work / f"{source}-{target}{end}" for end in (".xlsx", ""))


def lookup_milliseconds(terms):
    """The median through `serve`, with the glossary open."""
    command = [*MWEALIGN, "serve", kept, "--glossary", output, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        address, times = server.stdout.readline().split()[1], []
        for term in terms:
            start = time.perf_counter()
            with urlopen(f"{address}api/translate?{urlencode({'q': term})}") as response:
                response.read()
            times.append(1000 * (time.perf_counter() - start))
        server.terminate()
    return statistics.median(times)


options = ["--space", arguments.space, "-o", output, "--keep-space", kept]
timing = measure([*MWEALIGN, "glossary", *arguments.corpora, *options], threads=arguments.threads)
rows, (some, others) = (
    read_glossary(output, source, target).rows,
    read_gold(arguments.reference, source, target),
)
gold, hits = some | others, []
for left, rights in gold.items():
    listed = (row for row in rows[:FIRST_TERMS] if has_lemmas_of(row.source, left, source))
    if row := next(listed, None):
        hits.append(rank_of([row.judgement.target], rights, target) == 1)
figures = {
    "terms": len(rows),
    "reference sources": len(gold),
    f"% among the first {FIRST_TERMS:,}": 100 * len(hits) / len(gold),
    "of those, % right": 100 * statistics.fmean(hits),
    "seconds": timing.seconds,
    "peak GB": timing.peak_gb,
    "ms a lookup": lookup_milliseconds(row.source for row in rows[:200]),
}
print_table(list(figures), [[round(figure, 1) for figure in figures.values()]])
