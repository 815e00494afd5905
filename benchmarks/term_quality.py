"""Real terms: precision on the attested ones, and how far confidence holds over all of them.

A hit has the gold's lemmas. `--part whole` is for lists that chose no weight.
"""

import argparse
import re
import sys
import time
from pathlib import Path

from measuring import print_table
from terms import rank_of, read_gold

import mwealign
from mwealign.embed.encoder import load_encoder
from mwealign.search.nearest import nearest
from mwealign.space.vocabulary import ABSENT
from mwealign.translate import network

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("space", type=mwealign.load)
parser.add_argument("lists", nargs="+", type=Path, help="named ….SOURCE-TARGET.attested.tsv")
parser.add_argument("--part", choices=["test", "development", "whole"], default="test")
parser.add_argument(
    "--ablate", action="store_true", help="also without phrases, and without the ranker"
)
parser.add_argument("--show", type=int, default=0, help="print so many answers of each list")
parser.add_argument("--ranker", type=Path, default=network.WEIGHTS, help="from fit_ranker.py")
arguments = parser.parse_args()
network.WEIGHTS = arguments.ranker
WAYS = {"default": {}} | (
    {"CSLS": {"retrieval": "csls"}, "no phrases": {"phrases": False}} if arguments.ablate else {}
)
SURE = 0.8


def gold_of(path, source, target):
    development, test = read_gold(path, source, target)
    gold = {"test": test, "development": development, "whole": development | test}[arguments.part]
    return {left: rights for left, rights in gold.items() if len(re.findall(r"\w+", left)) > 1}


def translated(gold, source, target, **options):
    """Each source's answer, with the rank of its first hit."""
    answers = arguments.space.translate_many(gold, source=source, target=target, **options)
    return [(a, rank_of([found.text for found in a], gold[a.query], target)) for a in answers]


def ranks_by_encoder(gold, source, target, table):
    """By the encoder's cosine alone, over the entries that the space has encoded."""
    vectors = load_encoder(table.encoded.encoder)(list(gold))
    found = table.encoded.entries[nearest(vectors, table.encoded.vectors, 10)[1]]
    return [
        rank_of([table.spelling(ABSENT, entry) for entry in entries], rights, target)
        for entries, rights in zip(found.tolist(), gold.values(), strict=True)
    ]


def precisions(ranks):
    return [share(rank <= k for rank in ranks) for k in (1, 10)]


def share(flags):
    flags = list(flags)
    return f"{100 * sum(flags) / len(flags):.1f}" if flags else ""


def is_sure(answer):
    return bool(answer) and (answer[0].confidence or 0) >= SURE


rows = []
for path in arguments.lists:
    name = path.name.removesuffix(".attested.tsv")
    source, target = name.rpartition(".")[2].split("-")
    gold = gold_of(path, source, target)
    for way, options in WAYS.items():
        start = time.perf_counter()
        found = translated(gold, source, target, **options)
        rate = len(gold) / (time.perf_counter() - start)
        row = [name, way, len(gold), *precisions([rank for _, rank in found])]
        row.append(share(a[0].text in gold[a.query] for a, rank in found if rank == 1))
        row.append(share(is_sure(answer) for answer, _ in found))
        every = []
        if not options and "titles" not in name:
            every = translated(
                gold_of(path.with_name(f"{name}.tsv.xz"), source, target), source, target
            )
        rows.append([*row, share(rank == 1 for a, rank in every if is_sure(a)), f"{rate:.0f}"])
        for answer, rank in (
            []
            if options
            else found[:: max(len(found) // max(arguments.show, 1), 1)][: arguments.show]
        ):
            best = ", ".join(f"{each.text} {each.confidence:.2f}" for each in answer[:3])
            print(f"{rank:>4} {answer.query} = {gold[answer.query][0]}: {best}", file=sys.stderr)
    table = arguments.space.direction(source, target).phrases.tables[1]
    if table.encoded:
        ranks = ranks_by_encoder(gold, source, target, table)
        rows.append([name, "encoder alone", len(gold), *precisions(ranks), *[""] * 4])
print_table(
    [
        "",
        "",
        "sources",
        "P@1",
        "P@10",
        "spelled as the gold",
        "% sure",
        "of all sure, % right",
        "a second",
    ],
    rows,
)
