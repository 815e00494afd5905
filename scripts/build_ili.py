"""Rebuild lexicons/ili.txt.xz from WordNet 3.0.

micromamba create -y -p /tmp/nltk -c conda-forge --no-deps nltk_data
python scripts/build_ili.py /tmp/nltk/lib/nltk_data/corpora/wordnet

The interlingual index numbers WordNet 3.0's synsets from i1: adjectives, adverbs, verbs and
nouns, each by offset. So line n of the file is the synset of the id i<n>.
"""

import argparse
import lzma
from pathlib import Path

FILES = {"a": "data.adj", "r": "data.adv", "v": "data.verb", "n": "data.noun"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "lexicons")
    arguments = parser.parse_args()

    synsets = [
        f"{line[:8]}-{pos}\n"
        for pos, name in FILES.items()
        for line in (arguments.wordnet / name).read_text().splitlines()
        if line[:8].isdigit()
    ]
    (arguments.output / "ili.txt.xz").write_bytes(lzma.compress("".join(synsets).encode()))
    print(len(synsets), "synsets")


if __name__ == "__main__":
    main()
