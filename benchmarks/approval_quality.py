"""What approving 100 pairs of a term list does to P@1 on its other sources, in several draws."""

import argparse
import random
import statistics
from pathlib import Path

import stopwordsiso
from measuring import print_table
from terms import lemmas_of, rank_of, read_gold

import mwealign

APPROVED, DRAWS = 100, 3

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("space")
parser.add_argument("lists", nargs="+", type=Path, help="named ….SOURCE-TARGET.attested.tsv")
arguments = parser.parse_args()


def content_of(text, language):
    return set().union(*lemmas_of(text, language)) - stopwordsiso.stopwords(language)


def hits(gold, source, target, approved=()):
    space = mwealign.load(arguments.space)
    for pair in approved:
        space.verdicts(space.direction(source, target)).record(pair, True)
    answers = space.translate_many(gold, source=source, target=target, k=1)
    return {a.query: rank_of([t.text for t in a], gold[a.query], target) == 1 for a in answers}


def change(before, after, sources):
    shares = (statistics.fmean(each[left] for left in sources) for each in (before, after))
    return " → ".join(f"{100 * share:.1f}" for share in shares)


rows = []
for path in arguments.lists:
    source, target = path.name.split(".")[-3].split("-")
    gold = read_gold(path, source, target)[1]
    before = hits(gold, source, target)
    for draw in range(DRAWS):
        chosen = random.Random(draw).sample(sorted(gold), APPROVED)
        others = {left: rights for left, rights in gold.items() if left not in chosen}
        after = hits(others, source, target, [(left, gold[left][0]) for left in chosen])
        taught = set().union(*(content_of(left, source) for left in chosen))
        sharing = [left for left in others if taught & content_of(left, source)]
        changes = (change(before, after, sources) for sources in (others, sharing))
        rows.append([f"{source}→{target}", draw, *changes, len(sharing)])
print_table(["", "draw", "the others", "those that share a word", "their number"], rows)
