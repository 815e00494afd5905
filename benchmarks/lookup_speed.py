"""How long the multiword terms of a list take: one at a time, all together, and from the shell."""

import argparse
import statistics
import time
from pathlib import Path

from measuring import MWEALIGN, measure, print_table
from terms import read_gold

import mwealign

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("space", type=Path)
parser.add_argument("terms", type=Path, help="named ….SOURCE-TARGET.attested.tsv")
parser.add_argument("--threads", type=int, default=2)
arguments = parser.parse_args()
source, target = arguments.terms.name.split(".")[-3].split("-")
terms = [term for term in read_gold(arguments.terms, source, target)[1] if " " in term]
space = mwealign.load(arguments.space)


def some(count):
    return terms[:: max(len(terms) // count, 1)][:count]


def seconds_for(asked):
    start = time.perf_counter()
    space.translate_many(asked, source=source, target=target)
    return time.perf_counter() - start


seconds_for(terms[-1:])  # opens the space's files
alone = statistics.median(seconds_for([term]) for term in some(300))
together = len(listed := some(2000)) / seconds_for(listed)
command = [*MWEALIGN, "translate", arguments.space, "--from", source, "--to", target]
shell = [measure([*command, term], threads=arguments.threads).seconds for term in some(7)]
print_table(
    ["one term, median ms", "a list, terms a second", "from the shell, median seconds"],
    [[f"{1000 * alone:.0f}", f"{together:.0f}", f"{statistics.median(shell):.1f}"]],
)
