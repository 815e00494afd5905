"""P@1 and P@10 over all sources of the bundled test, for verbs and for nouns."""

import argparse
from itertools import permutations

from measuring import print_table

import mwealign
from mwealign import api
from mwealign.evaluate.development import default_test

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("space", type=mwealign.load)
space, rows = parser.parse_args().space, []
for source, target in permutations(space.languages):
    ours, theirs = (space.side(language).vocabulary for language in (source, target))
    pairs = default_test(ours.speller, theirs.speller).pairs
    for name in ("verb", "noun"):
        lexicon = ours.tokenization.lexicon
        keys = {ours.speller.key(text) for text, pos in lexicon.items() if pos == name[0]}
        test = [pair for pair in pairs if pair[0] in keys]
        result = api.eval(space, source=source, target=target, dictionary=test)
        shares = (f"{result.precision_all[k]:.1f}" for k in ("1", "10"))
        rows.append([f"{source}→{target}, {name}s", result.sources, *shares])
print_table(["", "sources", "P@1", "P@10"], rows)
