"""`discover --words` on ACTER, scored as in TermEval 2020, beside a plain C-value ranking.

Each domain is scored by weights that were fitted on the others.
"""

import lzma
import math
import re
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import stopwordsiso
from measuring import parser_for, print_table

from mwealign import api
from mwealign.phrases.terms import extraction
from mwealign.phrases.terms.term import spellings_of

FIT = Path(__file__).parents[1] / "scripts" / "fit_terms.py"
MOST_WORDS = 5


def text_of(path):
    return lzma.decompress(path.read_bytes()).decode().lower()


def by_c_value(text, language):
    """Runs of words without a stop word at either end, the best first."""
    stops, counts, wholes = stopwordsiso.stopwords(language), Counter(), defaultdict(list)
    for clause in re.split(r"[^\w \-]", text):
        words = clause.split()
        edges = [n for n, word in enumerate(words) if word not in stops and word[0].isalpha()]
        runs = ((a, b) for n, a in enumerate(edges) for b in edges[n : n + MOST_WORDS])
        counts.update(tuple(words[a : b + 1]) for a, b in runs if b - a < MOST_WORDS)
    for whole, count in counts.items():
        ends = range(len(whole) + 1)
        for part in {whole[a:b] for a in ends for b in ends} - {whole}:
            wholes[part].append(count)

    def c_value(term):
        return math.log2(len(term) + 1) * (counts[term] - statistics.fmean(wholes[term] or [0]))

    return [" ".join(term) for term in sorted(counts, key=c_value, reverse=True)]


def f1(listed, gold):
    return 200 * len(gold & set(listed)) / (len(gold) + len(set(listed)))


parser = parser_for(__doc__)
parser.add_argument("folder", type=Path, help="with DOMAIN.LANG.txt.xz and ….terms.txt.xz")
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
domains, rows = sorted({f.name.split(".")[0] for f in arguments.folder.glob("*.terms.*")}), []
for domain in domains:
    extraction.WEIGHTS = arguments.work / f"without-{domain}.json"
    others = ["--domains", *(each for each in domains if each != domain)]
    fit = [sys.executable, FIT, arguments.folder, *others, "--output", extraction.WEIGHTS]
    subprocess.run(fit, check=True)
    extraction.networks.cache_clear()
    for terms in sorted(arguments.folder.glob(f"{domain}.*.terms.*")):
        language = terms.name.split(".")[1]
        corpus = terms.with_name(f"{domain}.{language}.txt.xz")
        gold = set(text_of(terms).splitlines())
        found = api.discover(corpus, lang=language, words=True).candidates
        ours = {text.lower() for text in spellings_of(found)}
        plain = by_c_value(text_of(corpus), language)[: len(ours)]
        rows.append([f"{domain}, {language}", f1(ours, gold), f1(plain, gold)])
rows.append(["mean", *map(statistics.mean, list(zip(*rows, strict=True))[1:])])
print_table(
    ["F1", "`discover`", "as many by C-value"],
    [[name, *(f"{score:.1f}" for score in scores)] for name, *scores in rows],
)
